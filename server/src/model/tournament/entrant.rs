//! One player's part in a tournament.

use std::cmp::Ordering;

use nimatron_engine::Accuracy;
use serde::{Deserialize, Serialize};

use crate::model::{Player, Score};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub player: Player,
    pub withdrawn: bool,
    /// The first round that they have not begun.
    pub round: u64,
    /// How many of their matches are in progress.
    pub busy: u64,
    /// Their points against each entrant, in order of entry. It is empty before the start.
    pub against: Vec<u64>,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    pub accuracy: Accuracy,
    pub time_ms: u64,
}

impl Entrant {
    pub fn new(player: Player) -> Self {
        Self {
            player,
            withdrawn: false,
            round: 0,
            busy: 0,
            against: Vec::new(),
            won: 0,
            drawn: 0,
            lost: 0,
            accuracy: Accuracy::default(),
            time_ms: 0,
        }
    }

    pub fn points(&self) -> u64 {
        self.against.iter().sum()
    }

    /// Adds the result of a match. One in which nobody won a game is lost for both.
    pub fn add_result(&mut self, opponent: usize, own: Score, theirs: Score) {
        self.busy -= 1;
        self.against[opponent] += own.wins;
        self.accuracy += own.accuracy;
        self.time_ms += own.time_ms;
        match own.wins.cmp(&theirs.wins) {
            Ordering::Greater => self.won += 1,
            Ordering::Equal if own.wins > 0 => self.drawn += 1,
            _ => self.lost += 1,
        }
    }

    /// Adds so many matches against an opponent, in which one of the two or both had withdrawn.
    pub fn add_forfeits(&mut self, opponent: usize, matches: u64) {
        if self.withdrawn {
            self.lost += matches;
        } else {
            self.won += matches;
            self.against[opponent] += 2 * matches;
        }
    }

    /// The order of the standings, in which `Less` comes first: the most points, then the best
    /// accuracy, then the least time.
    pub fn standing_order(&self, other: &Self) -> Ordering {
        // The two fractions, cross-multiplied. One who never had a won position has kept none.
        let own_accuracy = self.accuracy.kept * other.accuracy.chances.max(1);
        let their_accuracy = other.accuracy.kept * self.accuracy.chances.max(1);

        let by_points = other.points().cmp(&self.points());
        let by_accuracy = their_accuracy.cmp(&own_accuracy);
        let by_time = self.time_ms.cmp(&other.time_ms);
        by_points.then(by_accuracy).then(by_time)
    }
}
