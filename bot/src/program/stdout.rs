//! A program's standard output, read a line at a time.

use futures::FutureExt;
use nimatron_protocol::MAX_REQUEST_BYTES;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::ChildStdout;

use super::Fault;

pub(super) struct Stdout {
    pipe: BufReader<ChildStdout>,
    /// What has been read of the next line.
    line: Vec<u8>,
    /// The next line, if [`Stdout::look_ahead`] has found it.
    ahead: Option<NextLine>,
}

/// A line that is not blank, or `None` at the end.
type NextLine = Result<Option<String>, Fault>;

impl Stdout {
    pub fn new(pipe: ChildStdout) -> Self {
        Self { pipe: BufReader::new(pipe), line: Vec::new(), ahead: None }
    }

    /// Begins to read the next line. On Windows, a line is not seen to have come unless a read was
    /// waiting for it.
    pub fn look_ahead(&mut self) {
        self.ahead = self.next_line().now_or_never();
    }

    /// Takes as much of the next line as has come, or gives `None` if nothing has.
    pub fn take_without_waiting(&mut self) -> Option<NextLine> {
        let whole = self.next_line().now_or_never();
        whole.or_else(|| self.take_text().map(|begun| Ok(Some(begun))))
    }

    /// Waits for the next line. It can be cancelled.
    pub async fn next_line(&mut self) -> NextLine {
        if let Some(line) = self.ahead.take() {
            return line;
        }
        loop {
            let room = (MAX_REQUEST_BYTES + 1).saturating_sub(self.line.len()) as u64;
            let read = (&mut self.pipe).take(room).read_until(b'\n', &mut self.line).await;
            if self.line.len() > MAX_REQUEST_BYTES {
                return Err(Fault::Endless(MAX_REQUEST_BYTES));
            }

            let has_ended = matches!(read, Ok(0) | Err(_));
            let line = self.take_text();
            if line.is_some() || has_ended {
                return Ok(line);
            }
        }
    }

    /// Takes what has been read of a line, unless that is blank.
    pub fn take_text(&mut self) -> Option<String> {
        let bytes = std::mem::take(&mut self.line);
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        (!text.is_empty()).then(|| text.to_owned())
    }
}
