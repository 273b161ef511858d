//! A player's results. This is a stored format.

use nimatron_protocol::Accuracy;
use serde::{Deserialize, Serialize};

/// How one player did, in a game or a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub wins: u64,
    pub moves: u64,
    /// Counted only in rated games.
    pub accuracy: Accuracy,
    pub time_ms: u64,
}

impl std::ops::Add for Score {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.wins += other.wins;
        self.moves += other.moves;
        self.accuracy += other.accuracy;
        self.time_ms += other.time_ms;
        self
    }
}
