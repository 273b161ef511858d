//! Reads a list of positions a row at a time, so that a list of any length streams through.

use std::io::{self, BufRead};

use nimatron_engine::{Game, PositionSpec, Preset};
use serde_json::Map;

use super::columns::Columns;
use super::headings::{is_heading, is_number_heading};
use super::sizes::{read_heaps, read_typed_sizes};
use super::written::{Entry, Written, json_position};
use crate::lines::Line;
use crate::rows::{Row, Rows, SEPARATORS, never_closed, separator_of};
use crate::text::{Unreadable, is_spreadsheet_error, trimmed};

const NO_POSITION: &str = "There is no position here. Write one to a line, such as 3 5 7.";

/// What a line says. An empty row, a comment, a title and a header have no position.
type LineContent = Result<Option<Written>, Unreadable>;

/// Reads a list of up to `most` positions, and stops at the first line that is at fault. See
/// [`Written::game`].
pub fn read_positions(
    text: &str,
    rules: &PositionSpec,
    presets: &[Preset],
    most: usize,
) -> Result<Vec<Game>, Unreadable> {
    let mut games = Vec::new();
    for Entry { line, written } in Positions::new(text.as_bytes()).flatten() {
        if games.len() == most {
            let why = format!("A set has at most {most} tasks. Put the rest in another.");
            return Err(Unreadable(why).on_line(line));
        }
        let game = written.and_then(|written| Ok(written.game(rules, presets)?));
        games.push(game.map_err(|why| why.on_line(line))?);
    }
    if games.is_empty() {
        return Err(Unreadable(NO_POSITION.into()));
    }
    Ok(games)
}

/// The positions in a file of UTF-8, and the faults of the lines that should have had one.
pub struct Positions<R> {
    rows: Rows<R>,
    columns: Columns,
    /// The line of the latest title or header, until a position or a fault has followed it.
    unfollowed_heading: Option<usize>,
    /// Whether any line so far was more than a title or a header.
    has_begun: bool,
    /// Whether any line so far was JSON. Every later line must then be too, since a bare number may
    /// be a piece of JSON that is spread over lines.
    is_json: bool,
    /// The file has turned out to be no text at all.
    is_binary: bool,
}

impl<R: BufRead> Positions<R> {
    /// Starts on a file. See [`decoded`](crate::decoded).
    pub fn new(file: R) -> Self {
        Self {
            rows: Rows::new(file),
            columns: Columns::default(),
            unfollowed_heading: None,
            has_begun: false,
            is_json: false,
            is_binary: false,
        }
    }

    /// Whether the list has turned out to be JSON.
    pub fn is_json(&self) -> bool {
        self.is_json
    }

    fn next_entry(&mut self) -> io::Result<Option<Entry>> {
        while !self.is_binary
            && let Some(line) = self.rows.next_line()?
        {
            let number = line.number;
            if let Some(written) = self.read_line(line)?.transpose() {
                self.unfollowed_heading = None;
                return Ok(Some(Entry { line: number, written }));
            }
        }

        // A file with nothing but titles and headers is at fault on the last of them.
        match self.unfollowed_heading.take() {
            Some(line) if !self.has_begun => {
                Ok(Some(Entry { line, written: Err(Unreadable(NO_POSITION.into())) }))
            }
            _ => Ok(None),
        }
    }

    fn read_line(&mut self, line: Line) -> io::Result<LineContent> {
        let text = trimmed(&line.text);
        self.is_binary = text.contains('\0');
        if text.is_empty() || (self.is_comment(text) && !self.is_binary) {
            return Ok(Ok(None));
        }
        if let Err(why) = line.check() {
            return Ok(Err(why));
        }

        self.is_json |= text == "[" || text.trim_start_matches(['[', ' ']).starts_with('{');
        if self.is_json {
            self.has_begun = true;
            return Ok(json_position(text).map(Written::Json).map(Some));
        }

        let separator = separator_of(&line.text, self.columns.separator);
        let is_typed = separator.is_none() && !text.starts_with('"');
        let row = self.rows.row(line, separator.unwrap_or(b','))?;
        Ok(self.read_row(row, separator, is_typed))
    }

    /// A row `is_typed` if it has no separator and is not in quotes. Spaces then stand between its
    /// sizes, whereas in a table's cell they may be inside a number.
    fn read_row(&mut self, row: Row, separator: Option<u8>, is_typed: bool) -> LineContent {
        row.check_is_closed()?;
        if row.is_blank() || self.columns.is_header(&row.cells) {
            return Ok(None);
        }
        let is_random = matches!(&row.cells[..], [cell] if cell.eq_ignore_ascii_case("random"));
        if !self.has_begun && !is_random && is_heading(&row.cells) {
            self.unfollowed_heading = Some(row.line);
            self.columns.read_heading(row.cells, separator);
            return Ok(None);
        }

        self.has_begun = true;
        if is_random {
            let changes = Map::from_iter([("heaps".into(), "random".into())]);
            return Ok(Some(Written::Changes { base: None, changes }));
        }
        self.check_is_one_position(&row.cells)?;
        if is_typed && self.columns.allows_typed_sizes() {
            let sizes = read_typed_sizes(&row.cells[0]).map_err(Unreadable)?;
            return Ok(Some(Written::Heaps(sizes)));
        }
        self.columns.read_row(&row.cells).map(Some)
    }

    fn check_is_one_position(&self, cells: &[String]) -> Result<(), Unreadable> {
        // Two stray quotation marks on different lines make one cell of all between them.
        if cells.iter().any(|cell| cell.contains('\n') && read_heaps(cell).is_ok()) {
            return Err(never_closed());
        }
        let lists = cells.iter().filter(|cell| cell.starts_with(['[', '('])).count();
        if lists > 1 && !self.columns.has_header() {
            return Err(Unreadable("This line has several lists. Write one to a line.".into()));
        }
        Ok(())
    }

    /// Whether a line is a comment. Three other things also start with `#`: a spreadsheet's error,
    /// a header such as `#,Row 1,Row 2`, and a row with a label such as `#1`.
    fn is_comment(&self, line: &str) -> bool {
        let mut cells = line.split(SEPARATORS.map(char::from)).map(|cell| cell.trim_matches('"'));
        let first_cell = cells.next().unwrap_or_default();
        if !first_cell.starts_with('#') {
            return false;
        }
        let first_word = first_cell.split(' ').next().unwrap_or_default();
        let second_cell = cells.next().unwrap_or_default().trim();
        let is_in_table = self.columns.has_header() || read_heaps(second_cell).is_ok();

        // A column that is too narrow shows ###, and in German #N/A is #NV.
        let is_like_error = first_cell.len() > 2
            && first_cell.chars().all(|c| c.is_uppercase() || "#/".contains(c));
        let is_error = is_spreadsheet_error(first_word) || (is_like_error && is_in_table);
        let is_header = is_number_heading(first_cell)
            && second_cell.starts_with(char::is_alphabetic)
            && !self.has_begun;
        let is_label = self.columns.starts_with_label() && first_word.len() > 1;
        !(is_error || is_header || is_label)
    }
}

impl<R: BufRead> Iterator for Positions<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_entry().transpose()
    }
}
