//! Results on standard output, and errors and progress on standard error.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimatron_protocol::printable;
use nimatron_sheets::BYTE_ORDER_MARK;

/// Prints lines with their control characters made harmless, since they may hold others' text.
pub fn print_lines(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for line in lines {
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}

/// Writes a result to a file, or with none to standard output.
pub fn write_text(text: &str, file: Option<&Path>) -> Result<()> {
    match file {
        Some(path) => fs::write(path, text)
            .map_err(|error| anyhow!("cannot write {} ({error})", path.display())),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

/// The same for CSV. A spreadsheet needs a byte-order mark to read accents, and a program at the
/// end of a pipe does not.
pub fn write_csv(csv: &str, file: Option<&Path>) -> Result<()> {
    let is_redirected_to_file = fs::metadata("/dev/stdout").is_ok_and(|out| out.is_file());
    if file.is_some() || is_redirected_to_file {
        write_text(&format!("{BYTE_ORDER_MARK}{csv}"), file)
    } else {
        write_text(csv, file)
    }
}

/// The lines as one text, with their control characters made harmless.
pub fn text_of(lines: &[String]) -> String {
    lines.iter().map(|line| format!("{}\n", printable(line))).collect()
}

/// The line that says why a command has failed.
pub fn error_line(error: &anyhow::Error) -> String {
    format!("error: {}\n", printable(&error.to_string()))
}

/// A bar that shows only on a terminal, and is gone once it is dropped.
pub fn progress_bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is sound");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
