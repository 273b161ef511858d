//! The parts of a lesson's page, as plain text.

use nimatron_protocol::{Cell, Course, LessonPage, Refutation, StepListing, TextTable};

use super::boards::board;

/// Where a step stands: `One row, step 2 of 4: Won or lost?`
pub(crate) fn step_heading(page: &LessonPage) -> String {
    format!("{}, step {} of {}: {}", page.lesson, page.number, page.count, page.title)
}

/// A step's title, and whether it is done.
pub(crate) fn step_listing(listed: &StepListing) -> String {
    if listed.done { format!("{} (done)", listed.title) } else { listed.title.clone() }
}

pub(crate) fn steps_done(course: &Course) -> String {
    let steps = || course.lessons.iter().flat_map(|lesson| &lesson.steps);
    let done = steps().filter(|step| step.done).count();
    format!("You have done {done} of {} steps.", steps().count())
}

/// The page's hint with this number, counting from 1, if it has one.
pub(crate) fn step_hint(page: &LessonPage, number: usize) -> Option<String> {
    let hint = page.hints.get(number.checked_sub(1)?)?;
    Some(format!("Hint {number} of {}: {hint}", page.hints.len()))
}

/// The board that a losing move leaves, under a line that says so.
pub(crate) fn refuted_board(refutation: &Refutation) -> Vec<String> {
    let mut lines = vec![format!("This is the board after you {}:", refutation.played)];
    lines.extend(board(&refutation.position));
    lines
}

/// The cells that are filled in, and the one that is being asked about.
pub(crate) fn cells(cells: &[Cell]) -> Vec<String> {
    let filled = cells.iter().filter(|cell| cell.answer.is_some()).count();
    let text = |cell: &Cell| format!("{}: {}", cell.label, cell.answer.as_deref().unwrap_or("?"));
    cells.iter().take(filled + 1).map(text).collect()
}

/// A table, with its columns lined up.
pub(crate) fn text_table(table: &TextTable) -> Vec<String> {
    let rows = || std::iter::once(&table.headings).chain(&table.rows);
    let column_width = |column: usize| {
        let cells = rows().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };

    let mut lines = Vec::new();
    for row in rows() {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let width = column_width(column);
            line.push_str(&format!("{cell:width$}  "));
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}
