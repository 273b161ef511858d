//! Takes a round robin from match to match.
//!
//! Rounds have no common start: a match begins as soon as it is the next one of both its players.

use super::entrant::Entrant;
use super::matches::{PAIRINGS_AT_A_TIME, Pairing, pairs_of};
use super::schedule;
use super::state::{Stage, Tournament};
use super::whereabouts::Whereabouts;

/// What comes of taking an entrant into their next round.
pub(super) enum Step {
    /// They have no round left, or they or their opponent are not free yet.
    Blocked,
    /// The round was a bye or a forfeit, so there is nothing to play.
    Settled,
    Paired(Pairing),
}

impl Tournament {
    pub(super) fn advance_round_robin(
        &mut self,
        cycles: u64,
        players: &impl Whereabouts,
    ) -> Vec<Pairing> {
        self.forfeit_whole_cycles(cycles);

        let mut pairings = Vec::new();
        let mut anyone_advanced = true;
        while anyone_advanced && pairings.len() < PAIRINGS_AT_A_TIME {
            anyone_advanced = false;
            for index in 0..self.entrants.len() {
                match self.step(index, cycles, players) {
                    Step::Blocked => continue,
                    Step::Settled => {}
                    Step::Paired(pairing) => pairings.push(pairing),
                }
                anyone_advanced = true;
            }
        }

        if self.progress.matches_done == self.match_count() {
            self.progress.stage = Stage::Finishing;
        }
        pairings
    }

    /// Once no two entrants are left to play, every match to come is a forfeit. There can be
    /// millions, so each cycle that nobody has begun is settled by multiplying.
    pub(super) fn forfeit_whole_cycles(&mut self, cycles: u64) {
        let is_anyone_held_up = self.entrants.iter().any(|one| one.busy >= self.terms.at_once);
        if self.active_count() > 1 || is_anyone_held_up {
            return;
        }

        let count = self.entrants.len();
        let rounds = schedule::rounds(count);
        let furthest = self.entrants.iter().map(|entrant| entrant.round).max().unwrap_or(0);
        let whole_cycles = cycles - furthest.div_ceil(rounds);
        for index in 0..count {
            let entrant = self.entrants.change(index);
            entrant.round += whole_cycles * rounds;
            for opponent in (0..count).filter(|&opponent| opponent != index) {
                entrant.add_forfeits(opponent, whole_cycles);
            }
        }
        self.progress.matches_done += pairs_of(count) * whole_cycles;
    }

    pub(super) fn step(&mut self, index: usize, cycles: u64, players: &impl Whereabouts) -> Step {
        let count = self.entrants.len();
        let round = self.entrants[index].round;
        if !self.has_round_left(&self.entrants[index], cycles) || !self.is_free_for(index, round) {
            return Step::Blocked;
        }

        let Some(opponent) = schedule::opponent(count, round, index) else {
            self.entrants.change(index).round += 1;
            return Step::Settled;
        };
        let pair = [index.min(opponent), index.max(opponent)];
        let are_active = pair.map(|index| self.entrants[index].is_active());
        let is_played = are_active == [true; 2];
        let waits_for_other_match = is_played && self.plays_elsewhere(pair, players);
        if !self.is_free_for(opponent, round) || waits_for_other_match {
            return Step::Blocked;
        }

        for index in pair {
            self.entrants.change(index).round += 1;
        }
        if is_played {
            return Step::Paired(self.begin(pair, round));
        }
        self.forfeit(pair, are_active);
        Step::Settled
    }

    /// The entrants who have a round to come. A tournament of several matches at once awaits
    /// nobody.
    pub(super) fn awaited_in_round_robin(&self, cycles: u64) -> Vec<usize> {
        if self.terms.at_once > 1 {
            return Vec::new();
        }
        self.entrants.filter(|entrant| entrant.is_active() && self.has_round_left(entrant, cycles))
    }

    pub(super) fn has_round_left(&self, entrant: &Entrant, cycles: u64) -> bool {
        entrant.round < schedule::rounds(self.entrants.len()) * cycles
    }

    fn is_free_for(&self, index: usize, round: u64) -> bool {
        let entrant = &self.entrants[index];
        entrant.round == round && entrant.busy < self.terms.at_once
    }

    /// Whether one of the two is in another match. A tournament of several matches at once does not
    /// wait for that.
    fn plays_elsewhere(&self, pair: [usize; 2], players: &impl Whereabouts) -> bool {
        let is_in_a_match = |index: usize| players.is_in_a_match(self.entrants[index].player.id);
        self.terms.at_once == 1 && pair.into_iter().any(is_in_a_match)
    }
}
