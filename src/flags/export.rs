//! The flags of each command whose results can go to a spreadsheet.

use std::path::{Path, PathBuf};

/// How to write the results, and where.
#[derive(clap::Args)]
pub struct Export {
    /// As CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// As JSON
    #[arg(long)]
    json: bool,

    /// Write to this file, and not to standard output; .csv or .json implies that format
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The form of a command's results.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Csv,
    Json,
}

impl Export {
    pub fn form(&self) -> Form {
        let ends_in = |wanted| {
            let extension = self.file().and_then(Path::extension);
            extension.is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
        };
        if self.csv || (!self.json && ends_in("csv")) {
            Form::Csv
        } else if self.json || ends_in("json") {
            Form::Json
        } else {
            Form::Text
        }
    }

    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref()
    }
}
