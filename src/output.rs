//! Results on standard output, and progress on standard error.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimatron_protocol::printable;

/// Prints lines that may hold another party's text.
pub fn print_lines(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(out, "{}", printable(&line)))
}

/// A bar that shows only on a terminal, and is gone once it is dropped.
pub fn progress_bar(total: u64, things: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is sound");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
