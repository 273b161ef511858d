//! The answers of a batch, as lines of JSON or as rows of CSV.

use std::io::Write;

use anyhow::Result;
use nimatron_engine::{Analysis, Position};
use nimatron_protocol::Refusal;
use nimatron_sheets::CsvWriter;
use serde_json::json;

use crate::flags::{Export, Form};
use crate::output;

/// What a cell says in place of a number or a verdict that could not be worked out.
pub const UNKNOWN: &str = "unknown";

const COLUMNS: [&str; 9] = [
    "line",
    "variant",
    "heaps",
    "ending",
    "mover_wins",
    "grundy",
    "winning_moves",
    "error",
    "position",
];

/// What came of one position in a file.
pub struct Answer<'a> {
    pub line: usize,
    /// There is none if the line could not be read.
    pub position: Option<&'a Position>,
    pub analysis: Result<Analysis, Refusal>,
}

pub enum Answers {
    Json(Box<dyn Write>),
    Csv(Box<CsvWriter<Box<dyn Write>>>),
}

impl Answers {
    pub fn open(export: &Export) -> Result<Self> {
        if export.form() != Form::Csv {
            return Ok(Self::Json(output::open(export.file())?));
        }
        let mut table = CsvWriter::new(output::open_csv(export.file())?);
        table.write_row(COLUMNS)?;
        Ok(Self::Csv(Box::new(table)))
    }

    pub fn write(&mut self, answer: &Answer) -> Result<()> {
        match self {
            Self::Json(out) => writeln!(out, "{}", answer.json()?)?,
            Self::Csv(table) => table.write_row(answer.row())?,
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        match self {
            Self::Json(out) => out.flush()?,
            Self::Csv(table) => table.flush()?,
        }
        Ok(())
    }
}

/// An answer in JSON: where it is from, and then the fields of its analysis or its error.
#[derive(serde::Serialize)]
struct Located<'a, T> {
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a Position>,
    #[serde(flatten)]
    outcome: T,
}

impl Answer<'_> {
    fn json(&self) -> serde_json::Result<String> {
        let Self { line, position, .. } = *self;
        match &self.analysis {
            Ok(analysis) => serde_json::to_string(&Located { line, position, outcome: analysis }),
            Err(Refusal { code, message, .. }) => {
                let outcome = json!({"type": "error", "code": code, "message": message});
                serde_json::to_string(&Located { line, position, outcome })
            }
        }
    }

    /// Its cells, in the order of [`COLUMNS`].
    fn row(&self) -> [String; 9] {
        let [variant, heaps, ending, position] =
            self.position.map(position_cells).unwrap_or_default();
        let analysis = self.analysis.as_ref();
        let [mover_wins, grundy, moves] = analysis.map(analysis_cells).unwrap_or_default();
        let error = analysis.err().map(|refusal| refusal.message.clone()).unwrap_or_default();
        [self.line.to_string(), variant, heaps, ending, mover_wins, grundy, moves, error, position]
    }
}

/// The sizes have spaces between them, since a spreadsheet would take `3-4-5` for a date.
fn position_cells(position: &Position) -> [String; 4] {
    let sizes: Vec<String> = position.board.heaps().iter().map(u64::to_string).collect();
    let whole = json!(position);
    let ending = whole["ending"].as_str().unwrap_or_default();
    [position.board.variant().into(), sizes.join(" "), ending.into(), whole.to_string()]
}

fn analysis_cells(analysis: &Analysis) -> [String; 3] {
    let grundy = match analysis.grundy {
        Some(value) => value.to_string(),
        None if analysis.grundy_unknown => UNKNOWN.into(),
        None => String::new(),
    };
    let mut moves: Vec<String> = analysis.winning_moves.iter().map(ToString::to_string).collect();
    if analysis.more {
        moves.push("and there may be more".into());
    }
    [analysis.mover_wins.to_string(), grundy, moves.join("; ")]
}
