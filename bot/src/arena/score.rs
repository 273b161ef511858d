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
        let matches = (won + drawn + lost) as f64;
        let wins = won as f64;
        let draws = drawn as f64;
        let share = (wins + draws / 2.0) / matches.max(1.0);

        let padded_wins = wins + Z * Z / 2.0;
        let padded_matches = matches + Z * Z;
        let mean = (padded_wins + draws / 2.0) / padded_matches;
        let variance = (padded_wins + draws / 4.0) / padded_matches - mean * mean;
        let margin = Z * (variance / padded_matches).sqrt();

        Self { share, low: (mean - margin).max(0.0), high: (mean + margin).min(1.0) }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The score of 100 matches, each won or drawn with these chances.
    fn sample(win: f64, draw: f64, rng: &mut StdRng) -> Score {
        let rolls: Vec<f64> = (0..100).map(|_| rng.random()).collect();
        let won = rolls.iter().filter(|&&roll| roll < win).count() as u64;
        let lost = rolls.iter().filter(|&&roll| roll >= win + draw).count() as u64;
        Score::from_matches(won, 100 - won - lost, lost)
    }

    #[test]
    fn the_interval_holds_the_true_share_about_19_times_in_20() {
        let mut rng = StdRng::seed_from_u64(1);
        for (win, draw) in [(0.5, 0.0), (0.3, 0.6), (0.9, 0.1), (0.1, 0.3)] {
            let true_share = win + draw / 2.0;
            let held = (0..1000)
                .map(|_| sample(win, draw, &mut rng))
                .filter(|score| (score.low..=score.high).contains(&true_share))
                .count();
            assert!((930..=995).contains(&held), "{held} for {win} and {draw}");
        }
    }

    #[test]
    fn one_match_proves_little() {
        let score = Score::from_matches(0, 1, 0);
        assert!(score.share == 0.5 && score.low < 0.15 && score.high > 0.85, "{score:?}");
    }
}
