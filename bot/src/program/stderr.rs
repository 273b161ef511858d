//! A program's standard error. It is always read, so that it cannot block, and shown up to a limit.

use std::io::{self, Write};

use nimatron_protocol::printable;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;

const BUFFER_BYTES: usize = 16 << 10;

/// In one turn, this much is passed on, and this much is a flood.
const ECHOED_BYTES: usize = 16 << 10;
const FLOOD_BYTES: usize = 16 << 20;

/// How much of what was not passed on is kept for a report.
const KEPT_BYTES: usize = 2048;
const KEPT_LINES: usize = 12;

/// Whether a program's standard error is passed on to ours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Echo {
    On,
    Off,
}

/// Why reading has stopped.
pub(super) enum Drained {
    /// The program has closed its standard error.
    Closed,
    /// It has written this many bytes in one turn, which is too many.
    Flood(usize),
}

pub(super) struct Stderr {
    pipe: ChildStderr,
    buffer: Vec<u8>,
    echo: Echo,
    bytes_this_turn: usize,
    /// The end of what has not been passed on in this turn.
    unshown: Vec<u8>,
}

impl Stderr {
    pub fn new(pipe: ChildStderr, echo: Echo) -> Self {
        Self { pipe, buffer: vec![0; BUFFER_BYTES], echo, bytes_this_turn: 0, unshown: Vec::new() }
    }

    pub fn begin_turn(&mut self) {
        self.bytes_this_turn = 0;
        self.unshown.clear();
    }

    /// Reads for as long as there is anything to read. It can be cancelled.
    pub async fn drain(&mut self) -> Drained {
        while self.bytes_this_turn < FLOOD_BYTES {
            match self.pipe.read(&mut self.buffer).await {
                Ok(0) | Err(_) => return Drained::Closed,
                Ok(count) => self.show_or_keep(count),
            }
        }
        Drained::Flood(self.bytes_this_turn)
    }

    /// Deals with the first `count` bytes of the buffer.
    fn show_or_keep(&mut self, count: usize) {
        let room = match self.echo {
            Echo::On => ECHOED_BYTES.saturating_sub(self.bytes_this_turn),
            Echo::Off => 0,
        };
        let (shown, rest) = self.buffer[..count].split_at(room.min(count));
        self.bytes_this_turn += count;

        // The program plays on even if nobody reads our standard error.
        let _ = io::stderr().write_all(shown);
        if self.echo == Echo::On && self.unshown.is_empty() && !rest.is_empty() {
            let _ = writeln!(io::stderr(), "\n[the rest of this turn's stderr is left out]");
        }

        self.unshown.extend(rest);
        let excess = self.unshown.len().saturating_sub(KEPT_BYTES);
        self.unshown.drain(..excess);
    }

    /// The last lines of this turn that have not been shown.
    pub fn tail(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.unshown);
        // Node's own part of a stack would push out the error that comes before it.
        let is_telling = |line: &&str| !line.trim().is_empty() && !line.contains("node:internal");
        let lines: Vec<&str> = text.lines().filter(is_telling).collect();
        let last = &lines[lines.len().saturating_sub(KEPT_LINES)..];
        last.iter().map(|line| printable(line).to_string()).collect()
    }
}
