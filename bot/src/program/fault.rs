//! The ways in which a program can fail to move.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use nimatron_engine::{IllegalMove, Position};
use nimatron_protocol::printable;
use nimatron_sandbox::Breach;
use serde_json::{Value, json};

use super::problem::Problem;

const QUOTED_CHARS: usize = 120;

/// Why a program gave no move. It displays as a clause that follows "the program".
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It could not be run.
    #[error("cannot be started ({0}); check the command")]
    Start(String),
    /// It ended with a turn unanswered.
    #[error("{how} without answering ({0})", how = if .0.success() { "ended" } else { "crashed" })]
    Ended(ExitStatus),
    /// It went past one of the sandbox's limits.
    #[error("was stopped, because it {0}")]
    Stopped(Breach),
    /// It runs on, but can no longer answer.
    #[error("closed its standard output without answering")]
    Closed,
    /// It used up its time.
    #[error("gave no answer in {0:.1?}: it hangs or is too slow")]
    Silent(Duration),
    /// It answered after its time.
    #[error("is too slow: it answered, but took over the {0:.1?} that a move may take")]
    Slow(Duration),
    /// It used up its time, but had an answer when it was told to end.
    #[error(
        "gave no answer in {0:.1?}, then one as its input was closed: it must read a line at a \
         time, and flush its output after each move (in Python, print(..., flush=True))"
    )]
    Unflushed(Duration),
    /// It used up its time in the middle of a line.
    #[error("wrote {} and no newline; end each move with one", quoted(.0))]
    Unfinished(String),
    /// It wrote a line that no move is as long as.
    #[error("wrote a line of over {0} bytes, which is too long for a move")]
    Endless(usize),
    /// It wrote to standard error without measure.
    #[error("flooded its standard error with {0} bytes in one turn")]
    Flood(usize),
    /// It wrote more than one line for a turn.
    #[error(
        "wrote {} after its last move; write one line a turn, and notes to standard error",
        quoted(.0)
    )]
    Unasked(String),
    /// Its answer is not JSON.
    #[error(
        "answered {}, which is not JSON; write a move such as {{\"heap\":0,\"take\":1}}, and notes \
         to standard error",
        quoted(.0)
    )]
    Nonsense(String),
    /// Its answer is JSON, but no legal move.
    #[error(
        "answered {}, an illegal move: {}",
        quoted(&.0.to_string()),
        printable(.1.to_string().trim_end_matches('.'))
    )]
    Illegal(Value, IllegalMove),
}

impl Fault {
    /// This fault of a subject such as `The build`, with what that wrote.
    pub(crate) fn problem(&self, subject: &str, output: Vec<String>) -> Problem {
        let is_unstarted = matches!(self, Self::Start(_));
        Problem { is_unstarted, ..Problem::new(format!("{subject} {self}."), output) }
    }

    /// Whether finding this out took the whole time allowed for a move.
    pub(crate) fn is_timeout(&self) -> bool {
        matches!(self, Self::Silent(_) | Self::Slow(_) | Self::Unflushed(_) | Self::Unfinished(_))
    }
}

/// The start of a program's output, made safe to print.
fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(QUOTED_CHARS).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(&shown))
}

/// A turn that a program failed. It displays on several lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The cause.
    pub(crate) fault: Fault,
    /// The position that it was given.
    pub(crate) position: Position,
    /// The last lines on its standard error that have not been shown.
    pub(crate) stderr: Vec<String>,
}

impl Failure {
    pub(crate) fn new(fault: Fault, position: &Position) -> Self {
        Self { fault, position: position.clone(), stderr: Vec::new() }
    }

    /// The same without its position.
    pub(crate) fn problem(&self) -> Problem {
        self.fault.problem("The program", self.stderr.clone())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the program {}\n  position: {}", self.fault, json!(self.position))?;
        for line in &self.stderr {
            write!(f, "\n  stderr: {line}")?;
        }
        Ok(())
    }
}
