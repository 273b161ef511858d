//! About how long a tournament takes.

use nimatron_protocol::Clock;

use super::state::{Stage, Tournament};
use super::terms::Format;

/// What people are taken to need for a match: two games of ten moves, at four or five seconds each.
const USUAL_MATCH_MS: u64 = 90_000;

/// How long matches take, and so how long the rounds that are made of them do.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    match_ms: u64,
}

impl Pace {
    /// On a short clock, people use about half of their time.
    pub fn usual(clock: Clock) -> Self {
        Self { match_ms: USUAL_MATCH_MS.min(2 * clock.initial_ms + 10 * clock.increment_ms) }
    }

    /// In a round robin, each player waits for one other.
    pub fn round_robin_ms(self, rounds: u64) -> u64 {
        rounds.saturating_mul(self.match_ms * 3 / 2)
    }

    /// A Swiss round lasts as long as its slowest match.
    pub fn swiss_ms(self, rounds: u64) -> u64 {
        rounds * self.match_ms * 2
    }
}

impl Tournament {
    /// The time that it still needs, `spent_ms` after time last passed for it.
    pub(super) fn estimate_ms(&self, spent_ms: u64) -> u64 {
        let pace = self.pace();
        let time_left_ms = self.time_left_ms().map(|left_ms| left_ms.saturating_sub(spent_ms));
        let matches_left = self.match_count() - self.progress.matches_done;

        match (self.progress.stage, self.terms.format) {
            (Stage::Finished | Stage::Aborted, _) => 0,
            (Stage::Finishing, _) => pace.match_ms.min(time_left_ms.unwrap_or(u64::MAX)),
            (_, Format::Timed { duration_ms }) => time_left_ms.unwrap_or(duration_ms),
            (_, Format::RoundRobin { .. }) => {
                let at_a_time = self.entrants.len() as u64 / 2 * self.terms.at_once;
                pace.round_robin_ms(matches_left.div_ceil(at_a_time.max(1)).max(1))
            }
            (_, Format::Swiss { rounds }) => {
                let this_round_ms = if self.progress.round > 0 { pace.match_ms } else { 0 };
                this_round_ms + pace.swiss_ms(rounds - self.progress.round)
            }
        }
    }

    /// Once there has been about a round, the entrants' own pace is known.
    fn pace(&self) -> Pace {
        let time_ms: u64 = self.entrants.iter().map(|entrant| entrant.time_ms).sum();
        let has_had_a_round = self.progress.matches_done >= self.entrants.len() as u64 / 2;
        match time_ms.checked_div(self.progress.matches_done) {
            Some(match_ms @ 1..) if has_had_a_round => Pace { match_ms },
            _ => Pace::usual(self.terms.clock),
        }
    }
}
