//! One running copy of a program, with whatever it has started. Dropping it kills them all.

use std::future::pending;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use futures::FutureExt;
use nimatron_protocol::MAX_REQUEST_BYTES;
use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::time::timeout;

use super::Fault;
use super::notes::Notes;

/// How long a program has to end by itself, once its input or output is closed.
const LAST_CALL: Duration = Duration::from_secs(1);

pub(crate) struct Process {
    family: Family,
    input: Option<ChildStdin>,
    output: Lines,
    notes: Notes,
    has_answered: bool,
}

impl Process {
    pub(super) fn start(command: &[String], echoes: bool) -> io::Result<Self> {
        let (name, args) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = CommandWrap::with_new(name, |command| {
            command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        command.wrap(KillOnDrop);
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessGroup::leader());
        // In case we are killed outright, and drop nothing.
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::tokio::PropagateThreadDeath::default());
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        let mut child = command.spawn()?;
        let (output, errors) = (child.stdout().take().zip(child.stderr().take()))
            .expect("both were asked for as pipes");
        Ok(Self {
            input: child.stdin().take(),
            output: Lines { pipe: BufReader::new(output), line: Vec::new() },
            notes: Notes::new(errors, echoes),
            family: Family { child, killed: false },
            has_answered: false,
        })
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Whether it can take on another game, with nothing left over from its last.
    pub(super) fn is_fit(&mut self) -> bool {
        !self.has_answered || self.output.next().now_or_never().is_none()
    }

    pub(super) fn last_words(&self) -> Vec<String> {
        self.notes.last_words()
    }

    /// Writes a line and reads one. After a fault the process is of no more use.
    pub(super) async fn ask(&mut self, line: &str, limit: Duration) -> Result<String, Fault> {
        if self.has_answered
            && let Some(Ok(Some(extra))) = self.output.next().now_or_never()
        {
            return Err(Fault::Unasked(extra));
        }
        self.notes.begin_turn();
        let answer = match timeout(limit, self.exchange(line)).await {
            Ok(Ok(Some(answer))) => Ok(answer),
            Ok(Ok(None)) => Err(self.finish().await.map_or(Fault::Closed, Fault::Ended)),
            Ok(Err(fault)) => Err(fault),
            Err(_) => Err(self.explain_silence(limit).await),
        };
        self.notes.read().now_or_never();
        self.has_answered |= answer.is_ok();
        answer
    }

    /// `None` if its output ends first.
    async fn exchange(&mut self, line: &str) -> Result<Option<String>, Fault> {
        let talk = async {
            if let Some(input) = &mut self.input {
                // If it has ended, its output tells more than this error would.
                drop(input.write_all(line.as_bytes()).await);
                drop(input.flush().await);
            }
            self.output.next().await
        };
        // Something that it started could hold the pipe open after its own end.
        let outlive = async {
            self.family.wait().await;
            pending().await
        };
        tokio::select! {
            answer = talk => answer,
            Some(bytes) = self.notes.read() => Err(Fault::Flood(bytes)),
            never = outlive => never,
        }
    }

    /// An answer that is stuck in a buffer comes out when the program ends.
    async fn explain_silence(&mut self, limit: Duration) -> Fault {
        if let Some(begun) = self.output.take() {
            return Fault::Unfinished(begun);
        }
        self.input = None;
        match timeout(LAST_CALL, self.exchange("")).await {
            Ok(Ok(Some(_))) => Fault::Unflushed(limit),
            Ok(Err(fault)) => fault,
            _ => Fault::Silent(limit),
        }
    }

    /// Closes its input, and gives it a moment to end.
    pub async fn finish(&mut self) -> Option<ExitStatus> {
        self.input = None;
        let mut status = None;
        let ending = async { status = self.family.wait().await };
        drop(timeout(LAST_CALL, futures::future::join(ending, self.notes.read())).await);
        status
    }
}

/// A process group, or on Windows a job.
struct Family {
    child: Box<dyn ChildWrapper>,
    killed: bool,
}

impl Family {
    /// Waits for the program itself, then kills what it leaves.
    async fn wait(&mut self) -> Option<ExitStatus> {
        let status = self.child.inner_mut().wait().await.ok();
        self.kill();
        status
    }

    /// Only once, since the number of an emptied group may be given to another.
    fn kill(&mut self) {
        if !std::mem::replace(&mut self.killed, true) {
            drop(self.child.start_kill());
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

struct Lines {
    pipe: BufReader<ChildStdout>,
    line: Vec<u8>,
}

impl Lines {
    /// The next line that is not blank; `None` at the end. It can be cancelled.
    async fn next(&mut self) -> Result<Option<String>, Fault> {
        loop {
            let room = (MAX_REQUEST_BYTES + 1).saturating_sub(self.line.len()) as u64;
            let read = (&mut self.pipe).take(room).read_until(b'\n', &mut self.line).await;
            if self.line.len() > MAX_REQUEST_BYTES {
                return Err(Fault::Endless(MAX_REQUEST_BYTES));
            }
            let line = self.take();
            if line.is_some() || read.unwrap_or(0) == 0 {
                return Ok(line);
            }
        }
    }

    /// What has been read, unless it is blank.
    fn take(&mut self) -> Option<String> {
        let bytes = std::mem::take(&mut self.line);
        let text = String::from_utf8_lossy(&bytes);
        Some(text.trim_start_matches('\u{feff}').trim().to_owned()).filter(|text| !text.is_empty())
    }
}
