//! Begins a tournament's matches and takes in their results. Each format chooses its own pairs.

use std::collections::BTreeSet;

use super::entrant::MATCH_POINTS;
use super::state::{Stage, Tournament};
use super::terms::Format;
use super::whereabouts::Whereabouts;
use crate::model::{Player, PlayerId, Score};

/// After about this many matches have begun, the rest wait for the next call.
pub(crate) const PAIRINGS_AT_A_TIME: usize = 20;

/// A match that is to begin.
pub(crate) struct Pairing {
    pub players: [Player; 2],
    /// Matches with the same number here have the same deal.
    pub deal: u64,
}

impl Tournament {
    /// Settles the byes and forfeits that have come up, and returns matches that can begin.
    /// If those are [`PAIRINGS_AT_A_TIME`] or more, there may be others.
    pub fn advance(&mut self, players: &impl Whereabouts) -> Vec<Pairing> {
        let pairings = match self.terms.format {
            _ if self.progress.stage != Stage::Playing => Vec::new(),
            Format::RoundRobin { cycles } => self.advance_round_robin(cycles, players),
            Format::Swiss { rounds } => self.advance_swiss(rounds, players),
            Format::Timed { .. } => self.advance_timed(players),
        };
        if self.progress.stage == Stage::Finishing && self.matches_in_play() == 0 {
            self.progress.stage = Stage::Finished;
        }
        pairings
    }

    /// The entrants who would hold it up, or forfeit, if they began a match elsewhere now.
    pub fn awaited(&self) -> BTreeSet<PlayerId> {
        let indexes = match self.terms.format {
            _ if self.progress.stage != Stage::Playing => Vec::new(),
            Format::RoundRobin { cycles } => self.awaited_in_round_robin(cycles),
            Format::Swiss { .. } => self.awaited_in_swiss(),
            Format::Timed { .. } => Vec::new(),
        };
        indexes.into_iter().map(|index| self.entrants[index].player.id).collect()
    }

    /// Takes in the result of a match.
    pub fn report(&mut self, players: [PlayerId; 2], scores: [Score; 2]) {
        if let [Some(one), Some(other)] = players.map(|player| self.entrants.index_of(player)) {
            self.settle([one, other], scores);
        }
    }

    /// The most games that it can have at one time.
    pub fn most_games(&self) -> usize {
        self.active_count() / 2 * self.terms.at_once as usize
    }

    pub(super) fn matches_in_play(&self) -> u64 {
        self.entrants.iter().map(|entrant| entrant.busy).sum::<u64>() / 2
    }

    /// How many matches it has in all, as far as that is known.
    pub(super) fn match_count(&self) -> u64 {
        let begun = self.progress.matches_done + self.matches_in_play();
        match (self.progress.stage, self.terms.format) {
            (Stage::Finished, _) => self.progress.matches_done,
            (Stage::Finishing, _) | (_, Format::Timed { .. }) => begun,
            (Stage::Waiting, Format::RoundRobin { cycles }) => {
                cycles * pairs_of(self.active_count())
            }
            (_, Format::RoundRobin { cycles }) => cycles * pairs_of(self.entrants.len()),
            (_, Format::Swiss { rounds }) => {
                let in_later_rounds = (rounds - self.progress.round) * self.most_games() as u64;
                begun + self.progress.pairs.len() as u64 + in_later_rounds
            }
        }
    }

    pub(super) fn begin(&mut self, pair: [usize; 2], deal: u64) -> Pairing {
        for index in pair {
            self.entrants.change(index).busy += 1;
        }
        Pairing { players: pair.map(|index| self.entrants[index].player.clone()), deal }
    }

    /// Settles a match that one of the two cannot play, or both. Whoever can wins both its games.
    pub(super) fn forfeit(&mut self, pair: [usize; 2], can_play: [bool; 2]) {
        for index in pair {
            self.entrants.change(index).busy += 1;
        }
        let wins = can_play.map(|can_play| if can_play { MATCH_POINTS } else { 0 });
        self.settle(pair, wins.map(|wins| Score { wins, ..Score::default() }));
    }

    fn settle(&mut self, pair: [usize; 2], scores: [Score; 2]) {
        // `against` grows with each new opponent, and a timed tournament needs it only for its
        // cross table.
        let keeps_against = !self.terms.format.is_timed() || self.has_cross_table();

        self.progress.matches_done += 1;
        for (own, other) in [(0, 1), (1, 0)] {
            let entrant = self.entrants.change(pair[own]);
            entrant.add_result(pair[other], scores[own], scores[other]);
            if !keeps_against {
                entrant.against.clear();
            }
        }
    }
}

/// How many different pairs so many entrants make.
pub(super) fn pairs_of(count: usize) -> u64 {
    (count * count.saturating_sub(1) / 2) as u64
}
