//! The sizes of heaps, as people type them and as spreadsheets save them.

use nimatron_engine::MAX_NUMBER;

use crate::text::{is_item_number, is_spreadsheet_error};

/// The spaces with which spreadsheets group the digits of a number, and which nobody types.
const GROUPING_SPACES: [char; 3] = ['\u{a0}', '\u{2009}', '\u{202f}'];

/// The most counts that one range of takes may stand for.
const MOST_TAKES: u64 = 1000;

/// A list is refused as soon as it is this long. A game's own limit is lower.
const MOST_LISTED_TAKES: usize = 2000;

/// Reads sizes as in `3,5,7`, `3 5 7`, `3-5-7` or `[3, 5, 7]`, or says what is wrong with them.
pub fn read_heaps(text: &str) -> Result<Vec<u64>, String> {
    let listed = text.trim().trim_matches(['[', ']', '(', ')']);
    let mut cells = listed.split(|c: char| c.is_whitespace() || ",;".contains(c));
    if let Some(error) = cells.find(|cell| is_spreadsheet_error(cell)) {
        return Err(format!("{error} is a spreadsheet's error, and not the size of a row"));
    }
    if listed.contains(GROUPING_SPACES) && has_grouped_digits(listed) {
        return Err(one_or_several(listed));
    }

    let words = listed
        .split(|c: char| c.is_whitespace() || ",;/，、".contains(c))
        .filter(|word| !word.is_empty());
    let mut sizes = Vec::new();
    for word in words {
        for digits in word.split(['-', '–']) {
            sizes.push(read_size(digits, word)?);
        }
    }
    if sizes.is_empty() {
        return Err("give sizes such as 3,5,7, or random".into());
    }
    Ok(sizes)
}

/// Reads a subtraction game's counts and ranges. `1-5` could be two counts or five, so a range is
/// written `1..5`.
pub fn read_takes(text: &str) -> Result<Vec<u64>, String> {
    let mut takes = Vec::new();
    for word in text.split([',', ';', ' ']).filter(|word| !word.is_empty()) {
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        let has_room = takes.len() < MOST_LISTED_TAKES;
        match (first.parse::<u64>(), last.parse::<u64>()) {
            (Ok(first), Ok(last)) if first <= last && last - first < MOST_TAKES && has_room => {
                takes.extend(first..=last);
            }
            _ => return Err(format!("give up to {MOST_TAKES} counts, such as 1,3,4 or 1..5")),
        }
    }
    Ok(takes)
}

/// Reads a typed line of sizes, which may have a number before it and a comment after it.
pub(super) fn read_typed_sizes(line: &str) -> Result<Vec<u64>, String> {
    let line = line.split(" # ").next().unwrap_or(line);
    let listed = match line.split_once(' ') {
        Some((first, rest)) if is_item_number(first) => rest,
        _ => line,
    };
    check_is_not_date(listed)?;
    read_heaps(listed)
}

/// Reads the heaps of a table's row: one to a cell, or all in its only cell.
pub(super) fn read_cells(cells: &[&str]) -> Result<Vec<u64>, String> {
    let Some(first_filled) = cells.iter().position(|cell| !cell.is_empty()) else {
        return Err("This row has no heaps.".into());
    };
    match cells[first_filled..] {
        [cell] if has_grouped_digits(cell) => Err(one_or_several(cell)),
        [cell] => check_is_not_date(cell).and_then(|()| read_heaps(cell)),
        _ => cells.iter().map(|cell| read_cell(cell)).collect(),
    }
}

/// Reads a cell that has one number.
pub(super) fn read_cell(cell: &str) -> Result<u64, String> {
    if cell.is_empty() {
        return Err("A cell is empty. Write 0 for an empty row, or delete the cell.".into());
    }
    // With a decimal comma, a spreadsheet may write 4 as 4,0 or 4,00.
    let whole = [",0", ",00"].iter().find_map(|end| cell.strip_suffix(end)).unwrap_or(cell);
    match read_heaps(whole)?[..] {
        [size] => Ok(size),
        _ => Err(one_or_several(cell)),
    }
}

/// Whether some text is like `2026-01-31` or `3/4/2005`.
pub(super) fn is_date(text: &str) -> bool {
    let parts: Result<Vec<u64>, _> = text.split(['-', '/']).map(str::parse).collect();
    matches!(parts.as_deref(), Ok([1900..=2100, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..=2100]))
}

/// A spreadsheet turns `3-4-5` into a date.
fn check_is_not_date(text: &str) -> Result<(), String> {
    if is_date(text) {
        return Err(format!("{text} may be a date. Write heaps with spaces between them."));
    }
    Ok(())
}

/// Whether some text could be one number with its digits in groups, as `1,500` and `12 000` could.
fn has_grouped_digits(text: &str) -> bool {
    let groups: Vec<&str> = text.split(|c: char| c == ',' || c.is_whitespace()).collect();
    let are_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    let [first, later @ ..] = &groups[..] else { return false };
    are_digits
        && (1..=3).contains(&first.len())
        && !later.is_empty()
        && later.iter().all(|group| group.len() == 3)
}

fn one_or_several(cell: &str) -> String {
    format!(
        "\"{}\" may be one number or several. Write a large one as 1500, and give each heap a \
         cell of its own.",
        excerpt(cell)
    )
}

/// Reads one size. A complaint quotes the `word` that the digits came from.
fn read_size(digits: &str, word: &str) -> Result<u64, String> {
    let digits = without_zero_fraction(digits);
    match digits.parse::<u64>() {
        // This is the end of a number such as 1,000, which has been split at its comma.
        Ok(_) if digits.len() == 3 && digits.starts_with('0') => {
            Err("write large rows without separators, as in 1000".to_owned())
        }
        Ok(size) if size <= MAX_NUMBER => Ok(size),
        _ => Err(format!(
            "a row is a whole number from 0 to {MAX_NUMBER}, not \"{}\"",
            excerpt(word)
        )),
    }
}

/// A spreadsheet may write 4 as 4.0 or 4.00, but 4.000 is four thousand in much of the world.
fn without_zero_fraction(number: &str) -> &str {
    let Some((whole, fraction)) = number.split_once('.') else { return number };
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
    if is_zero && fraction.len() != 3 { whole } else { number }
}

/// The start of some text, short enough to quote.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
