//! `nimatron solve --table`.

use std::process::ExitCode;

use anyhow::{Result, bail};
use nimatron_client::Error;
use nimatron_engine::{Budget, Game, Period, Tabulation};
use nimatron_sheets::CsvWriter;

use super::answers::UNKNOWN;
use super::chart::chart;
use crate::flags::{Export, Form};
use crate::output;

/// The largest size of heap in a table.
const MOST_SIZE: u64 = 1_000_000;

/// A table's budget has a fixed part, and this many more steps for each size.
const STEPS_A_SIZE: u64 = 4000;

const LINE_WIDTH: usize = 78;
const VALUES_A_LINE: usize = 10;

/// Writes the game's table for heaps of up to `largest` stones. One that lacks some winners is a
/// failure, so that no script takes its list of lost positions as complete.
pub fn run(game: &Game, largest: u64, export: &Export) -> Result<ExitCode> {
    if largest > MOST_SIZE {
        bail!(Error::Setup(format!("a table goes up to {MOST_SIZE} at most, not {largest}")));
    }
    if let Some(file) = export.file() {
        output::check_writable(file)?;
    }

    let rows = if export.form() == Form::Csv { 1 } else { game.table_rows() };
    let budget = &mut Budget::new(2 * Budget::DEFAULT_STEPS + STEPS_A_SIZE * largest);
    let Some(table) = game.tabulate_rows(rows, largest, budget) else {
        bail!(Error::Setup("a sum has no table; tabulate each of its games".into()));
    };

    match export.form() {
        Form::Text => output::write_lines(lines(game, &table), export.file())?,
        Form::Json => output::write_lines([serde_json::to_string(&table)?], export.file())?,
        Form::Csv => write_csv(&table, export)?,
    }
    if export.form() != Form::Text {
        for note in &table.notes {
            eprintln!("{note}");
        }
    }
    Ok(if table.winners_unknown_from.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Writes a table of one heap.
fn write_csv(table: &Tabulation, export: &Export) -> Result<()> {
    let mut csv = CsvWriter::new(output::open_csv(export.file())?);
    csv.write_row(["heap", "grundy", "mover_wins"])?;

    let values = table.values.as_deref().unwrap_or_default();
    for size in 0..=table.largest {
        let grundy = values.get(size as usize).map_or(UNKNOWN.into(), u64::to_string);
        let is_lost = table.losing.binary_search_by_key(&size, |heaps| heaps[0]).is_ok();
        let mover_wins = match table.winners_unknown_from {
            Some(unknown) if size >= unknown => UNKNOWN.into(),
            _ => (!is_lost).to_string(),
        };
        csv.write_row([size.to_string(), grundy, mover_wins])?;
    }
    Ok(csv.flush()?)
}

/// The table as text. What a reader needs most comes last, where a long table leaves it in sight.
fn lines(game: &Game, table: &Tabulation) -> Vec<String> {
    let values = table.values.as_deref().unwrap_or_default();
    let mut lines = vec![game.rules_text(), String::new()];

    lines.push("Grundy values of one heap, in normal play:".into());
    lines.extend(value_lines(values));
    lines.push(String::new());

    lines.push("Positions that the player to move loses, by what is left:".into());
    lines.extend(position_lines(&table.losing));
    lines.push(String::new());

    lines.extend(chart(values, table.period));
    if let Some(Period { start, length }) = table.period {
        lines.push(format!("The values have period {length}, from size {start}."));
    }
    lines.extend(table.notes.clone());
    lines
}

/// Grundy values in columns, each line labelled with the size of its first heap.
fn value_lines(values: &[u64]) -> Vec<String> {
    let size_width = values.len().saturating_sub(1).to_string().len();
    let value_width = values.iter().max().unwrap_or(&0).to_string().len();

    let mut lines = Vec::new();
    for (index, values) in values.chunks(VALUES_A_LINE).enumerate() {
        let size = index * VALUES_A_LINE;
        let cells: String = values.iter().map(|value| format!(" {value:value_width$}")).collect();
        lines.push(format!("  from {size:size_width$}:{cells}"));
    }
    lines
}

/// Positions such as `3-5`, as many to a line as fit.
fn position_lines(positions: &[Vec<u64>]) -> Vec<String> {
    if positions.is_empty() {
        return vec!["  none".into()];
    }

    let mut lines = Vec::new();
    let mut line = String::from(" ");
    for heaps in positions {
        let sizes: Vec<String> = heaps.iter().map(u64::to_string).collect();
        let word = format!(" {}", sizes.join("-"));
        if line.len() + word.len() > LINE_WIDTH {
            lines.push(line);
            line = String::from(" ");
        }
        line += &word;
    }
    lines.push(line);
    lines
}
