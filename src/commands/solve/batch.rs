//! `nimatron solve --batch`: a position a line in, and an analysis a line out.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use nimatron_engine::{Analysis, Budget};
use nimatron_protocol::{ErrorCode, Refusal, printable};
use nimatron_sheets::PositionReader;
use serde_json::json;

use crate::input;
use crate::setup::Setup;

/// Solves each line of a file, or of standard input if the path is `-`.
pub fn run(path: &Path, setup: &Setup) -> Result<ExitCode> {
    let mut batch =
        Batch { setup, reader: PositionReader::default(), line_number: 0, has_failed: false };
    for line in BufReader::new(input::open(path)?).lines() {
        let line = line.map_err(|error| input::unreadable(path, &error))?;
        // A carriage return alone also ends a line.
        for line in line.trim_end_matches('\r').split('\r') {
            batch.answer(line)?;
        }
    }
    Ok(if batch.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct Batch<'a> {
    setup: &'a Setup,
    reader: PositionReader,
    line_number: u64,
    has_failed: bool,
}

impl Batch<'_> {
    /// Prints a line's analysis. A bad line gets an error, which keeps the output in step.
    fn answer(&mut self, line: &str) -> Result<()> {
        self.line_number += 1;
        let number = self.line_number;
        let answer = match self.solve(line) {
            Ok(None) => return Ok(()),
            Ok(Some(analysis)) => serde_json::to_string(&analysis)?,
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

    fn solve(&mut self, line: &str) -> Result<Option<Analysis>, Refusal> {
        let written = match self.reader.read(line) {
            Ok(Some(written)) => written,
            Ok(None) => return Ok(None),
            Err(why) if self.reader.is_json() => return Err(Refusal::new(ErrorCode::BadJson, why)),
            Err(why) => return Err(Refusal::new(ErrorCode::BadPosition, why)),
        };
        let game = written.game(&self.setup.rules, &self.setup.presets)?;
        Ok(Some(game.analyse(&mut Budget::default())?))
    }
}
