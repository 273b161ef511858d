//! Finds the names in a list of pupils.

use super::headings::Header;
use super::titles::{has_name_after_title, is_comment, is_title};
use crate::rows::{Row, SEPARATORS, all_rows, never_closed};
use crate::text::{Unreadable, check_is_text, has_digit, is_item_number};

const ADD_A_HEADER: &str = "Put a row of headings above the names, with \"Name\", or with \
    \"First name\" and \"Last name\".";

/// The names in a list that has one to a line, or in a table that has a row for each pupil.
///
/// A table's header says which columns to take, and whatever stands above it is skipped.
pub fn read_roster(text: &str) -> Result<Vec<String>, Unreadable> {
    check_is_text(text)?;

    // The separator is not known, so the text is read with each, and the best reading is taken.
    let mut readings = Vec::new();
    for separator in SEPARATORS {
        let mut rows = all_rows(text, separator)?;
        rows.retain(|row| !is_comment(row));
        readings.push(rows);
    }
    let names = match with_best_header(&readings) {
        Some(rows) => names_under_headers(rows)?,
        None => names_without_header(&with_most_cells(readings))?,
    };

    if names.is_empty() {
        return Err(Unreadable("There are no names in this list.".into()));
    }
    Ok(names)
}

/// The reading that has the best header, if any has one. A sure header beats an unsure one, and
/// then a wider one wins.
fn with_best_header(readings: &[Vec<Row>]) -> Option<&[Row]> {
    let rank = |(row, header): &(&Row, Header)| (header.is_sure, row.width());
    let best_rank = |rows: &[Row]| headers(rows).iter().map(rank).max();

    // Of equal readings `max_by_key` gives the last, and the first is wanted.
    let best = readings.iter().rev().max_by_key(|rows| best_rank(rows))?;
    best_rank(best).is_some().then_some(best)
}

/// The first of the readings that have the most cells, without its titles.
fn with_most_cells(mut readings: Vec<Vec<Row>>) -> Vec<Row> {
    for rows in &mut readings {
        rows.retain(|row| !is_title(row));
    }
    let cell_count = |rows: &Vec<Row>| rows.iter().map(Row::width).sum::<usize>();
    readings.into_iter().rev().max_by_key(cell_count).unwrap_or_default()
}

/// The rows that are headers. One may come again, as at the top of each printed page.
fn headers(rows: &[Row]) -> Vec<(&Row, Header)> {
    let mut found: Vec<(&Row, Header)> =
        rows.iter().filter_map(|row| Some((row, Header::read(&row.cells)?))).collect();
    if found.iter().any(|(_, header)| header.is_sure) {
        found.retain(|(_, header)| header.is_sure);
        return found;
    }

    // Without a sure header, the first row that may be one is taken, wherever it is repeated. But
    // if different rows have the word in the same column, that is a column of roles or surnames.
    let Some(&(first_row, ref first)) = found.first() else { return found };
    let is_column_of_data = found
        .iter()
        .any(|(row, header)| header.columns == first.columns && row.cells != first_row.cells);
    if is_column_of_data {
        return Vec::new();
    }
    found.retain(|(row, _)| row.cells == first_row.cells);
    found
}

/// The name in each row below the first header, going by the nearest header above that row.
fn names_under_headers(rows: &[Row]) -> Result<Vec<String>, Unreadable> {
    let headers = headers(rows);
    if let Some((row, header)) = headers.first()
        && !header.is_sure
    {
        check_is_not_pupil(row, header, rows)?;
    }

    let mut names = Vec::new();
    let mut later_headers = headers.iter().peekable();
    let mut above = None;
    for row in rows {
        if let Some(next) = later_headers.next_if(|(header_row, _)| header_row.line == row.line) {
            above = Some(next);
            continue;
        }
        let Some((header_row, header)) = above else { continue };
        if is_title(row) && !has_name_after_title(row, &header.columns) {
            continue;
        }
        let name = name_in(row, &header.columns, header_row.width());
        names.push(name.map_err(|why| why.on_line(row.line))?);
    }
    Ok(names)
}

/// A row that may be a header or a pupil's is a header if none above it could be a pupil's.
fn check_is_not_pupil(row: &Row, header: &Header, rows: &[Row]) -> Result<(), Unreadable> {
    let mut above = rows.iter().take_while(|other| other.line < row.line);
    if above.any(|other| other.width() >= row.width() && !is_title(other)) {
        let cell = &row.cells[header.columns[0]];
        let why = format!("\"{cell}\" may be a heading, or be about a pupil. {ADD_A_HEADER}");
        return Err(Unreadable(why).on_line(row.line));
    }
    Ok(())
}

fn name_in(row: &Row, columns: &[usize], header_width: usize) -> Result<String, Unreadable> {
    row.check_is_closed()?;
    if row.width() > header_width {
        let why = "This row has more cells than there are headings. Give each column a heading, \
            and put quotes round a name that has a comma.";
        return Err(Unreadable(why.into()));
    }
    let parts = columns.iter().filter_map(|&column| row.cells.get(column));
    checked_name(&Vec::from_iter(parts.map(String::as_str)).join(" "))
}

/// With no headings to go by, the names must be in the only column that could hold them.
fn names_without_header(rows: &[Row]) -> Result<Vec<String>, Unreadable> {
    // All the names may be on one line.
    if let [row] = rows
        && row.width() > 2
        && row.cells.iter().all(|cell| could_be_name(cell))
    {
        return row.cells.iter().map(|cell| checked_name(cell)).collect();
    }

    let mut names = Vec::new();
    for row in rows {
        names.push(only_name_in(row).map_err(|why| why.on_line(row.line))?);
    }

    // A first line that alone has a digit, as `5c maths` does, is likely to be a title.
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

    if name.is_empty() {
        return Err(Unreadable("This row has no name. Add one, or delete the row.".into()));
    }
    // Two stray quotation marks on different lines make one cell of all the rows between them.
    let has_other_cells = cell.contains('\n') && cell.contains([',', ';', '\t']);
    if has_other_cells || cell.lines().count() > 2 {
        return Err(never_closed());
    }
    if name.starts_with('#') && name == name.to_uppercase() {
        return Err(Unreadable(format!("{name} is a spreadsheet's error, and not a name.")));
    }
    Ok(name)
}
