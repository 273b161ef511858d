//! Any program as a player: a JSON line in for each turn, and a move out.

mod build;
mod fault;
mod group;
mod idle;
mod problem;
mod process;
mod stderr;
mod stdout;
mod turn;
mod workspace;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use nimatron_engine::{Game, MAX_NUMBER, Move};
use tokio::sync::Semaphore;

pub(crate) use build::build;
pub use fault::{Failure, Fault};
pub(crate) use idle::IdleProcesses;
pub use problem::Problem;
pub(crate) use process::Process;
pub(crate) use turn::Turn;
pub(crate) use workspace::{Scratch, Workspace};

use crate::Shell;
use stderr::Echo;

/// This is short enough for a player's name, with a suffix.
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
    /// If it was handed in: where and how it runs.
    pub(crate) handed_in: Option<Arc<HandedIn>>,
}

/// What a handed-in program has beside its command.
#[derive(Debug)]
pub(crate) struct HandedIn {
    pub workspace: Workspace,
    /// The command as its author would type it.
    pub shown_command: Vec<String>,
    /// Each move takes a permit, so that a crowd of programs cannot make one of them late.
    pub cores: Arc<Semaphore>,
}

// A panic leaves a semaphore whole. This keeps `Program` as safe to unwind as it was released.
impl std::panic::RefUnwindSafe for HandedIn {}

/// A program's legal move, with the copy of the program that gave it and can be asked again.
pub(crate) struct Reply {
    pub played: Move,
    pub process: Process,
}

impl Program {
    /// The usual value of [`Program::timeout`].
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// A command with ten seconds for each move.
    pub fn new(command: Vec<String>) -> Self {
        Self { command, timeout: Self::TIMEOUT, echoes: false, handed_in: None }
    }

    /// A name to play under: `mybot` for `python3 -u bots/mybot.py`.
    pub fn name(&self) -> String {
        let mut words = self.command.iter().map(Path::new);
        let executable = words.next();
        let script = words.find(|word| word.is_file());
        let stem = script.or(executable).and_then(Path::file_stem).unwrap_or_default();

        let name: String = stem
            .to_string_lossy()
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || "-_".contains(c))
            .take(NAME_CHARS)
            .collect();
        let is_readable = name.contains(|c: char| c.is_ascii_alphanumeric());
        // The server keeps "Computer" for its own players.
        let is_reserved = name.to_lowercase().starts_with("computer");
        if is_readable && !is_reserved { name } else { "program".into() }
    }

    /// The command as a shell would take it.
    pub fn quoted(&self) -> String {
        let command = self.handed_in.as_ref().map_or(&self.command, |own| &own.shown_command);
        Shell::NATIVE.join(command)
    }

    pub(crate) fn timeout_ms(&self) -> u64 {
        self.timeout.as_millis().min(MAX_NUMBER.into()) as u64
    }

    /// Starts a first copy, so that a wrong command is found before any game depends on it.
    pub(crate) fn start_first(&self) -> io::Result<Process> {
        self.start().map_err(|fault| io::Error::other(format!("`{}` {fault}", self.quoted())))
    }

    /// Gets a legal move from `running`, or from a new copy.
    pub(crate) async fn choose(
        &self,
        mut running: Option<Process>,
        game: &Game,
        turn: &Turn,
    ) -> Result<Reply, Failure> {
        let _core = match &self.handed_in {
            Some(handed_in) => handed_in.cores.acquire().await.ok(),
            None => None,
        };

        let line = turn.line(game);
        let limit = Duration::from_millis(turn.time_left_ms);
        loop {
            let mut process = match running.take() {
                Some(process) => process,
                None => self.start().map_err(|fault| Failure::new(fault, game.position()))?,
            };

            let answer = process.ask(&line, limit).await;
            match answer.and_then(|answer| turn::read_move(answer, game)) {
                Ok(played) => return Ok(Reply { played, process }),
                // A program may answer one turn and end; it is then run again for the next.
                Err(Fault::Ended(status)) if status.success() && process.has_answered() => {}
                Err(fault) => {
                    let stderr = self.stderr_tail(&process);
                    drop(process);
                    let fault = self.diagnose(fault, &line).await;
                    return Err(Failure { fault, position: game.position().clone(), stderr });
                }
            }
        }
    }

    /// The last lines on a copy's standard error, with paths as the program's author knows them.
    fn stderr_tail(&self, process: &Process) -> Vec<String> {
        let lines = process.stderr_tail();
        let Some(handed_in) = &self.handed_in else { return lines };
        lines.iter().map(|line| handed_in.workspace.shorten(line)).collect()
    }

    /// The true cause of what has looked like this fault.
    async fn diagnose(&self, fault: Fault, line: &str) -> Fault {
        match (fault, &self.handed_in) {
            (Fault::Ended(status), Some(handed_in)) => handed_in.workspace.fault_of(status),
            // A slow answer may have come just as the input was closed. If so, a copy whose input
            // is closed from the start is late too.
            (Fault::Unflushed(limit), _) => {
                let Ok(copy) = self.start() else { return Fault::Unflushed(limit) };
                let is_prompt = copy.answers_closed_input(line, limit).await;
                if is_prompt { Fault::Unflushed(limit) } else { Fault::Slow(limit) }
            }
            (fault, _) => fault,
        }
    }

    fn start(&self) -> Result<Process, Fault> {
        let echo = if self.echoes { Echo::On } else { Echo::Off };
        let command = match &self.handed_in {
            Some(handed_in) => handed_in.workspace.command(&self.command),
            None => workspace::plain_command(&self.command),
        };
        Process::start(command, echo).map_err(|error| Fault::Start(error.to_string()))
    }
}
