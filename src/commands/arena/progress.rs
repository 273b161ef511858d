//! What the arena prints while it runs.

use std::collections::HashMap;

use indicatif::ProgressBar;
use nimatron_bot::arena::Progress;
use nimatron_protocol::printable;

use crate::output::progress_bar;

/// A bar of the games played, with each entrant's first failures printed above it.
pub struct ProgressDisplay {
    bar: ProgressBar,
    /// Each entrant's failures past this many are only counted.
    shown_failures: u64,
    failures: HashMap<String, u64>,
}

impl ProgressDisplay {
    pub fn new(games: u64, shown_failures: u64) -> Self {
        Self { bar: progress_bar(games, "games"), shown_failures, failures: HashMap::new() }
    }

    pub fn show(&mut self, progress: Progress) {
        match progress {
            Progress::Played(games) => self.bar.set_position(games),
            Progress::Failed { name, failure } => self.show_failure(&printable(&name), &failure),
            Progress::SetAside { name, reason } => {
                self.bar.suspend(|| tell_of_set_aside(&name, &reason));
            }
            _ => {}
        }
    }

    fn show_failure(&mut self, name: &str, failure: &str) {
        let count = self.failures.entry(name.into()).or_default();
        *count += 1;

        if *count <= self.shown_failures {
            self.bar.suspend(|| eprintln!("{name} forfeits a game: {failure}"));
        } else if *count == self.shown_failures + 1 {
            self.bar
                .suspend(|| eprintln!("{name} forfeits again; from now on that is only counted"));
        }
    }
}

pub fn tell_of_set_aside(name: &str, reason: &str) {
    eprintln!("{} is set aside: {}", printable(name), printable(reason));
}
