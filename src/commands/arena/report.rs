//! What the arena prints, while it runs and at its end.

use std::collections::HashMap;

use indicatif::ProgressBar;
use nimatron_bot::arena::{Placing, Progress, Results};
use nimatron_client::{standings, words};

use crate::output::progress_bar;

/// Each entrant's failures past this many are only counted.
const SHOWN_FAILURES: u64 = 3;

/// A bar of the games played, with each entrant's first failures printed above it.
pub struct ProgressDisplay {
    bar: ProgressBar,
    failures: HashMap<String, u64>,
}

impl ProgressDisplay {
    pub fn new(games: u64) -> Self {
        Self { bar: progress_bar(games, "games"), failures: HashMap::new() }
    }

    pub fn show(&mut self, progress: Progress) {
        match progress {
            Progress::Played(games) => self.bar.set_position(games),
            Progress::Failed { name, failure } => self.show_failure(&name, &failure),
            _ => {}
        }
    }

    fn show_failure(&mut self, name: &str, failure: &str) {
        let count = self.failures.entry(name.into()).or_default();
        *count += 1;

        if *count <= SHOWN_FAILURES {
            self.bar.suspend(|| eprintln!("{name} forfeits a game: {failure}"));
        } else if *count == SHOWN_FAILURES + 1 {
            self.bar
                .suspend(|| eprintln!("{name} forfeits again; from now on that is only counted"));
        }
    }
}

/// The results as text: a heading, the scores and the cross table.
pub fn lines(results: &Results, variant: &str, seed: u64) -> Vec<String> {
    let games = words::counted(results.games, "game");
    let blocks = [
        vec![format!("{games} of {variant}, seed {seed}")],
        scores(results),
        vec!["Games won, by each row against each column:".into()],
        cross_table(results),
    ];
    blocks.join(&String::new())
}

fn scores(results: &Results) -> Vec<String> {
    let head = ["#", "Name", "Score", "95% interval", "Points", "Accuracy", "Forfeits", "Time"];
    let mut rows = vec![head.map(String::from).to_vec()];

    for Placing { standing, score, forfeits, .. } in &results.standings {
        rows.push(vec![
            standing.rank.to_string(),
            standing.name.clone(),
            format!("{:.1}%", score.share * 100.0),
            format!("{:.1} to {:.1}", score.low * 100.0, score.high * 100.0),
            standing.points.to_string(),
            standing.accuracy.to_string(),
            forfeits.to_string(),
            words::time(standing.time_ms),
        ]);
    }
    standings::aligned(rows)
}

fn cross_table(results: &Results) -> Vec<String> {
    let mut head = vec!["#".into(), String::new()];
    head.extend(results.standings.iter().map(|placing| placing.standing.name.clone()));
    let mut rows = vec![head];

    for (entrant, Placing { standing, .. }) in results.standings.iter().enumerate() {
        let mut row = vec![standing.rank.to_string(), standing.name.clone()];
        for (opponent, won) in standing.against.iter().enumerate() {
            row.push(if opponent == entrant { "-".into() } else { won.to_string() });
        }
        rows.push(row);
    }
    standings::aligned(rows)
}
