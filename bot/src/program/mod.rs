//! Any program as a player: a JSON line in for each turn, and a move out.

mod fault;
mod notes;
mod process;

use std::path::Path;
use std::time::Duration;

use nimatron_engine::{Game, Move, MoveRange, Position};
use serde::Serialize;
use serde_json::Value;

pub use fault::{Failure, Fault};
pub(crate) use process::Process;

/// Short enough for a player's name, with a suffix.
const NAME_CHARS: usize = 24;

/// A command that chooses moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The program and its arguments. No shell reads them.
    pub command: Vec<String>,
    /// The longest that it may take over a move, its start included.
    pub timeout: Duration,
    /// Passes its standard error on to ours. Otherwise that is shown only after a failure.
    pub echoes: bool,
}

/// What a program is told about a turn, beside the position and its legal moves.
#[derive(Serialize)]
pub(crate) struct Turn {
    pub players: usize,
    pub time_left_ms: u64,
    pub game: String,
    pub ply: u64,
    pub seat: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks_ms: Option<Vec<u64>>,
}

impl Turn {
    fn line(&self, game: &Game) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            position: &'a Position,
            #[serde(flatten)]
            turn: &'a Turn,
            legal: Vec<MoveRange>,
        }
        let line = Line { position: game.position(), turn: self, legal: game.legal() };
        serde_json::to_string(&line).expect("a turn is plain data") + "\n"
    }
}

impl Program {
    /// A command with ten seconds for each move.
    pub fn new(command: Vec<String>) -> Self {
        Self { command, timeout: Duration::from_secs(10), echoes: false }
    }

    /// A name to play under: `mybot` for `python3 -u bots/mybot.py`.
    pub fn name(&self) -> String {
        let paths = || self.command.iter().map(Path::new);
        let named = paths().skip(1).find(|path| path.is_file()).or_else(|| paths().next());
        let stem = named.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let plain = stem.chars().filter(|&c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let name: String = plain.take(NAME_CHARS).collect();
        // The server keeps "Computer" for its own players.
        let is_usable = name.contains(|c: char| c.is_ascii_alphanumeric())
            && !name.to_lowercase().starts_with("computer");
        if is_usable { name } else { "program".into() }
    }

    /// The command as a shell would take it.
    pub fn quoted(&self) -> String {
        let words = self.command.iter().map(String::as_str);
        shlex::try_join(words).unwrap_or_else(|_| self.command.join(" "))
    }

    pub(crate) fn timeout_ms(&self) -> u64 {
        self.timeout.as_millis().min(nimatron_engine::MAX_NUMBER.into()) as u64
    }

    pub(crate) fn start(&self) -> Result<Process, Fault> {
        Process::start(&self.command, self.echoes).map_err(Fault::Start)
    }

    /// Starts a first copy, so that a wrong command is found before any game depends on it.
    pub(crate) fn try_out(&self) -> Result<Process, std::io::Error> {
        let refuse = |fault| std::io::Error::other(format!("`{}` {fault}", self.quoted()));
        self.start().map_err(refuse)
    }

    /// Gets a legal move from `running`, or from a new copy, and hands back the copy that gave it.
    pub(crate) async fn choose(
        &self,
        mut running: Option<Process>,
        game: &Game,
        turn: &Turn,
    ) -> Result<(Move, Process), Failure> {
        let (line, limit) = (turn.line(game), Duration::from_millis(turn.time_left_ms));
        let failure = |fault| Failure::new(fault, game.position());
        loop {
            let mut process = running.take().map_or_else(|| self.start(), Ok).map_err(failure)?;
            match process.ask(&line, limit).await.and_then(|answer| read_move(answer, game)) {
                Ok(played) => return Ok((played, process)),
                // A program may answer one turn and end; it is then run again for the next.
                Err(Fault::Ended(status)) if status.success() && process.has_answered() => {}
                Err(fault) => {
                    return Err(Failure { last_words: process.last_words(), ..failure(fault) });
                }
            }
        }
    }
}

fn read_move(answer: String, game: &Game) -> Result<Move, Fault> {
    let value: Value = serde_json::from_str(&answer).map_err(|_| Fault::Nonsense(answer))?;
    let played = Move::read(&value).and_then(|played| game.check(&played).map(|()| played));
    played.map_err(|why| Fault::Illegal(value, why))
}

/// The copies of a program that are between games.
#[derive(Default)]
pub(crate) struct Idle(Vec<Process>);

impl Idle {
    pub fn take(&mut self) -> Option<Process> {
        std::iter::from_fn(|| self.0.pop()).find_map(|mut copy| copy.is_fit().then_some(copy))
    }

    pub fn keep(&mut self, process: Option<Process>) {
        self.0.extend(process);
    }

    /// Lets each see the end of its input, and save whatever it has learnt.
    pub async fn dismiss(mut self) {
        futures::future::join_all(self.0.iter_mut().map(Process::finish)).await;
    }
}
