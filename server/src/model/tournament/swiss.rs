//! Takes a Swiss tournament from round to round. A round is paired when the one before has ended.

use super::entrant::{Entrant, MATCH_POINTS};
use super::matches::{PAIRINGS_AT_A_TIME, Pairing};
use super::state::{Stage, Tournament};
use super::swiss_round::pair_round;
use super::whereabouts::Whereabouts;

impl Tournament {
    pub(super) fn advance_swiss(
        &mut self,
        rounds: u64,
        players: &impl Whereabouts,
    ) -> Vec<Pairing> {
        let pairings = self.begin_pairs(players);
        if !self.progress.pairs.is_empty() || self.matches_in_play() > 0 {
            return pairings;
        }

        if self.progress.round == rounds || self.active_count() < 2 {
            self.progress.stage = Stage::Finishing;
        } else {
            self.pair_next_round(players);
        }
        self.begin_pairs(players)
    }

    /// Whoever is in a match elsewhere sits the round out. The round waits unless more than half
    /// of the active entrants are free.
    fn pair_next_round(&mut self, players: &impl Whereabouts) {
        let mut field: Vec<usize> = self.ranking().indexes().collect();
        field.retain(|&index| self.entrants[index].is_active() && self.can_begin(index, players));
        if field.len() <= self.active_count() / 2 {
            return;
        }

        let Some(round) = pair_round(&self.entrants, field) else {
            // It ends early, rather than give anyone a second bye.
            self.progress.stage = Stage::Finishing;
            return;
        };
        self.progress.round += 1;
        self.progress.pairs = round.pairs.into_iter().rev().collect();
        if let Some(index) = round.bye {
            let entrant = self.entrants.change(index);
            entrant.bye = Some(self.progress.round);
            entrant.points += MATCH_POINTS;
        }
    }

    /// Begins the next few matches of the round. Whoever has left since it was paired forfeits.
    fn begin_pairs(&mut self, players: &impl Whereabouts) -> Vec<Pairing> {
        let mut pairings = Vec::new();
        while pairings.len() < PAIRINGS_AT_A_TIME
            && let Some(pair) = self.progress.pairs.pop()
        {
            match pair.map(|index| self.can_begin(index, players)) {
                [true, true] => pairings.push(self.begin(pair, self.progress.round)),
                can_play => self.forfeit(pair, can_play),
            }
        }
        pairings
    }

    /// One who has only paused since they were paired still has that match.
    fn can_begin(&self, index: usize, players: &impl Whereabouts) -> bool {
        let entrant = &self.entrants[index];
        !entrant.has_left() && !players.is_in_a_match(entrant.player.id)
    }

    /// Those who are paired and have yet to begin, or everyone while a round waits to be paired.
    pub(super) fn awaited_in_swiss(&self) -> Vec<usize> {
        if self.progress.pairs.is_empty() && self.matches_in_play() == 0 {
            self.entrants.filter(Entrant::is_active)
        } else {
            self.progress.pairs.concat()
        }
    }
}
