//! Takes a round robin from match to match.
//!
//! Rounds have no common start: a match begins as soon as it is the next one of both its players.

use super::schedule;
use super::state::{Stage, Tournament};
use crate::model::{Player, PlayerId, Score};

/// After about this many matches have begun, the rest wait for the next call.
pub(crate) const PAIRINGS_AT_A_TIME: usize = 20;

/// A match that is to begin.
pub(crate) struct Pairing {
    pub players: [Player; 2],
    pub round: u64,
}

/// What comes of taking an entrant into their next round.
enum Step {
    /// They have no round left, or they or their opponent are not free yet.
    Blocked,
    /// The round was a bye or a forfeit, so there is nothing to play.
    Settled,
    Paired(Pairing),
}

impl Tournament {
    /// Settles the byes and forfeits that have come up, and returns matches that can begin.
    /// If those are [`PAIRINGS_AT_A_TIME`] or more, there may be others.
    pub fn advance(&mut self) -> Vec<Pairing> {
        let mut pairings = Vec::new();
        if self.stage != Stage::Playing {
            return pairings;
        }

        self.forfeit_whole_cycles();
        let mut anyone_advanced = true;
        while anyone_advanced && pairings.len() < PAIRINGS_AT_A_TIME {
            anyone_advanced = false;
            for index in 0..self.entrants.len() {
                match self.step(index) {
                    Step::Blocked => continue,
                    Step::Settled => {}
                    Step::Paired(pairing) => pairings.push(pairing),
                }
                anyone_advanced = true;
            }
        }

        if self.matches_done == self.match_count() {
            self.stage = Stage::Finished;
        }
        pairings
    }

    /// Takes in the result of a match.
    pub fn report(&mut self, players: [PlayerId; 2], scores: [Score; 2]) {
        if let [Some(one), Some(other)] = players.map(|player| self.index_of(player)) {
            self.settle([one, other], scores);
        }
    }

    pub(super) fn match_count(&self) -> u64 {
        self.pair_count() * self.terms.cycles
    }

    /// The most games that it can have at one time.
    pub fn most_games(&self) -> usize {
        self.entrants.len() / 2 * self.terms.at_once as usize
    }

    /// Once no two entrants are left to play, every match to come is a forfeit. There can be
    /// millions, so each cycle that nobody has begun is settled by multiplying.
    fn forfeit_whole_cycles(&mut self) {
        let remaining = self.entrants.iter().filter(|entrant| !entrant.withdrawn).count();
        let is_anyone_held_up = self.entrants.iter().any(|one| one.busy >= self.terms.at_once);
        if remaining > 1 || is_anyone_held_up {
            return;
        }

        let count = self.entrants.len();
        let rounds = schedule::rounds(count);
        let furthest = self.entrants.iter().map(|entrant| entrant.round).max().unwrap_or(0);
        let cycles = self.terms.cycles - furthest.div_ceil(rounds);
        for (index, entrant) in self.entrants.iter_mut().enumerate() {
            entrant.round += cycles * rounds;
            for opponent in (0..count).filter(|&opponent| opponent != index) {
                entrant.add_forfeits(opponent, cycles);
            }
        }
        self.matches_done += self.pair_count() * cycles;
    }

    fn pair_count(&self) -> u64 {
        let count = self.entrants.len() as u64;
        count * count.saturating_sub(1) / 2
    }

    fn step(&mut self, index: usize) -> Step {
        let count = self.entrants.len();
        let round = self.entrants[index].round;
        let has_finished = round == schedule::rounds(count) * self.terms.cycles;
        if has_finished || !self.is_free_for(index, round) {
            return Step::Blocked;
        }

        let Some(opponent) = schedule::opponent(count, round, index) else {
            self.entrants[index].round += 1;
            return Step::Settled;
        };
        if !self.is_free_for(opponent, round) {
            return Step::Blocked;
        }
        self.begin([index.min(opponent), index.max(opponent)], round)
    }

    fn is_free_for(&self, index: usize, round: u64) -> bool {
        let entrant = &self.entrants[index];
        entrant.round == round && entrant.busy < self.terms.at_once
    }

    /// Begins a match. If either player has withdrawn, the other wins both its games at once.
    fn begin(&mut self, pair: [usize; 2], round: u64) -> Step {
        for index in pair {
            self.entrants[index].round += 1;
            self.entrants[index].busy += 1;
        }

        let withdrawn = pair.map(|index| self.entrants[index].withdrawn);
        if withdrawn.contains(&true) {
            let wins = withdrawn.map(|has_withdrawn| if has_withdrawn { 0 } else { 2 });
            self.settle(pair, wins.map(|wins| Score { wins, ..Score::default() }));
            return Step::Settled;
        }
        let players = pair.map(|index| self.entrants[index].player.clone());
        Step::Paired(Pairing { players, round })
    }

    fn settle(&mut self, [one, other]: [usize; 2], scores: [Score; 2]) {
        self.matches_done += 1;
        self.entrants[one].add_result(other, scores[0], scores[1]);
        self.entrants[other].add_result(one, scores[1], scores[0]);
    }
}

#[cfg(test)]
mod tests {
    use nimatron_protocol::Clock;

    use super::*;
    use crate::model::{RoomId, Terms};

    fn player(id: u64) -> Player {
        Player { id: PlayerId(id), name: id.to_string(), bot: false }
    }

    /// A tournament that all but its first entrant have left during its first matches.
    fn deserted(entrants: u64, cycles: u64) -> Tournament {
        let terms = Terms {
            name: "cup".into(),
            maker: player(0),
            nonce: None,
            class: None,
            variant: "nim".into(),
            ending: None,
            clock: Clock { initial_ms: 1, increment_ms: 0 },
            cycles,
            at_once: 1,
            seed: 0,
        };
        let mut tournament = Tournament::new(RoomId(0), terms);
        (0..entrants).for_each(|id| tournament.enter(&player(id)).unwrap());
        tournament.start(PlayerId(0)).unwrap();

        let pairings = tournament.advance();
        (1..entrants).for_each(|id| tournament.withdraw(PlayerId(id)));
        for pairing in pairings {
            tournament.report(pairing.players.map(|player| player.id), Default::default());
        }
        tournament
    }

    #[test]
    fn whole_cycles_of_forfeits_come_out_as_they_would_one_by_one() {
        for entrants in 2..8 {
            let mut one_by_one = deserted(entrants, 4);
            let mut at_once = one_by_one.clone();
            for index in (0..entrants as usize).cycle().take(1000) {
                one_by_one.step(index);
            }
            one_by_one.advance();
            at_once.advance();
            assert!(at_once.is_over());
            assert_eq!(at_once, one_by_one);
        }
    }

    #[test]
    fn less_than_two_cycles_are_left_to_settle_one_by_one() {
        let mut tournament = deserted(40, 10_000);
        tournament.forfeit_whole_cycles();
        assert!(tournament.match_count() - tournament.matches_done < 2 * tournament.pair_count());
    }
}
