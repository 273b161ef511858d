//! What a match does to two ratings: Glicko-2, within bounds.

#[cfg(test)]
mod term;

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

const RATINGS: RangeInclusive<f64> = 400.0..=3000.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// Glicko-2 learns next to nothing from a result that it expected, so whoever always wins or always
/// loses would stay provisional. Each match therefore narrows a wide deviation by at least this.
const NARROWING: f64 = 0.93;
const NARROW_DEVIATION: f64 = 100.0;

/// A rating grows less certain with each idle period of this length.
const PERIOD_MS: u64 = 7 * 24 * 60 * 60 * 1000;
const MOST_IDLE_PERIODS: u64 = 1000;

/// The ratings after a match in which each player won so many games. It is one result: a win, a
/// draw or a loss.
pub(crate) fn after_match(before: [Glicko2Rating; 2], wins: [u64; 2]) -> [Glicko2Rating; 2] {
    let after = unbounded(before, wins);
    [0, 1].map(|player| bounded(before[player], after[player]))
}

pub(crate) fn after_idling(mut rating: Glicko2Rating, idle_ms: u64) -> Glicko2Rating {
    for _ in 0..(idle_ms / PERIOD_MS).min(MOST_IDLE_PERIODS) {
        rating = decay_deviation(&rating);
    }
    rating
}

pub(crate) fn is_provisional(deviation: f64) -> bool {
    deviation > PROVISIONAL_DEVIATION
}

fn unbounded(before: [Glicko2Rating; 2], wins: [u64; 2]) -> [Glicko2Rating; 2] {
    let outcome = match wins[0].cmp(&wins[1]) {
        Ordering::Greater => Outcomes::WIN,
        Ordering::Equal => Outcomes::DRAW,
        Ordering::Less => Outcomes::LOSS,
    };
    glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new()).into()
}

fn bounded(before: Glicko2Rating, after: Glicko2Rating) -> Glicko2Rating {
    Glicko2Rating {
        rating: after.rating.clamp(*RATINGS.start(), *RATINGS.end()),
        deviation: after.deviation.min(NARROW_DEVIATION.max(NARROWING * before.deviation)),
        volatility: after.volatility,
    }
}
