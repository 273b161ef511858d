//! One player's part in a tournament.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use nimatron_engine::Accuracy;
use serde::{Deserialize, Serialize};

use super::whereabouts::Whereabouts;
use crate::model::{Player, Score};

/// What a match is worth to whoever wins both its games.
pub(super) const MATCH_POINTS: u64 = 2;

/// A player with their results. Other entrants are named by their indexes in the order of entry.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub player: Player,
    pub absence: Option<Absence>,
    /// In a round robin: the first round that they have not begun, from 0.
    pub(super) round: u64,
    /// How many of their matches are in progress.
    pub(super) busy: u64,
    pub(super) points: u64,
    /// Their points against each entrant whom they have met.
    pub(super) against: BTreeMap<usize, u64>,
    pub(super) last_opponent: Option<usize>,
    /// In a Swiss tournament: the round in which they had a bye, from 1.
    pub(super) bye: Option<u64>,
    pub(super) won: u64,
    pub(super) drawn: u64,
    pub(super) lost: u64,
    pub(super) accuracy: Accuracy,
    pub(super) time_ms: u64,
}

/// Why an entrant gets no match. Of two reasons, the later one here holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Absence {
    Paused,
    /// They lost a game by being away, or by making no first move.
    Deserted,
    Withdrew,
    /// The organiser, the host or their teacher has put them out for good.
    Dropped,
}

impl Entrant {
    pub(super) fn new(player: Player) -> Self {
        Self {
            player,
            absence: None,
            round: 0,
            busy: 0,
            points: 0,
            against: BTreeMap::new(),
            last_opponent: None,
            bye: None,
            won: 0,
            drawn: 0,
            lost: 0,
            accuracy: Accuracy::default(),
            time_ms: 0,
        }
    }

    /// Whether they are to get matches.
    pub(super) fn is_active(&self) -> bool {
        self.absence.is_none()
    }

    /// Whether they have no connection, or are in a match elsewhere.
    pub(super) fn is_away(&self, players: &impl Whereabouts) -> bool {
        let plays_elsewhere = self.busy == 0 && players.is_in_a_match(self.player.id);
        plays_elsewhere || !players.can_play(self.player.id)
    }

    /// Whether they have withdrawn or been dropped.
    pub(super) fn has_left(&self) -> bool {
        matches!(self.absence, Some(Absence::Withdrew | Absence::Dropped))
    }

    pub(super) fn is_dropped(&self) -> bool {
        self.absence == Some(Absence::Dropped)
    }

    pub(super) fn matches_done(&self) -> u64 {
        self.won + self.drawn + self.lost
    }

    pub(super) fn points_against(&self, opponent: usize) -> u64 {
        self.against.get(&opponent).copied().unwrap_or(0)
    }

    /// Adds the result of a match. One in which nobody won a game is lost for both.
    pub(super) fn add_result(&mut self, opponent: usize, own: Score, theirs: Score) {
        self.busy -= 1;
        self.last_opponent = Some(opponent);
        self.add_points(opponent, own.wins);
        self.accuracy += own.accuracy;
        self.time_ms += own.time_ms;
        match own.wins.cmp(&theirs.wins) {
            Ordering::Greater => self.won += 1,
            Ordering::Equal if own.wins > 0 => self.drawn += 1,
            _ => self.lost += 1,
        }
    }

    /// Adds so many matches against an opponent, in which one of the two or both had withdrawn.
    pub(super) fn add_forfeits(&mut self, opponent: usize, matches: u64) {
        if self.is_active() {
            self.won += matches;
            self.add_points(opponent, MATCH_POINTS * matches);
        } else {
            self.lost += matches;
        }
    }

    fn add_points(&mut self, opponent: usize, points: u64) {
        self.points += points;
        *self.against.entry(opponent).or_default() += points;
    }
}
