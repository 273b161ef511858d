//! The flags of each command whose results can go to a spreadsheet.

use std::path::{Path, PathBuf};

/// How to write the results, and where.
#[derive(clap::Args)]
pub struct Export {
    /// As CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,

    /// As JSON
    #[arg(long)]
    pub json: bool,

    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref()
    }
}
