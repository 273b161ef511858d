//! The names in a list of pupils.

use crate::headings::Header;
use crate::rows::{Row, SEPARATORS, all_rows, never_closed};
use crate::text::{Unreadable, check_is_text, is_item_number};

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
    let mut readings = Vec::new();
    for separator in SEPARATORS {
        let mut rows = all_rows(text, separator)?;
        rows.retain(|row| !is_comment(row));
        readings.push(rows);
    }

    let best_header = |rows: &&Vec<Row>| {
        headers(rows).iter().map(|(row, header)| (header.is_sure, width(row))).max()
    };
    // Where two separators do equally well, the earlier one is taken.
    let with_header = readings.iter().rev().max_by_key(best_header);
    let names = match with_header.filter(|rows| best_header(rows).is_some()) {
        Some(rows) => under_headers(rows)?,
        None => without_header(&with_most_cells(readings))?,
    };

    if names.is_empty() {
        return Err(Unreadable("There are no names in this list.".into()));
    }
    Ok(names)
}

fn width(row: &Row) -> usize {
    row.cells.len()
}

/// The rows that are headers. One may come again, as at the top of each printed page.
fn headers(rows: &[Row]) -> Vec<(&Row, Header)> {
    let mut found =
        Vec::from_iter(rows.iter().filter_map(|row| Some((row, Header::read(&row.cells)?))));
    let Some((first_row, first)) = found.first() else { return found };

    // Without a sure header, the first row that may be one is taken, wherever it is repeated. But
    // if different rows have the word in the same column, that is a column of roles or surnames.
    let has_sure_header = found.iter().any(|(_, header)| header.is_sure);
    let is_column_of_data = found
        .iter()
        .any(|(row, header)| header.columns == first.columns && row.cells != first_row.cells);
    let unsure_header = (!has_sure_header && !is_column_of_data).then_some(&first_row.cells);
    found.retain(|(row, header)| header.is_sure || unsure_header == Some(&row.cells));
    found
}

/// The reading that has the most cells, without its titles.
fn with_most_cells(mut readings: Vec<Vec<Row>>) -> Vec<Row> {
    for rows in &mut readings {
        rows.retain(|row| !is_title(row));
    }
    let cell_count = |rows: &Vec<Row>| rows.iter().map(width).sum::<usize>();
    readings.into_iter().rev().max_by_key(cell_count).unwrap_or_default()
}

fn is_comment(row: &Row) -> bool {
    let text = row.cells.join(" ").to_lowercase();
    let starts_as_one = text.starts_with("# ") || text.starts_with("sep=");
    starts_as_one && width(row) <= 2 && Header::read(&row.cells).is_none()
}

/// Whether a row is about the list itself, as `Class 5c` and `Total,3` are.
fn is_title(row: &Row) -> bool {
    let mut filled = row.cells.iter().filter(|cell| !cell.is_empty());
    let first_cell = filled.next().map(|cell| cell.to_lowercase()).unwrap_or_default();
    let first_word = first_cell.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    // Page is also a name.
    let is_label = first_cell == first_word && first_word != "page";
    let has_value = has_digit(&first_cell)
        || first_cell.contains(':')
        || (is_label && filled.any(|cell| has_digit(cell)));
    width(row) <= 2 && TITLE_WORDS.contains(&first_word) && has_value
}

/// Whether a row is a pupil's although it begins like a title, as `Year 4,Ann Adler` may be.
fn has_name_after_title(row: &Row, columns: &[usize]) -> bool {
    let [title, name] = &row.cells[..] else { return false };
    columns == [1] && !title.contains(':') && !has_digit(name)
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn under_headers(rows: &[Row]) -> Result<Vec<String>, Unreadable> {
    let mut headers = headers(rows).into_iter().peekable();
    if let Some((row, header)) = headers.peek().filter(|(_, header)| !header.is_sure) {
        check_is_no_pupil(row, header, rows)?;
    }

    let mut names = Vec::new();
    let mut latest = None;
    for row in rows {
        if let Some(next) = headers.next_if(|(own, _)| own.line == row.line) {
            latest = Some(next);
        } else if let Some((above, Header { columns, .. })) = &latest
            && (!is_title(row) || has_name_after_title(row, columns))
        {
            names.push(name_in(row, columns, width(above)).map_err(|why| why.on_line(row.line))?);
        }
    }
    Ok(names)
}

/// A row that may be a header or a pupil's is a header if none above it could be a pupil's.
fn check_is_no_pupil(row: &Row, header: &Header, rows: &[Row]) -> Result<(), Unreadable> {
    let mut above = rows.iter().take_while(|other| other.line < row.line);
    if above.any(|other| width(other) >= width(row) && !is_title(other)) {
        let cell = &row.cells[header.columns[0]];
        let why = format!("\"{cell}\" may be a heading, or be about a pupil. {ADD_A_HEADER}");
        return Err(Unreadable(why).on_line(row.line));
    }
    Ok(())
}

fn name_in(row: &Row, columns: &[usize], header_width: usize) -> Result<String, Unreadable> {
    row.check_is_closed()?;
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
    row.check_is_closed()?;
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
    let is_marker = |word: &str| ["-", "*", "•"].contains(&word) || is_item_number(word);
    // A list of one column may still have the separators of its empty neighbours.
    let words = cell.trim_matches([';', ',']).split_whitespace().skip_while(|word| is_marker(word));
    let name = Vec::from_iter(words).join(" ");

    let why = if name.is_empty() {
        "This row has no name. Add one, or delete the row.".into()
    } else if cell.contains('\n') && cell.contains([',', ';', '\t']) || cell.lines().count() > 2 {
        return Err(never_closed());
    } else if name.starts_with('#') && name == name.to_uppercase() {
        format!("{name} is a spreadsheet's error, and not a name.")
    } else {
        return Ok(name);
    };
    Err(Unreadable(why))
}
