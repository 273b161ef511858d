//! `nimatron solve --batch`: a file of positions in, and an answer for each out.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use nimatron_client::Error;
use nimatron_engine::Budget;
use nimatron_protocol::{ErrorCode, Refusal, printable};
use nimatron_sheets::{Cases, Entry, Positions};

use super::answers::{Answer, Answers};
use crate::chosen_game::ChosenGame;
use crate::flags::Export;
use crate::input;

const COUNTS_ADVICE: &str = "Each line was solved as a position. If the file gives a number of \
    cases, and a count before each case's heaps, add --counts.";

/// Solves each position of a file, or of standard input if the path is `-`.
pub fn run(
    path: &Path,
    has_counts: bool,
    chosen: &ChosenGame,
    export: &Export,
) -> Result<ExitCode> {
    let mut positions = Positions::new(input::open(path)?);
    if export.file().is_some_and(|output| is_same_file(path, output)) {
        bail!(Error::Setup("--output would overwrite the file of positions".into()));
    }
    let mut batch = Batch {
        chosen,
        answers: Answers::open(export)?,
        is_conversation: path == "-" || !path.is_file(),
        has_failed: false,
    };

    // Without --counts, the cases are followed only to see whether that flag is missing.
    let mut cases = Cases::default();
    while let Some(entry) = positions.next() {
        let entry = entry.map_err(|error| input::unreadable(path, &error))?;
        let completed = cases.read(&entry);
        let fault = if positions.is_json() { ErrorCode::BadJson } else { ErrorCode::BadPosition };
        let to_answer = if has_counts { completed } else { vec![entry] };
        for entry in to_answer {
            batch.answer(entry, fault)?;
        }
        if has_counts && cases.has_failed() {
            break;
        }
    }
    if has_counts && let Some(early_end) = cases.check_end() {
        batch.answer(early_end, ErrorCode::BadPosition)?;
    }

    batch.answers.flush()?;
    if !has_counts && cases.are_complete() {
        eprintln!("{COUNTS_ADVICE}");
    }
    Ok(if batch.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

struct Batch<'a> {
    chosen: &'a ChosenGame,
    answers: Answers,
    /// Whoever writes the positions may be waiting for each answer before they write the next.
    is_conversation: bool,
    has_failed: bool,
}

impl Batch<'_> {
    /// Writes an entry's answer. A bad one gets an error, which keeps the output in step; `fault`
    /// is its code if it could not even be read.
    fn answer(&mut self, Entry { line, written }: Entry, fault: ErrorCode) -> Result<()> {
        let game = written
            .map_err(|why| Refusal::new(fault, why))
            .and_then(|written| Ok(written.game(&self.chosen.rules, &self.chosen.presets)?));
        let analysis = match &game {
            Ok(game) => game.analyse(&mut Budget::default()).map_err(Refusal::from),
            Err(refusal) => Err(refusal.clone()),
        };
        if let Err(refusal) = &analysis {
            self.has_failed = true;
            eprintln!("line {line}: {}", printable(&refusal.message));
        }

        let position = game.as_ref().ok().map(|game| game.position());
        self.answers.write(&Answer { line, position, analysis })?;
        if self.is_conversation {
            self.answers.flush()?;
        }
        Ok(())
    }
}
