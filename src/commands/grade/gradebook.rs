//! A row for each program, as CSV, JSON or a table.

use anyhow::Result;
use nimatron_bot::grade::{Category, Paper};
use nimatron_client::standings;
use nimatron_sheets::csv_text;
use serde_json::{Value, json};

use super::page::reason;
use super::row::Row;
use crate::flags::{Export, Form};
use crate::output;

pub fn write(rows: &[Row], paper: &Paper, export: &Export) -> Result<()> {
    let categories = paper.categories();
    let is_partial = rows.iter().any(Row::is_partial);
    let file = export.file();
    if is_partial {
        output::keep_earlier(file)?;
    }

    match export.form() {
        Form::Text => output::write_lines(table(rows, &categories, is_partial), file),
        Form::Csv => output::write_csv(&csv(rows, &categories, is_partial), file),
        Form::Json => {
            let line = |row| format!("{}\n", json(row, is_partial));
            output::write_text(&rows.iter().map(line).collect::<String>(), file)
        }
    }
}

fn json(row: &Row, is_partial: bool) -> Value {
    let mut object = match &row.grade {
        Some(grade) => json!(grade),
        None => json!({"score": null, "categories": []}),
    };
    object["name"] = row.name.clone().into();
    object["reason"] = reason(row).into();
    object["partial"] = is_partial.into();
    if let Some(command) = &row.repeat {
        object["counterexample"]["repeat"] = command.clone().into();
    }
    object
}

fn csv(rows: &[Row], categories: &[Category], is_partial: bool) -> String {
    let mut head = vec!["name".to_owned(), "score".into()];
    head.extend(categories.iter().map(Category::to_string));
    head.extend(["reason".into(), "partial".into()]);

    let cells = |row: &Row| {
        let mut cells = vec![row.name.clone()];
        cells.extend(scores(row, categories));
        cells.extend([reason(row).unwrap_or_default(), is_partial.to_string()]);
        cells
    };
    csv_text([head].into_iter().chain(rows.iter().map(cells)))
}

/// The scores, and below them the reasons.
fn table(rows: &[Row], categories: &[Category], is_partial: bool) -> Vec<String> {
    let mut head = vec!["Score".to_owned(), "Name".into()];
    head.extend(categories.iter().map(Category::to_string));
    let cells = |row: &Row| {
        let mut cells = scores(row, categories);
        cells.insert(1, row.name.clone());
        cells
    };

    let mut lines = Vec::new();
    if is_partial {
        lines.extend(["These results are partial: the marking was stopped.".into(), String::new()]);
    }
    lines.extend(standings::aligned([head].into_iter().chain(rows.iter().map(cells))));

    let reasons: Vec<String> =
        rows.iter().filter_map(|row| Some(format!("{}: {}", row.name, reason(row)?))).collect();
    if !reasons.is_empty() {
        lines.push(String::new());
    }
    [lines, reasons].concat()
}

/// The score, and then each category's. They are blank for a submission that was not marked.
fn scores(row: &Row, categories: &[Category]) -> Vec<String> {
    let Some(grade) = &row.grade else { return vec![String::new(); categories.len() + 1] };
    let parts = grade.categories.iter().map(|category| category.score);
    [grade.score].into_iter().chain(parts).map(|score| score.to_string()).collect()
}
