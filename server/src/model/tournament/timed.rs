//! Runs a timed tournament, in which whoever is free is paired at once.

use super::matches::{PAIRINGS_AT_A_TIME, Pairing};
use super::state::{Stage, Tournament};
use super::whereabouts::Whereabouts;

/// Matches that are in play when the time is up have this long to end. After that they do not count.
pub(super) const OVERTIME_MS: u64 = 2 * 60 * 1000;

impl Tournament {
    /// Lets time pass for a timed tournament that is being played.
    pub fn pass_time(&mut self, ms: u64) {
        let Some(left_ms) = self.time_left_ms() else { return };
        let Some(duration_ms) = self.terms.format.duration_ms() else { return };

        self.progress.elapsed_ms += ms;
        if self.progress.elapsed_ms >= duration_ms + OVERTIME_MS {
            self.progress.stage = Stage::Finished;
        } else if ms >= left_ms {
            self.progress.stage = Stage::Finishing;
        }
    }

    /// The time until a timed tournament begins no more matches, and after that until it is cut
    /// short.
    pub fn time_left_ms(&self) -> Option<u64> {
        let duration_ms = self.terms.format.duration_ms()?;
        match self.progress.stage {
            Stage::Playing => Some(duration_ms - self.progress.elapsed_ms),
            Stage::Finishing => Some(duration_ms + OVERTIME_MS - self.progress.elapsed_ms),
            _ => None,
        }
    }

    /// Those who have had the fewest matches come first, and each gets the opponent who is nearest
    /// in points. Two meet twice in a row only if there is nobody else to wait for.
    pub(super) fn advance_timed(&mut self, players: &impl Whereabouts) -> Vec<Pairing> {
        let here = self.entrants.filter(|one| one.is_active() && !one.is_away(players));
        let allows_repeat = here.len() <= 2;

        let mut free = here;
        free.retain(|&index| self.entrants[index].busy == 0);
        free.sort_by_key(|&index| self.entrants[index].matches_done());

        let first_deal = self.match_count();
        let mut pairings = Vec::new();
        while pairings.len() < PAIRINGS_AT_A_TIME && !free.is_empty() {
            let one = free.remove(0);
            let gap =
                |other: usize| self.entrants[one].points.abs_diff(self.entrants[other].points);
            let nearest = (0..free.len())
                .filter(|&place| allows_repeat || !self.have_just_met(one, free[place]))
                .min_by_key(|&place| gap(free[place]));

            if let Some(place) = nearest {
                let deal = first_deal + pairings.len() as u64;
                pairings.push(self.begin([one, free.remove(place)], deal));
            }
        }
        pairings
    }

    fn have_just_met(&self, one: usize, other: usize) -> bool {
        self.entrants[one].last_opponent == Some(other)
            || self.entrants[other].last_opponent == Some(one)
    }
}
