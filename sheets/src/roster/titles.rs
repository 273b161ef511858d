//! Tells the rows that are about a roster itself from those of its pupils.

use super::headings::Header;
use crate::rows::Row;
use crate::text::has_digit;

/// A line that starts with one of these and has a number or a colon is about the list itself.
const TITLE_WORDS: &[&str] = &[
    "class",
    "year",
    "grade",
    "group",
    "form",
    "period",
    "room",
    "teacher",
    "roster",
    "register",
    "total",
    "count",
    "exported",
    "printed",
    "generated",
    "page",
    "klasse",
    "classe",
    "clase",
];

/// Whether a row is a comment, or the `sep=;` with which some programs name their separator.
pub(super) fn is_comment(row: &Row) -> bool {
    let text = row.cells.join(" ").to_lowercase();
    let starts_as_comment = text.starts_with("# ") || text.starts_with("sep=");
    starts_as_comment && row.width() <= 2 && Header::read(&row.cells).is_none()
}

/// Whether a row is about the list itself, as `Class 5c` and `Total,3` are.
pub(super) fn is_title(row: &Row) -> bool {
    let mut filled = row.cells.iter().filter(|cell| !cell.is_empty());
    let first_cell = filled.next().map(|cell| cell.to_lowercase()).unwrap_or_default();
    let first_word = first_cell.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    if row.width() > 2 || !TITLE_WORDS.contains(&first_word) {
        return false;
    }

    let has_own_value = has_digit(&first_cell) || first_cell.contains(':');
    // Page is also a name, so `Page,4b` is a pupil and their class.
    let is_label = first_cell == first_word && first_word != "page";
    has_own_value || (is_label && filled.any(|cell| has_digit(cell)))
}

/// Whether a row is a pupil's although it begins like a title, as `Year 4,Ann Adler` may be.
pub(super) fn has_name_after_title(row: &Row, name_columns: &[usize]) -> bool {
    let [title, name] = &row.cells[..] else { return false };
    name_columns == [1] && !title.contains(':') && !has_digit(name)
}
