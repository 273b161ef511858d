//! `nimatron solve --batch`: a position a line in, and an analysis a line out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use encoding_rs_io::DecodeReaderBytes;
use nimatron_client::GameChoice;
use nimatron_engine::{Analysis, Budget, Game, Position, Preset};
use nimatron_protocol::{ErrorCode, Refusal, printable};
use serde_json::{Value, json};

/// A file of positions with their answers can be solved again.
const ANSWER_FIELDS: [&str; 4] = ["mover_wins", "grundy", "winning_moves", "more"];

/// A bad line gets an error in its place, so that the output stays in step with the input.
pub fn run(path: &Path, choice: &GameChoice, presets: &[Preset]) -> Result<ExitCode> {
    let unreadable = |error| anyhow!("cannot read {} ({error})", path.display());
    let input: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let (mut out, mut number, mut status) = (io::stdout().lock(), 0, ExitCode::SUCCESS);
    let mut is_json = false;
    for bytes in BufReader::new(DecodeReaderBytes::new(input)).split(b'\n') {
        let bytes = bytes.map_err(unreadable)?;
        for line in String::from_utf8_lossy(&bytes).trim_end_matches('\r').split('\r') {
            number += 1;
            // A byte-order mark turns up inside files that were joined, and Ctrl-Z ends some.
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}".contains(c));
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            // Inside JSON that is spread over lines, a bare number must not be taken for a heap.
            is_json |= line.contains('{');
            if line == "[" || line.starts_with("[{") {
                bail!(
                    "line {number} starts a JSON array; write one position a line, as `jq -c '.[]'` does"
                );
            }
            match solve(line, is_json, choice, presets) {
                Ok(analysis) => writeln!(out, "{}", serde_json::to_string(&analysis)?)?,
                Err(Refusal { code, message, .. }) => {
                    eprintln!("line {number}: {}", printable(&message));
                    writeln!(
                        out,
                        "{}",
                        json!({"type": "error", "line": number, "code": code, "message": message})
                    )?;
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    Ok(status)
}

fn solve(
    line: &str,
    is_json: bool,
    choice: &GameChoice,
    presets: &[Preset],
) -> Result<Analysis, Refusal> {
    let game = if is_json {
        let mut value: Value = serde_json::from_str(line).map_err(|why| {
            let why = why.to_string().replace("at line 1 column", "at column");
            Refusal::new(ErrorCode::BadJson, format!("That is not one JSON object ({why})."))
        })?;
        if let Some(fields) = value.as_object_mut() {
            fields.retain(|name, _| !ANSWER_FIELDS.contains(&name.as_str()));
        }
        Game::new(Position::read(&value)?)?
    } else {
        let mut choice = choice.clone();
        let game = line.parse().and_then(|heaps| {
            choice.heaps = Some(heaps);
            super::game(&choice, presets)
        });
        game.map_err(|why| Refusal::new(ErrorCode::BadPosition, why))?
    };
    Ok(game.analyse(&mut Budget::default())?)
}
