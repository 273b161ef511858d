//! One running copy of a program.

use std::future::pending;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use futures::FutureExt;
use tokio::io::AsyncWriteExt;
use tokio::process::ChildStdin;
use tokio::time::timeout;

use super::Fault;
use super::group::ProcessGroup;
use super::stderr::{Drained, Echo, Stderr};
use super::stdout::Stdout;

/// How long a program has to end by itself, once its input or output is closed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// How long past its time a program is given to show that it is only slow.
const OVERTIME: Duration = Duration::from_millis(500);

/// A running program that answers a line with a line. Dropping it kills all that it has started.
pub(crate) struct Process {
    group: ProcessGroup,
    /// Its input, until we close that.
    stdin: Option<ChildStdin>,
    stdout: Stdout,
    stderr: Stderr,
    has_answered: bool,
}

impl Process {
    pub(super) fn start(command: Command, echo: Echo) -> io::Result<Self> {
        let (group, pipes) = ProcessGroup::spawn(command)?;
        Ok(Self {
            group,
            stdin: Some(pipes.stdin),
            stdout: Stdout::new(pipes.stdout),
            stderr: Stderr::new(pipes.stderr, echo),
            has_answered: false,
        })
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Whether it can take on another game: it still runs, and has written nothing since its move.
    pub(super) fn is_reusable(&mut self) -> bool {
        !self.has_answered || self.stdout.take_without_waiting().is_none()
    }

    /// The last lines on its standard error that have not been shown.
    pub(super) fn stderr_tail(&self) -> Vec<String> {
        self.stderr.tail()
    }

    /// Writes a line and reads one. After a fault the process is of no more use.
    pub(super) async fn ask(&mut self, line: &str, limit: Duration) -> Result<String, Fault> {
        if self.has_answered
            && let Some(Ok(Some(extra))) = self.stdout.take_without_waiting()
        {
            return Err(Fault::Unasked(extra));
        }

        self.stderr.begin_turn();
        let answer = match timeout(limit, self.exchange(line)).await {
            Ok(Ok(Some(answer))) => Ok(answer),
            Ok(Ok(None)) => Err(self.explain_closed_output().await),
            Ok(Err(fault)) => Err(fault),
            Err(_) => Err(self.explain_silence(limit).await),
        };
        // Whatever is on its standard error by now belongs to this turn.
        self.stderr.drain().now_or_never();
        self.stdout.look_ahead();

        self.has_answered |= answer.is_ok();
        answer
    }

    /// Whether a line, and then the end of its input, bring an answer in time.
    pub(super) async fn answers_closed_input(mut self, line: &str, limit: Duration) -> bool {
        let answer = async {
            write(&mut self.stdin, line).await;
            self.stdin = None;
            self.exchange("").await
        };
        matches!(timeout(limit, answer).await, Ok(Ok(Some(_))))
    }

    /// Writes a line, and reads the next one or the end of the output.
    async fn exchange(&mut self, line: &str) -> Result<Option<String>, Fault> {
        let write_and_read = async {
            write(&mut self.stdin, line).await;
            self.stdout.next_line().await
        };
        // Something that it started could hold the pipe open after its own end.
        let kill_leftovers = async {
            self.group.wait().await;
            pending().await
        };
        tokio::select! {
            answer = write_and_read => answer,
            Drained::Flood(bytes) = self.stderr.drain() => Err(Fault::Flood(bytes)),
            never = kill_leftovers => never,
        }
    }

    async fn explain_closed_output(&mut self) -> Fault {
        match self.finish().await {
            Some(status) => Fault::Ended(status),
            None => Fault::Closed,
        }
    }

    async fn explain_silence(&mut self, limit: Duration) -> Fault {
        if let Some(begun) = self.stdout.take_text() {
            return Fault::Unfinished(begun);
        }

        match timeout(OVERTIME, self.exchange("")).await {
            Ok(Ok(Some(_))) => return Fault::Slow(limit),
            Ok(Err(fault)) => return fault,
            _ => {}
        }

        // An answer that is stuck in a buffer comes out when the program ends.
        self.stdin = None;
        match timeout(EXIT_TIMEOUT, self.exchange("")).await {
            Ok(Ok(Some(_))) => Fault::Unflushed(limit),
            Ok(Err(fault)) => fault,
            _ => Fault::Silent(limit),
        }
    }

    /// Closes its input, and gives it a moment to end. If it does, this is its exit status.
    pub async fn finish(&mut self) -> Option<ExitStatus> {
        self.stdin = None;

        let mut status = None;
        let exit = async { status = self.group.wait().await };
        // The status counts even if time runs out while its standard error is still open.
        let _ = timeout(EXIT_TIMEOUT, futures::future::join(exit, self.stderr.drain())).await;
        status
    }
}

async fn write(stdin: &mut Option<ChildStdin>, line: &str) {
    if let Some(stdin) = stdin {
        // If the program has ended, its output explains more than these errors would.
        let _ = stdin.write_all(line.as_bytes()).await;
        let _ = stdin.flush().await;
    }
}
