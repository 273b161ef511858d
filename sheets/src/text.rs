//! From a file's bytes to its lines and cells.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::write::BYTE_ORDER_MARK;

/// Some programs end a file with it.
const CTRL_Z: char = '\u{1a}';

/// Why a file, or one of its lines, cannot be read. It says what to do about that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(pub(crate) String);

impl Unreadable {
    /// The same, about the line with this number.
    pub fn on_line(self, number: usize) -> Self {
        Self(format!("Line {number}: {self}"))
    }
}

/// A file as UTF-8. It is taken to be that already, unless it starts with the mark of UTF-16.
/// Bytes that are not text become U+FFFD, which the readers here refuse.
pub fn decoded(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(file)
}

pub(crate) fn check_is_text(line: &str) -> Result<(), Unreadable> {
    if line.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        let why = "This is not text in UTF-8. In your spreadsheet, save the file as \"CSV UTF-8\".";
        return Err(Unreadable(why.into()));
    }
    Ok(())
}

/// Text without the spaces around it. A byte-order mark turns up inside files that were joined.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK || c == CTRL_Z)
}

/// One row of a table, with no empty cells at its end.
pub(crate) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The rows that are not empty, with their cells trimmed.
pub(crate) fn rows(text: &str, separator: u8) -> Vec<Row> {
    // The reader would skip an empty line without counting it, and counts no carriage return.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\n', " \n");
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(text.len().max(1))
        .from_reader(text.as_bytes());

    let mut rows = Vec::new();
    for record in reader.into_records().flatten() {
        let mut cells: Vec<String> = record.iter().map(|cell| unquoted(cell).into()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            let line = record.position().map_or(0, |position| position.line() as usize);
            rows.push(Row { line, cells });
        }
    }
    rows
}

/// The reader leaves the quotes on a cell that has a space before them.
fn unquoted(cell: &str) -> &str {
    let cell = trimmed(cell);
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, trimmed)
}
