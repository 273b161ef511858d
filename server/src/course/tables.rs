//! The tables that lessons draw up from positions.

use nimatron_engine::{Budget, Column, Columns, Figure, Game, Row};
use nimatron_protocol::TextTable;

/// A position's rows, as lessons write them: `3-5-7`.
pub(super) fn written(game: &Game) -> String {
    written_with(&game.position().board.heaps(), "-")
}

pub(super) fn written_with(rows: &[u64], between: &str) -> String {
    rows.iter().map(u64::to_string).collect::<Vec<_>>().join(between)
}

/// A position of Nim, split into groups.
pub(super) fn columns(game: &Game, budget: &mut Budget) -> Option<Columns> {
    game.explain(2, budget).ok()?.figures.into_iter().find_map(|figure| match figure {
        Figure::Columns(columns) if columns.stones => Some(columns),
        _ => None,
    })
}

/// Each row's groups, and the count of each size.
pub(super) fn groups(split: &Columns) -> TextTable {
    let line = |first: String, cell: &dyn Fn(&Column) -> String| {
        [first].into_iter().chain(split.columns.iter().map(cell)).collect::<Vec<_>>()
    };
    let row_line = |row: &Row| {
        let group = |column: &Column| row.groups.iter().find(|group| group.size == column.size);
        let cell = |column: &Column| group(column).map_or("-".into(), |one| one.size.to_string());
        line(format!("{} has {}", row.label, row.value), &cell)
    };

    let mut rows: Vec<_> = split.rows.iter().map(row_line).collect();
    rows.push(line("Count".into(), &|column| column.count.to_string()));
    TextTable::new(line("Groups".into(), &|column| format!("{}s", column.size)), rows)
}

/// Some positions of Nim with their nim-sums, each after the words for how it came about.
pub(super) fn record(lines: Vec<(String, Game)>, budget: &mut Budget) -> TextTable {
    let line = |(what, game): (String, Game)| {
        let nim_sum = columns(&game, budget).map(|split| split.sum.to_string());
        vec![what, written(&game), nim_sum.unwrap_or_default()]
    };
    let headings = ["Move", "Leaves", "Nim-sum"].map(String::from);
    TextTable::new(headings.into(), lines.into_iter().map(line).collect())
}
