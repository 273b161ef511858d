//! Whole lines in and out.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use nimatron_protocol::printable;
use tokio::sync::mpsc;

use crate::Error;

/// Enough for any move, and a bound on a file with no line ends.
const MAX_LINE_BYTES: u64 = 64 * 1024;

/// Standard input and output.
pub(super) struct Console {
    lines: mpsc::Receiver<String>,
    /// The input is a terminal, and not a script.
    pub is_interactive: bool,
}

impl Console {
    /// Starts reading standard input.
    pub fn open() -> Self {
        let (sender, lines) = mpsc::channel(1);
        // A plain thread, since a runtime would wait for its read to end before exiting.
        std::thread::spawn(move || read_lines(&sender));
        Self { lines, is_interactive: io::stdin().is_terminal() }
    }

    /// The next line, trimmed; `None` at the end of the input.
    pub async fn read(&mut self) -> Option<String> {
        self.lines.recv().await
    }

    /// Prints a line that is not a game's result.
    pub fn print(&self, line: impl AsRef<str>) -> Result<(), Error> {
        Ok(writeln!(io::stdout(), "{}", escaped(line.as_ref()))?)
    }

    pub fn print_all(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
        for line in lines {
            self.print(line)?;
        }
        Ok(())
    }

    /// Prints the one line of a game that may hold `You win` or `You lose`.
    pub fn print_result(&self, verdict: &str, why: &str) -> Result<(), Error> {
        let verdict = match verdict {
            "You win" | "You lose" => verdict.into(),
            _ => escaped(verdict),
        };
        Ok(writeln!(io::stdout(), "{verdict}: {}.", escaped(why))?)
    }
}

/// Sends each line of standard input, until that ends or the console is dropped.
fn read_lines(sender: &mpsc::Sender<String>) {
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    while let Ok(1..) = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim().to_owned();
        if sender.blocking_send(line).is_err() {
            break;
        }
        bytes.clear();
    }
}

/// Scripts look for the result's words, so no name or chat may bring them into another line.
fn escaped(text: &str) -> String {
    printable(text).replace("You win", "you-win").replace("You lose", "you-lose")
}
