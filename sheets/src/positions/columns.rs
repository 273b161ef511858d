//! Titles and headers above a list of positions, and what a header says of each column.

use nimatron_engine::Ending;
use serde_json::{Map, Value, json};

use super::sizes::{read_cell, read_cells, read_heaps};
use super::written::Written;
use crate::text::{Unreadable, is_spreadsheet_error};

// Headings are compared in lower case, and by their letters and digits alone.
const FIELDS: [&str; 8] = ["variant", "ending", "code", "takes", "limit", "k", "step", "target"];
const LABELS: &[&str] = &[
    "#", "case", "date", "exercise", "id", "index", "label", "line", "name", "no", "nr", "number",
    "problem", "puzzle", "question", "task", "title", "unnamed0",
];
const REMARKS: &[&str] = &["comment", "comments", "error", "note", "notes"];
const ANSWERS: &[&str] = &[
    "answer",
    "grundy",
    "moverwins",
    "nimsum",
    "result",
    "solution",
    "sum",
    "total",
    "winner",
    "winningmoves",
    "xor",
];

/// Whether a row above the first position is a title or a header, and not a mistyped position.
pub(super) fn is_heading(cells: &[String]) -> bool {
    let Some(first) = cells.iter().find(|cell| !cell.is_empty()) else { return false };
    let could_be_data = |cell: &String| read_heaps(cell).is_ok() || is_spreadsheet_error(cell);
    (first == "#" || starts_with_word(first))
        && !ends_with_heaps(first)
        && !cells.iter().any(could_be_data)
}

/// `Homework` and `4b homework` do, but `1e3` and `3 four` do not.
fn starts_with_word(text: &str) -> bool {
    let first_word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let has_long_word = text.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() > 1);
    text.starts_with(char::is_alphabetic) || (has_long_word && read_heaps(first_word).is_err())
}

/// `Nim 3 4 5` does, but `Week 3` and `Saved 2026-01-31` do not.
fn ends_with_heaps(text: &str) -> bool {
    let words = text.split_whitespace().rev();
    let sizes: Vec<u64> = words.map_while(|word| read_heaps(word).ok()).flatten().collect();
    let is_year = |size: &u64| (1900..=2200).contains(size);
    sizes.len() > 1 && !sizes.iter().any(is_year)
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Heap,
    /// Another field of the position.
    Field(&'static str),
    /// A label, a remark or an answer.
    Skipped,
}

/// What each column of a table holds. Without a header, they all hold heaps.
#[derive(Default)]
pub(super) struct Columns {
    header: Vec<String>,
    kinds: Vec<Column>,
    /// What stands between the header's cells.
    pub separator: Option<u8>,
}

impl Columns {
    /// Takes a heading as the header, unless it is only a title.
    pub fn read_heading(&mut self, cells: Vec<String>, separator: Option<u8>) {
        let names: Vec<String> = cells.iter().map(|cell| compared(cell)).collect();
        // Columns with no heading before the first that has one are a margin, or number the rows.
        let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
        let mut kinds = vec![Column::Skipped; margin];
        kinds.extend(names[margin..].iter().map(|name| kind(name, &names)));

        if kinds.contains(&Column::Heap) && cells.len() > 1 {
            *self = Self { header: cells, kinds, separator };
        }
    }

    /// Whether the header comes again, as at the top of a printed page or where files were joined.
    pub fn is_header(&self, cells: &[String]) -> bool {
        self.header == cells
    }

    pub fn are_all_heaps(&self) -> bool {
        self.kinds.iter().all(|&kind| kind == Column::Heap)
    }

    /// The position in a row.
    pub fn read_row(&self, cells: &[String]) -> Result<Written, Unreadable> {
        if cells.len() > self.kinds.len() && !self.are_all_heaps() {
            let why = "This row has more cells than there are headings. Give each column one.";
            return Err(Unreadable(why.into()));
        }

        let mut heaps = Vec::new();
        let mut changes = Map::new();
        for (index, cell) in cells.iter().enumerate() {
            match self.kinds.get(index).copied().unwrap_or(Column::Heap) {
                Column::Heap if cell.starts_with('{') => return Written::from_json(cell),
                Column::Heap => heaps.push(cell.as_str()),
                Column::Field(name) if !cell.is_empty() => {
                    changes.insert(name.into(), read_field(name, cell).map_err(Unreadable)?);
                }
                Column::Field(_) | Column::Skipped => {}
            }
        }
        while heaps.pop_if(|cell| cell.is_empty()).is_some() {}

        let sizes = read_cells(&heaps).map_err(Unreadable)?;
        if changes.is_empty() {
            return Ok(Written::Heaps(sizes));
        }
        changes.insert("heaps".into(), json!(sizes));
        Ok(Written::Changes(changes))
    }
}

fn compared(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|&c| c.is_alphanumeric() || c == '#').collect()
}

fn kind(name: &str, all_names: &[String]) -> Column {
    // Heaps may be lettered from a.
    let is_lettered = name == "k" && all_names.iter().any(|other| other == "j");
    match FIELDS.into_iter().find(|&field| field == name) {
        Some(field) if !is_lettered => Column::Field(field),
        _ if [LABELS, REMARKS, ANSWERS].iter().any(|names| names.contains(&name)) => {
            Column::Skipped
        }
        _ => Column::Heap,
    }
}

fn read_field(name: &str, cell: &str) -> Result<Value, String> {
    let value = match name {
        "variant" | "code" => Ok(json!(cell)),
        "ending" => cell.parse::<Ending>().map(|ending| json!(ending)),
        "takes" => read_heaps(cell).map(Value::from),
        _ => read_cell(cell).map(Value::from),
    };
    value.map_err(|why| format!("Under \"{name}\": {why}"))
}
