//! From a file's bytes to its text, and why that may be unreadable.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use nimatron_engine::BadPosition;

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

impl From<BadPosition> for Unreadable {
    fn from(why: BadPosition) -> Self {
        Self(why.to_string())
    }
}

/// A whole file as text. It is taken to be UTF-8, unless it starts with the mark of UTF-16.
/// Bytes that are not text become U+FFFD, which the readers here refuse.
pub fn decode_whole(file: &[u8]) -> String {
    encoding_rs::UTF_8.decode(file).0.into()
}

/// The same as [`decode_whole`], as a stream for [`Positions`](crate::Positions). Do not read it into a
/// `String`: if the file ends within a character, the decoder may give only part of its U+FFFD.
pub fn decoded(file: impl Read) -> impl BufRead {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
    BufReader::new(builder.build(file))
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

pub(crate) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether a cell is an error such as `#N/A`, `#REF!` or `#NAME?`.
pub(crate) fn is_spreadsheet_error(cell: &str) -> bool {
    let is_shouted = cell.ends_with(['!', '?']) && cell == cell.to_uppercase();
    cell == "#N/A" || (cell.starts_with('#') && cell.contains(char::is_uppercase) && is_shouted)
}

/// Whether a word numbers the items of a typed list, as `1.` and `2)` do.
pub(crate) fn is_item_number(word: &str) -> bool {
    word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok())
}
