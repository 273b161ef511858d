//! Grundy values as a bar chart for the terminal, with their period marked.

use std::ops::Range;

use nimatron_engine::Period;

/// The chart is cut into bands of this many bars, one below another.
const BAND_WIDTH: usize = 70;

/// It draws this many bands from size 0, and as many from the start of a later period.
const MOST_BANDS: usize = 3;

/// The lines that the tallest bar fills.
const HEIGHT: u64 = 4;

/// A cell that is filled to each eighth of its height.
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A size is written under every so many bars.
const LABEL_EVERY: usize = 10;

/// The lines of a chart of the values of sizes 0, 1, 2…, each band followed by an empty one.
pub fn chart(values: &[u64], period: Option<Period>) -> Vec<String> {
    let stretches = stretches(values.len(), period);
    let drawn = stretches.iter().flat_map(|sizes| &values[sizes.clone()]);
    let Some(&tallest) = drawn.max() else { return Vec::new() };
    let chart = Chart { values, period, tallest: tallest.max(1) };

    let mut lines = Vec::new();
    for sizes in stretches {
        let last = sizes.end - 1;
        lines.push(format!(
            "The values of sizes {} to {last}. An o marks a value of 0.",
            sizes.start
        ));
        for first in sizes.clone().step_by(BAND_WIDTH) {
            lines.extend(chart.band(first..sizes.end.min(first + BAND_WIDTH)));
            lines.push(String::new());
        }
    }
    lines
}

/// The sizes to draw: the first, and those where the period starts if that is further on.
fn stretches(count: usize, period: Option<Period>) -> Vec<Range<usize>> {
    let from = |first: usize| first..count.min(first + MOST_BANDS * BAND_WIDTH);
    let start = period.map_or(0, |period| period.start as usize);
    let mut stretches = vec![from(0)];
    if (from(0).end..count).contains(&start) {
        stretches.push(from(start - start % LABEL_EVERY));
    }
    stretches
}

struct Chart<'a> {
    values: &'a [u64],
    period: Option<Period>,
    tallest: u64,
}

impl Chart<'_> {
    fn band(&self, sizes: Range<usize>) -> Vec<String> {
        let top = self.tallest.to_string();
        let line = |label: &str, rest: String| {
            format!("  {label:>width$} {rest}", width = top.len()).trim_end().to_owned()
        };
        let cells = |cell: &dyn Fn(usize) -> char| sizes.clone().map(cell).collect::<String>();

        let mut lines = Vec::new();
        for level in (0..HEIGHT).rev() {
            let label = if level == HEIGHT - 1 { &top } else { "" };
            lines.push(line(label, format!("│{}", cells(&|size| self.bar_cell(size, level)))));
        }
        let axis = cells(&|size| if self.values[size] == 0 { 'o' } else { '─' });
        lines.push(line("0", format!("└{axis}")));

        let labels = sizes.clone().step_by(LABEL_EVERY).map(|size| format!("{size:<LABEL_EVERY$}"));
        lines.push(line("", format!(" {}", labels.collect::<String>())));
        if let Some(period) = self.period.filter(|period| period.start < sizes.end as u64) {
            lines.push(line("", format!(" {}", period_marks(period, sizes))));
        }
        lines
    }

    /// The part of a bar that is on one line. Any value above 0 shows.
    fn bar_cell(&self, size: usize, level: u64) -> char {
        let eighths = (self.values[size] * HEIGHT * 8).div_ceil(self.tallest);
        EIGHTHS[eighths.saturating_sub(level * 8).min(8) as usize]
    }
}

/// A bracket under each period, with its length in it where that fits: `└─ period 12 ┘`.
fn period_marks(Period { start, length }: Period, sizes: Range<usize>) -> String {
    let label = [format!(" period {length} "), length.to_string(), String::new()]
        .into_iter()
        .find(|label| label.len() as u64 + 2 <= length)
        .unwrap_or_default();
    let mark = |size: usize| match (size as u64).checked_sub(start).map(|past| past % length) {
        None => ' ',
        Some(0) if length == 1 => '^',
        Some(0) => '└',
        Some(place) if place == length - 1 => '┘',
        Some(place) => label.chars().nth(place as usize - 1).unwrap_or('─'),
    };
    sizes.map(mark).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_has_a_bar_and_each_period_a_bracket() {
        let values = [0, 0, 1, 1, 2, 2, 0, 3, 1, 0, 2, 1, 0, 2, 1];
        let lines = [
            "The values of sizes 0 to 14. An o marks a value of 0.",
            "  3 │       █",
            "    │    ▆▆ █  ▆  ▆",
            "    │  ▃▃██ █▃ █▃ █▃",
            "    │  ████ ██ ██ ██",
            "  0 └oo────o──o──o──",
            "     0         10",
            "             └3┘└3┘└",
            "",
        ];
        assert_eq!(chart(&values, Some(Period { start: 8, length: 3 })), lines);
    }

    #[test]
    fn a_long_table_is_drawn_at_its_start_and_where_its_period_starts() {
        let period = Some(Period { start: 497, length: 20 });
        assert_eq!(stretches(100_000, period), [0..210, 490..700]);
        assert_eq!(stretches(400, period).len(), 1);
    }
}
