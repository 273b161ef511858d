//! A program's standard error: always read, so that it cannot block, and shown within measure.

use std::io::{self, Write};

use nimatron_protocol::printable;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;

/// In one turn, this much is passed on, and this much is a flood.
const ECHOED_BYTES: usize = 16 << 10;
const FLOOD_BYTES: usize = 16 << 20;

/// How much of what was not passed on is kept for a report.
const KEPT_BYTES: usize = 2048;
const KEPT_LINES: usize = 12;

pub(super) struct Notes {
    pipe: ChildStderr,
    buffer: Vec<u8>,
    echoes: bool,
    this_turn: usize,
    unshown: Vec<u8>,
}

impl Notes {
    pub fn new(pipe: ChildStderr, echoes: bool) -> Self {
        Self { pipe, buffer: vec![0; 16 << 10], echoes, this_turn: 0, unshown: Vec::new() }
    }

    pub fn begin_turn(&mut self) {
        self.this_turn = 0;
        self.unshown.clear();
    }

    /// Reads to the end, or with `Some` to a flood of that many bytes. It can be cancelled.
    pub async fn read(&mut self) -> Option<usize> {
        while self.this_turn < FLOOD_BYTES {
            let count = self.pipe.read(&mut self.buffer).await.ok().filter(|&count| count > 0)?;
            let room = if self.echoes { ECHOED_BYTES.saturating_sub(self.this_turn) } else { 0 };
            let (shown, rest) = self.buffer[..count].split_at(room.min(count));
            drop(io::stderr().write_all(shown));
            if self.echoes && self.unshown.is_empty() && !rest.is_empty() {
                drop(writeln!(io::stderr(), "\n[the rest of this turn's stderr is left out]"));
            }
            self.unshown.extend(rest);
            self.unshown.drain(..self.unshown.len().saturating_sub(KEPT_BYTES));
            self.this_turn += count;
        }
        Some(self.this_turn)
    }

    pub fn last_words(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.unshown);
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = &lines[lines.len().saturating_sub(KEPT_LINES)..];
        last.iter().map(|line| printable(line).to_string()).collect()
    }
}
