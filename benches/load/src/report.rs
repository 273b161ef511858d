//! Gathers the rounds' figures, and prints each one's median and range.

use std::fmt;

/// One measurement from one round.
pub struct Figure {
    name: String,
    value: f64,
    target: Option<Target>,
}

#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub fn figure(name: impl Into<String>, value: f64) -> Figure {
    Figure { name: name.into(), value, target: None }
}

impl Figure {
    /// Puts the name of the figure's case before its own.
    pub fn in_case(self, case: &str) -> Self {
        Self { name: format!("{case}: {}", self.name), ..self }
    }

    pub fn at_most(self, most: f64) -> Self {
        Self { target: Some(Target::AtMost(most)), ..self }
    }

    pub fn at_least(self, least: f64) -> Self {
        Self { target: Some(Target::AtLeast(least)), ..self }
    }
}

impl Target {
    /// The target, and whether a value meets it.
    fn verdict(self, value: f64) -> String {
        let (target, is_met) = match self {
            Self::AtMost(most) => (format!("≤ {most}"), value <= most),
            Self::AtLeast(least) => (format!("≥ {least}"), value >= least),
        };
        format!("{target}, {}", if is_met { "met" } else { "MISSED" })
    }
}

/// Everything that has been measured, in the order in which it is printed.
#[derive(Default)]
pub struct Report {
    sections: Vec<Section>,
}

/// One row of the benchmark. Every round gives the same figures in the same order.
struct Section {
    row: String,
    rounds: Vec<Vec<Figure>>,
}

impl Report {
    /// Adds one round of a row.
    pub fn add(&mut self, row: String, figures: Vec<Figure>) {
        match self.sections.iter_mut().find(|section| section.row == row) {
            Some(section) => section.rounds.push(figures),
            None => self.sections.push(Section { row, rounds: vec![figures] }),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for Section { row, rounds } in &self.sections {
            writeln!(f, "\n{row:<50}{:>9}  {:<20}target", "median", "range")?;
            for (index, figure) in rounds[0].iter().enumerate() {
                let values = rounds.iter().map(|round| round[index].value).collect();
                writeln!(f, "{}", summarise(figure, values).trim_end())?;
            }
        }
        Ok(())
    }
}

/// A line with the median and the range of a figure's values, and its target.
fn summarise(figure: &Figure, mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
    let range = format!("{} to {}", rounded(values[0]), rounded(values[last]));
    let verdict = figure.target.map(|target| target.verdict(median)).unwrap_or_default();
    format!("  {:<48}{:>9}  {range:<20}{verdict}", figure.name, rounded(median))
}

/// About three significant digits.
fn rounded(value: f64) -> String {
    let decimals = match value.abs() {
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}
