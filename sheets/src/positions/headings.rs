//! Tells titles and headers from positions, and says what each heading of a header stands for.

use super::sizes::{is_date, read_heaps};
use crate::text::is_spreadsheet_error;

// Headings are compared word by word, in lower case.
const FIELDS: [&str; 8] = ["variant", "ending", "code", "takes", "limit", "k", "step", "target"];
const HEAP_WORDS: &[&str] = &["heap", "heaps", "row", "rows", "pile", "piles", "size", "sizes"];
const LABEL_WORDS: &[&str] = &[
    "case", "date", "exercise", "game", "id", "index", "label", "line", "name", "no", "nr",
    "problem", "pupil", "puzzle", "q", "question", "round", "student", "task", "title", "unnamed",
];
const ANSWER_WORDS: &[&str] = &[
    "answer", "comment", "comments", "error", "grundy", "marks", "note", "notes", "remark",
    "remarks", "result", "score", "solution", "sum", "total", "winner", "winning", "wins", "xor",
];

/// Each heading is compared with every other. This leaves room for the most heaps in any game.
const MOST_COLUMNS: usize = 1100;

/// What programs write where they have no number.
const MISSING_NUMBERS: [&str; 4] = ["nan", "na", "n/a", "null"];

/// The signs in `#`, `N°`, `Nº` and `№`.
const NUMBER_SIGNS: [char; 4] = ['#', '°', 'º', '№'];

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    /// A heap, or all the heaps. Its heading may give its number, as `Row 2` does.
    Heap(Option<u64>),
    /// Another field of the position.
    Field(&'static str),
    /// A label, a remark or an answer.
    Skipped,
    /// Its heading does not say, and is not like those of the heaps.
    Doubtful,
}

/// Whether a row above the first position is a title or a header, and not a mistyped position.
pub(super) fn is_heading(cells: &[String]) -> bool {
    if is_numbered_from_0(cells) {
        return true;
    }
    let Some(first) = cells.iter().find(|cell| !cell.is_empty()) else { return false };
    let starts_as_heading =
        is_number_heading(first) || (starts_with_word(first) && !first.starts_with('#'));
    starts_as_heading && !ends_with_heaps(first) && !cells.iter().any(|cell| could_be_data(cell))
}

/// Whether a cell could be part of a position, even of a faulty one.
fn could_be_data(cell: &str) -> bool {
    let has_heaps = read_heaps(cell).is_ok() && !is_date(cell);
    let is_missing = MISSING_NUMBERS.contains(&cell.to_lowercase().as_str());
    has_heaps || is_missing || cell.starts_with('{') || is_spreadsheet_error(cell)
}

/// Whether a cell is a sign that heads the rows' numbers.
pub(super) fn is_number_heading(cell: &str) -> bool {
    ["#", "#id", "# id", "№"].contains(&cell.to_lowercase().as_str())
}

/// A data frame whose columns have no names is saved with the header `,0,1,2`.
fn is_numbered_from_0(cells: &[String]) -> bool {
    let [corner, numbers @ ..] = cells else { return false };
    let are_in_order = (0..).zip(numbers).all(|(index, cell)| *cell == u64::to_string(&index));
    corner.is_empty() && numbers.len() > 1 && are_in_order
}

/// Whether some text starts with a word. `Homework` and `4b homework` do, but
/// `1e3` and `3 four` do not.
fn starts_with_word(text: &str) -> bool {
    let first_word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let has_long_word = text.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() > 1);
    text.starts_with(char::is_alphabetic) || (has_long_word && read_heaps(first_word).is_err())
}

/// Whether some text ends with two sizes or more. `Nim 3 4 5` does, but `Week 3` and
/// `Saved 2026-01-31` do not.
fn ends_with_heaps(text: &str) -> bool {
    let words = text.split_whitespace().rev().take_while(|word| !is_date(word));
    let sizes = words.map_while(|word| read_heaps(word).ok()).flatten();
    sizes.count() > 1
}

/// What the columns hold under some headings; `None` if those are only a title.
pub(super) fn columns_under(cells: &[String]) -> Option<Vec<Column>> {
    // A cell such as `Name:` is followed by its value, and heads no column.
    let has_prompt = cells.iter().any(|cell| cell.ends_with(':'));
    if has_prompt || !(2..=MOST_COLUMNS).contains(&cells.len()) {
        return None;
    }
    let headings: Vec<Heading> = cells.iter().map(|cell| Heading::new(cell)).collect();
    let mut columns: Vec<Column> =
        headings.iter().map(|heading| heading.column(&headings)).collect();

    // Beside known heaps, a first column with no heading numbers the rows.
    if columns.iter().any(|column| matches!(column, Column::Heap(_))) {
        if cells[0].is_empty() {
            columns[0] = Column::Skipped;
        }
        return Some(columns);
    }

    // With no known heaps, they have names such as `Left` and `Right`. But a single such word is
    // more likely to be a title.
    let is_named = |&index: &usize| columns[index] == Column::Doubtful && !cells[index].is_empty();
    let named: Vec<usize> = (0..cells.len()).filter(is_named).collect();
    let has_field = columns.iter().any(|column| matches!(column, Column::Field(_)));
    for &index in &named {
        columns[index] = Column::Heap(None);
    }
    (named.len() > 1 || has_field).then_some(columns)
}

/// One cell of a header.
struct Heading {
    /// Its words, in lower case.
    words: Vec<String>,
    /// The number at its end.
    number: Option<u64>,
    has_number_sign: bool,
}

impl Heading {
    fn new(cell: &str) -> Self {
        let text = cell.to_lowercase();
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let digits = text.trim_end_matches('"').rsplit(|c: char| !c.is_ascii_digit()).next();
        Self {
            words: words.map(String::from).collect(),
            number: digits.and_then(|digits| digits.parse().ok()),
            has_number_sign: text.contains(NUMBER_SIGNS),
        }
    }

    /// What this heading's column holds, in a header that has `all` these headings.
    fn column(&self, all: &[Self]) -> Column {
        // Where the heaps are lettered from a, the eleventh is not the field `k`.
        let is_heap_k = self.words == ["k"] && all.iter().any(|other| other.words == ["j"]);
        if let Some(field) = FIELDS.into_iter().find(|&field| self.words == [field])
            && !is_heap_k
        {
            return Column::Field(field);
        }

        let names_heap = self.has_any(HEAP_WORDS);
        if names_heap && self.number.is_some() {
            return Column::Heap(self.number);
        }
        if self.has_number_sign || self.has_any(LABEL_WORDS) || self.has_any(ANSWER_WORDS) {
            return Column::Skipped;
        }

        let is_in_series = all.iter().filter(|other| self.is_like(other)).nth(1).is_some();
        if names_heap || is_in_series { Column::Heap(self.number) } else { Column::Doubtful }
    }

    fn has_any(&self, known: &[&str]) -> bool {
        self.words.iter().any(|word| known.contains(&word.as_str()))
    }

    fn is_one_letter(&self) -> bool {
        matches!(&self.words[..], [word] if word.chars().count() == 1)
    }

    /// Whether two headings are of one series, as `V1` and `V2` are, or `A` and `B`.
    fn is_like(&self, other: &Self) -> bool {
        match (self.number, other.number) {
            (Some(_), Some(_)) => self.words == other.words,
            (None, None) => self.is_one_letter() && other.is_one_letter(),
            _ => false,
        }
    }
}
