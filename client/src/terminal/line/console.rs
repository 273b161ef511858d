//! Whole lines in and out.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use nimatron_protocol::printable;
use tokio::sync::mpsc;

/// Enough for any move, and a bound on a file with no line ends.
const LONGEST_LINE: u64 = 64 * 1024;

/// Standard input and output.
pub(super) struct Console {
    lines: mpsc::Receiver<String>,
    /// A person can type at any time. A script's lines are read only when they are asked for.
    pub interactive: bool,
}

impl Console {
    /// Starts reading standard input.
    pub fn open() -> Self {
        let (sender, lines) = mpsc::channel(1);
        // A plain thread, since a runtime would wait for its read to end before exiting.
        std::thread::spawn(move || {
            let (mut input, mut line) = (io::stdin().lock(), Vec::new());
            while matches!(input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..))
            {
                let text =
                    String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
                if sender.blocking_send(text).is_err() {
                    break;
                }
                line.clear();
            }
        });
        Self { lines, interactive: io::stdin().is_terminal() }
    }

    /// The next line, trimmed; `None` at the end of the input.
    pub async fn read(&mut self) -> Option<String> {
        self.lines.recv().await
    }

    /// Prints a line that is not a game's result.
    pub fn say(&self, line: impl AsRef<str>) -> io::Result<()> {
        writeln!(io::stdout(), "{}", defused(line.as_ref()))
    }

    pub fn say_all(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| self.say(line))
    }

    /// Prints the one line of a game that may hold `You win` or `You lose`.
    pub fn announce(&self, verdict: &str, why: &str) -> io::Result<()> {
        let verdict = if matches!(verdict, "You win" | "You lose") {
            verdict.into()
        } else {
            defused(verdict)
        };
        writeln!(io::stdout(), "{verdict}: {}.", defused(why))
    }
}

/// Scripts look for the result's words, so no name or chat may bring them into another line.
fn defused(text: &str) -> String {
    printable(text).replace("You win", "you-win").replace("You lose", "you-lose")
}
