//! Gathers the rounds' figures, and prints each one's median and range.

use std::fmt;

use crate::rows::Row;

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
    pub fn at_most(self, most: f64) -> Self {
        Self { target: Some(Target::AtMost(most)), ..self }
    }

    pub fn at_least(self, least: f64) -> Self {
        Self { target: Some(Target::AtLeast(least)), ..self }
    }
}

/// For each row, the figures of each round.
#[derive(Default)]
pub struct Report(Vec<(Row, Vec<Vec<Figure>>)>);

impl Report {
    pub fn add(&mut self, row: Row, figures: Vec<Figure>) {
        match self.0.iter_mut().find(|(known, _)| *known == row) {
            Some((_, rounds)) => rounds.push(figures),
            None => self.0.push((row, vec![figures])),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (row, rounds) in &self.0 {
            writeln!(
                f,
                "\n{row:<50}{:>9}  {:<20}target",
                "median",
                "range",
                row = row.to_string()
            )?;
            for (index, Figure { name, target, .. }) in rounds[0].iter().enumerate() {
                let mut values: Vec<f64> = rounds.iter().map(|round| round[index].value).collect();
                values.sort_by(f64::total_cmp);
                let last = values.len() - 1;
                let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
                let range = format!("{} to {}", rounded(values[0]), rounded(values[last]));
                let verdict = |met| if met { "met" } else { "MISSED" };
                let target = match *target {
                    Some(Target::AtMost(most)) => format!("≤ {most}, {}", verdict(median <= most)),
                    Some(Target::AtLeast(least)) => {
                        format!("≥ {least}, {}", verdict(median >= least))
                    }
                    None => String::new(),
                };
                let line = format!("  {name:<48}{:>9}  {range:<20}{target}", rounded(median));
                writeln!(f, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }
}

fn rounded(value: f64) -> String {
    let decimals = usize::from(value.abs() < 100.0) + usize::from(value.abs() < 10.0);
    format!("{value:.decimals$}")
}
