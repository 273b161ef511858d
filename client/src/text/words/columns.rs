//! The table of binary columns that explains a nim-sum, as plain text.

use nimatron_protocol::{Column, Columns, Row};

/// With more columns than this, the digits are packed and the groups left out.
const MAX_SPACED_COLUMNS: usize = 8;

const MAX_LABEL_WIDTH: usize = 24;

/// The binary digits, and beside them the same rows as groups, with those left over in brackets.
pub(super) fn table(table: &Columns) -> Vec<String> {
    let is_nim_sum = table.modulus == 2;
    let total_label = if is_nim_sum { "Nim-sum" } else { "Left over" };
    let layout = Layout::new(table, total_label);
    let mut lines = Vec::new();

    if layout.is_spaced {
        let sizes = layout.line(if table.stones { "" } else { "Values" }, "", |column| column.size);
        lines.push(format!("{sizes} | groups, [left over]"));
    }

    for row in &table.rows {
        let digit =
            |column: &Column| row.groups.iter().any(|group| group.size == column.size).into();
        let digits = layout.line(&row.label, &row.value.to_string(), digit);
        if layout.is_spaced && !row.groups.is_empty() {
            lines.push(format!("{digits} | {}", groups(row)));
        } else {
            lines.push(digits);
        }
    }

    let sum = if is_nim_sum { table.sum.to_string() } else { String::new() };
    lines.push(layout.line(total_label, &sum, |column| column.count % table.modulus.max(1)));
    lines
}

fn groups(row: &Row) -> String {
    let mut groups = Vec::new();
    for group in &row.groups {
        groups.push(if group.spare { format!("[{}]", group.size) } else { group.size.to_string() });
    }
    groups.join(" + ")
}

/// The widths that all the lines of a table share.
struct Layout<'a> {
    columns: &'a [Column],
    label_width: usize,
    value_width: usize,
    is_spaced: bool,
}

impl<'a> Layout<'a> {
    fn new(table: &'a Columns, total_label: &str) -> Self {
        let labels = table.rows.iter().map(|row| row.label.chars().count());
        let largest_value = table.columns.first().map_or(0, |column| column.size.saturating_mul(2));
        Self {
            columns: &table.columns,
            label_width: labels.fold(total_label.len(), usize::max).min(MAX_LABEL_WIDTH),
            value_width: largest_value.to_string().len(),
            is_spaced: table.columns.len() <= MAX_SPACED_COLUMNS,
        }
    }

    fn line(&self, label: &str, value: &str, cell: impl Fn(&Column) -> u64) -> String {
        let Self { label_width, value_width, .. } = *self;
        let mut line = format!("{label:label_width$} {value:>value_width$} |");
        for column in self.columns {
            let width = if self.is_spaced { column.size.to_string().len() + 1 } else { 1 };
            line.push_str(&format!("{:>width$}", cell(column)));
        }
        line
    }
}
