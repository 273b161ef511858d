//! Results on standard output, and errors and progress on standard error.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimatron_protocol::printable;

/// Prints lines with their control characters made harmless, since they may hold others' text.
pub fn print_lines(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for line in lines {
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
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
