//! The sizes of heaps, as people type them and as spreadsheets save them.

use nimatron_engine::MAX_NUMBER;

use crate::text::is_spreadsheet_error;

/// The spaces with which spreadsheets group the digits of a number, and which nobody types.
const GROUPING_SPACES: [char; 3] = ['\u{a0}', '\u{2009}', '\u{202f}'];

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
        for digits in word.split('-') {
            sizes.push(read_size(digits, word)?);
        }
    }
    if sizes.is_empty() {
        return Err("give sizes such as 3,5,7, or random".into());
    }
    Ok(sizes)
}

/// Reads the heaps of a table's row: one to a cell, or all in its only cell.
pub(super) fn read_cells(cells: &[&str]) -> Result<Vec<u64>, String> {
    let first_filled = cells.iter().position(|cell| !cell.is_empty());
    match cells[first_filled.ok_or("This row has no heaps.")?..] {
        [cell] if has_grouped_digits(cell) => Err(one_or_several(cell)),
        [cell] => read_heaps(cell),
        _ => cells.iter().map(|cell| read_cell(cell)).collect(),
    }
}

/// Reads a cell that has one number.
pub(super) fn read_cell(cell: &str) -> Result<u64, String> {
    if cell.is_empty() {
        return Err("A cell is empty. Write 0 for an empty row, or delete the cell.".into());
    }
    let whole = [",0", ",00"].iter().find_map(|end| cell.strip_suffix(end)).unwrap_or(cell);
    match read_heaps(whole)?[..] {
        [size] => Ok(size),
        _ => Err(one_or_several(cell)),
    }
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
    // A spreadsheet may write 4 as 4.0 or 4.00, but 4.000 is four thousand in much of the world.
    let digits = match digits.split_once('.') {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|it| it == b'0') => whole,
        _ => digits,
    };
    match digits.parse::<u64>() {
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

/// The start of some text, short enough to quote.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
