//! An entrant's share of the points, and how far chance could have moved it.

use nimatron_protocol::Standing;
use serde::Serialize;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;

/// A share of the points from 0 to 1, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The share that was won.
    pub share: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Score {
    pub(super) fn of(standing: &Standing) -> Self {
        Self::from_matches(standing.won, standing.drawn, standing.lost)
    }

    /// The two games of a match share a deal, so the sample is one of matches, each worth 1, ½
    /// or 0. As in the Agresti–Coull interval, some imagined wins and as many losses keep a short
    /// or one-sided run from looking certain.
    fn from_matches(won: u64, drawn: u64, lost: u64) -> Self {
        let [won, drawn, lost] = [won, drawn, lost].map(|count| count as f64);
        let share = (won + drawn / 2.0) / (won + drawn + lost).max(1.0);
        let (wins, count) = (won + Z * Z / 2.0, won + drawn + lost + Z * Z);
        let mean = (wins + drawn / 2.0) / count;
        let variance = (wins + drawn / 4.0) / count - mean * mean;
        let margin = Z * (variance / count).sqrt();
        Self { share, low: (mean - margin).max(0.0), high: (mean + margin).min(1.0) }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_interval_holds_the_true_share_about_19_times_in_20() {
        let mut rng = StdRng::seed_from_u64(1);
        for (win, draw) in [(0.5, 0.0), (0.3, 0.6), (0.9, 0.1), (0.1, 0.3)] {
            let mut holds = || {
                let mut counts = [0; 3];
                for _ in 0..100 {
                    let luck: f64 = rng.random();
                    counts[usize::from(luck >= win) + usize::from(luck >= win + draw)] += 1;
                }
                let score = Score::from_matches(counts[0], counts[1], counts[2]);
                (score.low..=score.high).contains(&(win + draw / 2.0))
            };
            let held = (0..1000).filter(|_| holds()).count();
            assert!((930..=995).contains(&held), "{held} for {win} and {draw}");
        }
    }

    #[test]
    fn one_match_proves_little() {
        let score = Score::from_matches(0, 1, 0);
        assert!(score.share == 0.5 && score.low < 0.15 && score.high > 0.85, "{score:?}");
    }
}
