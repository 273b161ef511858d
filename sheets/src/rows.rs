//! The one reader of tables, for rosters and positions alike. It holds a row at a time.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, Cursor, SeekFrom};

use crate::lines::{Line, Lines, MOST_LINE_BYTES};
use crate::text::{Unreadable, trimmed};

/// What may stand between cells. Where a line has several, the earliest here is the likeliest.
pub(crate) const SEPARATORS: [u8; 4] = *b"\t;|,";

/// Cells in quotes may spread a row over this many more lines.
const MOST_MORE_LINES: usize = 20;

/// One row of a table, with its cells trimmed and no empty ones at its end.
pub(crate) struct Row {
    /// The number of its first line.
    pub line: usize,
    pub cells: Vec<String>,
    /// A quotation mark in it is never closed.
    is_unclosed: bool,
}

impl Row {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn check_is_closed(&self) -> Result<(), Unreadable> {
        if self.is_unclosed { Err(never_closed()) } else { Ok(()) }
    }

    /// Whether it is empty, or only a line that is drawn across the table.
    pub fn is_blank(&self) -> bool {
        self.cells.iter().flat_map(|cell| cell.chars()).all(|c| "-=_` :;,|".contains(c))
    }
}

pub(crate) fn never_closed() -> Unreadable {
    Unreadable("A quotation mark here is never closed.".into())
}

/// The likeliest separator that a line has outside its quotes. The header's is tried first.
pub(crate) fn separator_of(line: &str, in_header: Option<u8>) -> Option<u8> {
    let outside_quotes = line.split('"').step_by(2);
    let is_in_line =
        |&separator: &u8| outside_quotes.clone().any(|text| text.contains(char::from(separator)));
    in_header.into_iter().chain(SEPARATORS).find(is_in_line)
}

/// All the rows of a short table that are not blank.
pub(crate) fn all_rows(text: &str, separator: u8) -> Result<Vec<Row>, Unreadable> {
    const IN_MEMORY: &str = "text in memory can always be read";
    let mut reader = Rows::new(text.as_bytes());
    let mut rows = Vec::new();
    while let Some(line) = reader.next_line().expect(IN_MEMORY) {
        line.check().map_err(|why| why.on_line(line.number))?;
        let row = reader.row(line, separator).expect(IN_MEMORY);
        if !row.is_blank() {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Gives lines, and makes rows of those that the caller finds to be part of a table.
pub(crate) struct Rows<R> {
    lines: Lines<R>,
    /// Lines that were read in search of a closing quotation mark, in vain.
    put_back: VecDeque<Line>,
    /// A parser for each separator, kept because it is slow to build.
    parsers: HashMap<u8, csv::Reader<Cursor<String>>>,
}

impl<R: BufRead> Rows<R> {
    pub fn new(file: R) -> Self {
        Self { lines: Lines::new(file), put_back: VecDeque::new(), parsers: HashMap::new() }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        match self.put_back.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.lines.next_line(),
        }
    }

    /// The row that starts with this line. It takes further lines while a cell's quotes are open.
    pub fn row(&mut self, first: Line, separator: u8) -> io::Result<Row> {
        let line = first.number;
        let mut text = first.text;
        let mut taken = Vec::new();
        loop {
            if let Some(cells) = self.cells(&text, separator)? {
                // With an odd number of quotation marks, the one that has closed the cell was meant
                // to open another cell, on a later row.
                if !taken.is_empty() && text.matches('"').count() % 2 == 1 {
                    break;
                }
                return Ok(Row { line, cells, is_unclosed: false });
            }

            if taken.len() == MOST_MORE_LINES || text.len() >= MOST_LINE_BYTES {
                break;
            }
            let Some(next) = self.next_line()? else { break };
            let is_text = next.check().is_ok();
            text = format!("{text}\n{}", next.text);
            taken.push(next);
            if !is_text {
                break;
            }
        }

        // The quotes never close, so the further lines are rows of their own after all.
        for later in taken.into_iter().rev() {
            self.put_back.push_front(later);
        }
        Ok(Row { line, cells: vec![text], is_unclosed: true })
    }

    /// The cells of a row; `None` if it ends inside quotes.
    fn cells(&mut self, text: &str, separator: u8) -> io::Result<Option<Vec<String>>> {
        if trimmed(text).is_empty() {
            return Ok(Some(Vec::new()));
        }
        let parser = self.parsers.entry(separator).or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        });

        // The parser stops after the first line feed, unless that is inside quotes.
        let padded = format!("{text}\n\n");
        let end = padded.len() as u64;
        *parser.get_mut() = Cursor::new(padded);
        parser.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        let mut record = csv::StringRecord::new();
        parser.read_record(&mut record)?;
        if parser.position().byte() == end {
            return Ok(None);
        }

        let mut cells: Vec<String> = record.iter().map(|cell| unquoted(cell).into()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(Some(cells))
    }
}

/// The parser leaves the quotes on a cell that has a space before them.
fn unquoted(cell: &str) -> &str {
    let cell = trimmed(cell);
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, trimmed)
}
