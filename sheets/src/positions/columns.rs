//! Reads the rows of a table of positions, by what its header says of each column.

use nimatron_engine::Ending;
use serde_json::{Map, Value, json};

use super::headings::{Column, columns_under};
use super::sizes::{read_cell, read_cells, read_heaps, read_takes};
use super::written::{Written, json_position};
use crate::text::Unreadable;

/// What each column of a table holds. Without a header, they all hold heaps.
#[derive(Default)]
pub(super) struct Columns {
    header: Vec<String>,
    kinds: Vec<Column>,
    /// What stands between the header's cells. With none, spaces do.
    pub separator: Option<u8>,
}

impl Columns {
    /// Takes a heading as the header, unless it is only a title.
    pub fn read_heading(&mut self, cells: Vec<String>, separator: Option<u8>) {
        let header = if separator.is_some() { cells } else { words(&cells) };
        let Some(kinds) = columns_under(&header) else { return };

        // A title has spaces too, so words with only spaces between them are a header only if each
        // is plainly a heading, as in `No A B C`.
        let is_plain = |(heading, kind): (&String, &Column)| match kind {
            Column::Heap(Some(_)) => heading.contains(char::is_alphabetic),
            Column::Heap(None) => heading.trim_matches('"').chars().count() == 1,
            other => *other == Column::Skipped,
        };
        if separator.is_some() || header.iter().zip(&kinds).all(is_plain) {
            *self = Self { header, kinds, separator };
        }
    }

    /// Whether the header comes again, as at the top of a printed page or where files were joined.
    pub fn is_header(&self, cells: &[String]) -> bool {
        if self.is_spaced() { self.header == words(cells) } else { self.header == cells }
    }

    pub fn has_header(&self) -> bool {
        !self.header.is_empty()
    }

    /// Whether a row's first cell is a label, which may be anything.
    pub fn starts_with_label(&self) -> bool {
        self.kinds.first() == Some(&Column::Skipped)
    }

    fn are_all_heaps(&self) -> bool {
        self.kinds.iter().all(|kind| matches!(kind, Column::Heap(_)))
    }

    /// Whether there is a header, and only spaces stand between its cells.
    fn is_spaced(&self) -> bool {
        self.has_header() && self.separator.is_none()
    }

    /// Whether a line of sizes with spaces between them needs no columns to be understood.
    pub fn allows_typed_sizes(&self) -> bool {
        self.are_all_heaps() && !self.is_spaced()
    }

    /// The position in a row.
    pub fn read_row(&self, cells: &[String]) -> Result<Written, Unreadable> {
        let mut cells = if self.is_spaced() { words(cells) } else { cells.to_vec() };
        if cells.len() > self.kinds.len() && !self.allows_typed_sizes() {
            let why = "This row has more cells than there are headings. Give each column one.";
            return Err(Unreadable(why.into()));
        }
        cells.resize(cells.len().max(self.kinds.len()), String::new());

        let mut base = None;
        let mut heaps = Vec::new();
        let mut changes = Map::new();
        for (index, cell) in cells.iter().enumerate() {
            match self.kinds.get(index).copied().unwrap_or(Column::Heap(None)) {
                Column::Skipped => {}
                _ if cell.starts_with('{') => base = Some(json_position(cell)?),
                Column::Heap(number) => heaps.push((number, cell.as_str())),
                Column::Field(name) if !cell.is_empty() => {
                    changes.insert(name.into(), read_field(name, cell)?);
                }
                Column::Doubtful if read_heaps(cell).is_ok() => return Err(doubtful_column(index)),
                Column::Field(_) | Column::Doubtful => {}
            }
        }

        let heaps = in_order(heaps);
        let sizes = match (&base, &heaps[..]) {
            (Some(_), []) => return Ok(Written::Changes { base, changes }),
            // Our own CSV of answers has all the heaps in one cell, beside the position's JSON.
            (Some(_), [cell]) => read_heaps(cell),
            (_, cells) => read_cells(cells),
        };
        let sizes = sizes.map_err(Unreadable)?;
        if changes.is_empty() && base.is_none() {
            return Ok(Written::Heaps(sizes));
        }
        changes.insert("heaps".into(), json!(sizes));
        Ok(Written::Changes { base, changes })
    }
}

fn doubtful_column(index: usize) -> Unreadable {
    Unreadable(format!(
        "Column {} may be a heap or not. Head it \"Heap\" if it is, or \"Note\" if it is not.",
        index + 1
    ))
}

fn words(cells: &[String]) -> Vec<String> {
    cells.iter().flat_map(|cell| cell.split_whitespace()).map(String::from).collect()
}

/// The heaps' cells, by their headings' numbers if all have one, and with no empty ones at the end.
fn in_order(mut heaps: Vec<(Option<u64>, &str)>) -> Vec<&str> {
    if heaps.iter().all(|(number, _)| number.is_some()) {
        heaps.sort_by_key(|&(number, _)| number);
    }
    while heaps.pop_if(|(_, cell)| cell.is_empty()).is_some() {}
    heaps.into_iter().map(|(_, cell)| cell).collect()
}

fn read_field(name: &str, cell: &str) -> Result<Value, Unreadable> {
    let value = match name {
        "variant" | "code" => Ok(json!(cell)),
        "ending" => cell.parse::<Ending>().map(|ending| json!(ending)),
        "takes" => read_takes(cell).map(Value::from),
        _ => read_cell(cell).map(Value::from),
    };
    value.map_err(|why| Unreadable(format!("Under \"{name}\": {why}")))
}
