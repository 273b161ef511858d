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

pub(super) fn nim_sum(game: &Game, budget: &mut Budget) -> u64 {
    columns(game, budget).map_or(0, |split| split.sum)
}

/// How many groups of each size each row has, and how many there are in all.
pub(super) fn groups(split: &Columns) -> TextTable {
    let line = |first: String, cell: &dyn Fn(&Column) -> String| {
        [first].into_iter().chain(split.columns.iter().map(cell)).collect::<Vec<_>>()
    };
    let row_line = |row: &Row| {
        let sizes = Vec::from_iter(row.groups.iter().map(|group| group.size));
        let label = match sizes.len() {
            0 | 1 => row.value.to_string(),
            _ => format!("{} = {}", row.value, written_with(&sizes, " + ")),
        };
        line(label, &|column| u8::from(sizes.contains(&column.size)).to_string())
    };

    let mut rows: Vec<_> = split.rows.iter().map(row_line).collect();
    rows.push(line("Count".into(), &|column| column.count.to_string()));
    TextTable::new(line("Row".into(), &|column| format!("{}s", column.size)), rows)
}

/// Some positions of Nim with their nim-sums, each after the words for how it came about.
pub(super) fn record(lines: Vec<(String, Game)>, budget: &mut Budget) -> TextTable {
    let line = |(what, game): (String, Game)| {
        vec![what, written(&game), nim_sum(&game, budget).to_string()]
    };
    let headings = ["Move", "Leaves", "Nim-sum"].map(String::from);
    TextTable::new(headings.into(), lines.into_iter().map(line).collect())
}
