//! The coach's table of binary columns, with the unbalanced ones marked.

use nimatron_protocol::{Column, Columns, Row};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::terminal::screen::layout::wrap;
use crate::terminal::screen::look::{BAD, FAINT, GOOD, PLAIN, STRONG};
use crate::terminal::screen::preferences::Notation;

const MIN_LABEL_WIDTH: usize = 4;
const MAX_LABEL_WIDTH: usize = 12;

/// How the cells are drawn, from the widest way to the narrowest.
#[derive(Clone, Copy, PartialEq)]
enum Cells {
    Groups,
    Digits,
    /// Digits with no space between them, and no headings.
    PackedDigits,
}

impl Cells {
    fn width(self, column: &Column) -> usize {
        match self {
            Self::Groups => (column.size as usize).saturating_add(2),
            Self::Digits => column.size.to_string().len() + 2,
            Self::PackedDigits => 1,
        }
    }
}

/// The table in the widest way that fits, with at most `max_rows` of its rows.
pub(super) fn lines(
    table: &Columns,
    notation: Notation,
    width: u16,
    max_rows: usize,
) -> Vec<Line<'static>> {
    let label_width = label_width(table);
    let room = usize::from(width).saturating_sub(label_width);
    let fits = |cells: &Cells| {
        let widths = table.columns.iter().map(|column| cells.width(column));
        widths.fold(0, usize::saturating_add) <= room
    };
    let ways: &[Cells] = match notation {
        Notation::Groups => &[Cells::Groups, Cells::Digits, Cells::PackedDigits],
        Notation::Binary => &[Cells::Digits, Cells::PackedDigits],
    };

    let mut lines = match ways.iter().copied().find(fits) {
        Some(cells) => Grid { table, cells, label_width }.lines(max_rows),
        None => {
            let note = format!("{} binary columns are too many to draw here.", table.columns.len());
            wrap(&note, width, FAINT)
        }
    };
    if table.modulus == 2 {
        let style = if table.sum == 0 { GOOD } else { BAD };
        lines.push(Line::styled(format!("Nim-sum {}", table.sum), style));
    }
    lines
}

fn label_width(table: &Columns) -> usize {
    let width = |row: &Row| short_label(row).len() + row.value.to_string().len() + 4;
    table.rows.iter().map(width).fold(MIN_LABEL_WIDTH, usize::max).min(MAX_LABEL_WIDTH)
}

/// `Row 2` becomes `2`, and `Game 1 row 2` becomes `1.2`.
fn short_label(row: &Row) -> String {
    row.label.replace("Game ", "").replace(" row ", ".").replace("Row ", "")
}

/// A table whose widths have been settled.
struct Grid<'a> {
    table: &'a Columns,
    cells: Cells,
    label_width: usize,
}

impl Grid<'_> {
    fn lines(&self, max_rows: usize) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if self.cells != Cells::PackedDigits {
            let label = if self.table.stones { "" } else { "value" };
            lines.push(
                self.line(label, FAINT, |column| Span::styled(column.size.to_string(), FAINT)),
            );
        }

        for row in self.table.rows.iter().take(max_rows) {
            lines.push(self.line(&self.row_label(row), PLAIN, |column| self.cell(row, column)));
        }
        if self.table.rows.len() > max_rows {
            lines.push(Line::styled("…", FAINT));
        }

        let label = if self.table.modulus == 2 { "odd" } else { "over" };
        lines.push(self.line(label, FAINT, |column| {
            match column.count % self.table.modulus.max(1) {
                0 => Span::styled("·", FAINT),
                left_over => Span::styled(left_over.to_string(), BAD),
            }
        }));
        lines
    }

    /// A label, and then a cell in the middle of each column.
    fn line(
        &self,
        label: &str,
        style: Style,
        cell: impl Fn(&Column) -> Span<'static>,
    ) -> Line<'static> {
        let label_width = self.label_width;
        let mut line = Line::from(Span::styled(format!("{label:label_width$}"), style));
        for column in &self.table.columns {
            let Span { content, style } = cell(column);
            let width = self.cells.width(column);
            line.push_span(Span::styled(format!("{content:^width$}"), style));
        }
        line
    }

    /// The row's name, and its value if there is room.
    fn row_label(&self, row: &Row) -> String {
        let name = short_label(row);
        let value = format!("[{}]", row.value);
        let room = self.label_width.saturating_sub(name.len() + 1);
        if value.len() <= room { format!("{name}{value:>room$} ") } else { name }
    }

    fn cell(&self, row: &Row, column: &Column) -> Span<'static> {
        let group = row.groups.iter().find(|group| group.size == column.size);
        match (self.cells, group) {
            (Cells::Groups, Some(group)) => {
                let stones = "●".repeat(group.size as usize);
                if group.spare {
                    Span::styled(format!("[{stones}]"), BAD)
                } else {
                    Span::raw(stones)
                }
            }
            (Cells::Groups, None) => Span::styled("", FAINT),
            (_, Some(_)) => Span::styled("1", if column.balanced { STRONG } else { BAD }),
            (_, None) => Span::styled("0", FAINT),
        }
    }
}
