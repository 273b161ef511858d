//! The names in a list of pupils.

use crate::headings::name_columns;
use crate::text::{Row, Unreadable, check_is_text, rows};

/// With the first of these, a line that has no tab is one cell.
const SEPARATORS: [u8; 4] = *b"\t;,|";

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

const ADD_A_HEADER: &str = "Put a row of headings above the names, with \"Name\", or with \
    \"First name\" and \"Last name\".";

/// The names in a list that has one to a line, or in a table that has a row for each pupil.
///
/// A table's header says which columns to take, and whatever stands above it is skipped.
pub fn read_roster(text: &str) -> Result<Vec<String>, Unreadable> {
    check_is_text(text)?;
    let readings = SEPARATORS.map(|separator| {
        let mut rows = rows(text, separator);
        rows.retain(|row| !is_remark(row));
        rows
    });

    let header_width = |rows: &&Vec<Row>| rows.iter().filter(|row| is_header(row)).map(width).max();
    let cell_count = |rows: &&Vec<Row>| rows.iter().map(width).sum::<usize>();
    // Where two separators do equally well, the earlier one is taken.
    let with_header = readings.iter().rev().max_by_key(header_width);
    let names = match with_header.filter(|rows| header_width(rows).is_some()) {
        Some(rows) => under_header(rows)?,
        None => {
            without_header(readings.iter().rev().max_by_key(cell_count).unwrap_or(&readings[0]))?
        }
    };

    if names.is_empty() {
        return Err(Unreadable("There are no names in this list.".into()));
    }
    Ok(names)
}

fn width(row: &Row) -> usize {
    row.cells.len()
}

fn is_header(row: &Row) -> bool {
    name_columns(&row.cells).is_some()
}

/// Whether a row is a comment, a title or a total.
fn is_remark(row: &Row) -> bool {
    let text = row.cells.join(" ").trim().to_lowercase();
    let first_word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_title = TITLE_WORDS.contains(&first_word) && (has_digit(&text) || text.contains(':'));
    let is_comment = text.starts_with("# ") || text.starts_with("sep=");
    let is_rule = text.chars().all(|c| "-=_` :;,|".contains(c));
    width(row) <= 2 && !is_header(row) && (is_title || is_comment) || is_rule
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn under_header(rows: &[Row]) -> Result<Vec<String>, Unreadable> {
    let mut names = Vec::new();
    let mut columns = Vec::new();
    let mut header_width = 0;
    for row in rows {
        // A header may come again, as at the top of each printed page.
        if let Some(found) = name_columns(&row.cells) {
            columns = found;
            header_width = width(row);
        } else if !columns.is_empty() {
            names.push(name_in(row, &columns, header_width).map_err(|why| why.on_line(row.line))?);
        }
    }
    Ok(names)
}

fn name_in(row: &Row, columns: &[usize], header_width: usize) -> Result<String, Unreadable> {
    if width(row) > header_width {
        let why = "This row has more cells than there are headings. Give each column a heading, \
            and put quotes round a name that has a comma.";
        return Err(Unreadable(why.into()));
    }
    let parts = columns.iter().filter_map(|&column| row.cells.get(column));
    checked_name(&Vec::from_iter(parts.map(String::as_str)).join(" "))
}

/// With no headings to go by, the names must be in the only column that could hold them.
fn without_header(rows: &[Row]) -> Result<Vec<String>, Unreadable> {
    if let [row] = rows
        && width(row) > 2
        && row.cells.iter().all(|cell| could_be_name(cell))
    {
        return row.cells.iter().map(|cell| checked_name(cell)).collect();
    }

    let mut names = Vec::new();
    for row in rows {
        names.push(only_name_in(row).map_err(|why| why.on_line(row.line))?);
    }
    if let [first, others @ ..] = &names[..]
        && has_digit(first)
        && others.len() > 1
        && !others.iter().any(|name| has_digit(name))
    {
        let why = format!("\"{first}\" may be a title or a pupil. {ADD_A_HEADER}");
        return Err(Unreadable(why).on_line(rows[0].line));
    }
    Ok(names)
}

fn only_name_in(row: &Row) -> Result<String, Unreadable> {
    if let [cell] = &row.cells[..] {
        return checked_name(cell);
    }
    let mut candidates = row.cells.iter().filter(|cell| could_be_name(cell));
    match (candidates.next(), candidates.next()) {
        (Some(cell), None) => checked_name(cell),
        _ => Err(Unreadable(format!(
            "This row has several cells, and nothing says which make the name. {ADD_A_HEADER}"
        ))),
    }
}

/// Numbers, dates and addresses are no names.
fn could_be_name(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && !cell.contains('@')
}

/// A name with single spaces, and without the number or bullet that a typed list gives it.
fn checked_name(cell: &str) -> Result<String, Unreadable> {
    let is_marker = |word: &str| {
        let number = word.strip_suffix(['.', ')']);
        ["-", "*", "•"].contains(&word)
            || number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    // A list of one column may still have the separators of its empty neighbours.
    let words = cell.trim_matches([';', ',']).split_whitespace().skip_while(|word| is_marker(word));
    let name = Vec::from_iter(words).join(" ");

    let why = if name.is_empty() {
        "This row has no name. Add one, or delete the row.".into()
    } else if cell.contains('\n') && cell.contains([',', ';', '\t']) || cell.lines().count() > 2 {
        "A quotation mark here is never closed.".into()
    } else if name.starts_with('#') && name == name.to_uppercase() {
        format!("{name} is a spreadsheet's error, and not a name.")
    } else {
        return Ok(name);
    };
    Err(Unreadable(why))
}
