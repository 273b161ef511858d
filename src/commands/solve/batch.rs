//! `nimatron solve --batch`: a position a line in, and an analysis a line out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use encoding_rs_io::DecodeReaderBytes;
use nimatron_engine::{Analysis, Budget, Game, Position};
use nimatron_protocol::{ErrorCode, Refusal, printable};
use serde_json::{Value, json};

use super::setup::Setup;

/// These fields are ignored, so that a file of positions with their answers can be solved again.
const ANSWER_FIELDS: [&str; 4] = ["mover_wins", "grundy", "winning_moves", "more"];

/// One turns up in the middle of files that were joined.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// Some programs end a file with it.
const CTRL_Z: char = '\u{1a}';

/// Solves each line of a file, or of standard input if the path is `-`.
pub fn run(path: &Path, setup: &Setup) -> Result<ExitCode> {
    let unreadable = |error| anyhow!("cannot read {} ({error})", path.display());
    let input: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };

    let mut batch = Batch { setup, line_number: 0, is_json: false, has_failed: false };
    for bytes in BufReader::new(DecodeReaderBytes::new(input)).split(b'\n') {
        let bytes = bytes.map_err(unreadable)?;
        let text = String::from_utf8_lossy(&bytes);
        // A carriage return alone also ends a line.
        for line in text.trim_end_matches('\r').split('\r') {
            batch.answer(line)?;
        }
    }
    Ok(if batch.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct Batch<'a> {
    setup: &'a Setup,
    line_number: u64,
    /// Whether any line so far was JSON. If that is spread over lines, a bare number is no heap.
    is_json: bool,
    has_failed: bool,
}

impl Batch<'_> {
    /// Prints a line's analysis. A bad line gets an error, which keeps the output in step.
    fn answer(&mut self, line: &str) -> Result<()> {
        self.line_number += 1;
        let number = self.line_number;

        let line =
            line.trim_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK || c == CTRL_Z);
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        if line == "[" || line.starts_with("[{") {
            bail!(
                "line {number} starts a JSON array; write one position a line, as `jq -c '.[]'` does"
            );
        }
        self.is_json |= line.contains('{');

        let answer = match self.solve(line) {
            Ok(analysis) => serde_json::to_string(&analysis)?,
            Err(Refusal { code, message, .. }) => {
                self.has_failed = true;
                eprintln!("line {number}: {}", printable(&message));
                json!({"type": "error", "line": number, "code": code, "message": message})
                    .to_string()
            }
        };
        writeln!(io::stdout(), "{answer}")?;
        Ok(())
    }

    fn solve(&self, line: &str) -> Result<Analysis, Refusal> {
        let game = if self.is_json { read_json(line)? } else { self.read_heaps(line)? };
        Ok(game.analyse(&mut Budget::default())?)
    }

    fn read_heaps(&self, line: &str) -> Result<Game, Refusal> {
        line.parse()
            .and_then(|heaps| self.setup.game_with_heaps(heaps))
            .map_err(|why| Refusal::new(ErrorCode::BadPosition, why))
    }
}

fn read_json(line: &str) -> Result<Game, Refusal> {
    let mut value: Value = serde_json::from_str(line).map_err(|why| {
        let why = why.to_string().replace("at line 1 column", "at column");
        Refusal::new(ErrorCode::BadJson, format!("That is not one JSON object ({why})."))
    })?;
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|name, _| !ANSWER_FIELDS.contains(&name.as_str()));
    }
    Ok(Game::new(Position::read(&value)?)?)
}
