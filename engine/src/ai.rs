//! Computer players.

use std::fmt;
use std::str::FromStr;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Budget, Game, Move, TooHard};

/// How often `medium` plays as `hard` would.
pub(crate) const MEDIUM_SKILL: f64 = 0.7;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Any legal move.
    Easy,
    /// The best move 70% of the time, otherwise any legal move.
    Medium,
    /// Perfect: never lets a win go, and when lost makes a mistake likely.
    Hard,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

impl FromStr for Level {
    type Err = String;

    /// Reads a level in any letter case.
    fn from_str(text: &str) -> Result<Self, String> {
        let named = |level: &&Self| level.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().find(named).copied().ok_or_else(|| "use easy, medium or hard".into())
    }
}

impl Game {
    /// Chooses a move at a level, in a game of `players`; `None` when the game is over.
    pub fn choose(
        &self,
        level: Level,
        _players: usize,
        rng: &mut dyn Rng,
        budget: &mut Budget,
    ) -> Result<Option<Move>, TooHard> {
        let thinks = match level {
            Level::Easy => false,
            Level::Medium => rng.random_bool(MEDIUM_SKILL),
            Level::Hard => true,
        };
        if !thinks {
            return Ok(self.random_move(rng));
        }
        let (rules, ending) = (self.rules(), self.position().ending);
        let winning = rules.winning_moves(ending, usize::MAX, budget)?;
        Ok(winning.choose(rng).cloned().or_else(|| rules.resist(ending, rng)))
    }

    /// Any legal move; `None` when the game is over.
    pub fn random_move(&self, rng: &mut dyn Rng) -> Option<Move> {
        self.rules().random_move(rng)
    }
}
