//! The verdict on a position.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Budget, Ending, Game, Move, TooHard};

/// Who wins a two-player game with best play, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// Whether the player to move can force a win. In misère, one who has no move has won.
    pub mover_wins: bool,
    /// The Grundy value: in normal play only, and only where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u64>,
    /// The moves that keep the win: all of them, unless `more` is set.
    pub winning_moves: Vec<Move>,
    /// The list of winning moves is not complete.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub more: bool,
}

impl Analysis {
    /// The longest list of winning moves.
    pub const MAX_MOVES: usize = 100;
}

impl Game {
    /// Solves the position exactly, or says that it cannot within the budget.
    pub fn analyse(&self, budget: &mut Budget) -> Result<Analysis, TooHard> {
        let (rules, ending) = (self.rules(), self.position().ending);
        let mut winning_moves = rules.winning_moves(ending, Analysis::MAX_MOVES + 1, budget)?;
        let more = winning_moves.len() > Analysis::MAX_MOVES;
        winning_moves.truncate(Analysis::MAX_MOVES);
        Ok(Analysis {
            mover_wins: rules.mover_wins(ending, budget)?,
            grundy: (ending == Ending::Normal).then(|| rules.grundy(budget).ok()).flatten(),
            winning_moves,
            more,
        })
    }
}
