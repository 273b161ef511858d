//! Marks moves, and keeps the tally.

use std::fmt;
use std::ops::AddAssign;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::solve::search::Search;
use crate::{Budget, Game, Move, TooHard};

/// What a move did to its player's chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// The position was won, and still is.
    Kept,
    /// The position was won, and the move threw that away.
    Mistake,
    /// The position was lost, so no move could help.
    Lost,
    /// It is not known.
    #[serde(other)]
    Unknown,
}

/// How many won positions a player kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Accuracy {
    /// Moves that kept a win.
    pub kept: u64,
    /// Moves made from a won position.
    pub chances: u64,
}

impl Accuracy {
    /// Adds a move.
    pub fn count(&mut self, mark: Mark) {
        match mark {
            Mark::Kept => *self += Self { kept: 1, chances: 1 },
            Mark::Mistake => *self += Self { kept: 0, chances: 1 },
            Mark::Lost | Mark::Unknown => {}
        }
    }

    /// Rounded down, so that only a faultless player has 100; `None` with no chances.
    pub fn percent(self) -> Option<u64> {
        self.kept.saturating_mul(100).checked_div(self.chances)
    }
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        self.kept = self.kept.saturating_add(other.kept);
        self.chances = self.chances.saturating_add(other.chances);
    }
}

impl fmt::Display for Accuracy {
    /// As in `75%`, or a dash with no chances.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.percent() {
            Some(percent) => f.pad(&format!("{percent}%")),
            None => f.pad("-"),
        }
    }
}

impl Game {
    /// Marks a move in a game of `players`. An illegal move, or one past the budget, is `Unknown`.
    pub fn judge(&self, played: &Move, players: usize, budget: &mut Budget) -> Mark {
        let Ok(after) = self.after(played) else {
            return Mark::Unknown;
        };
        let search = &mut Search::new(budget);
        mark(self, &after, self.clamp_players(players), search).unwrap_or(Mark::Unknown)
    }
}

fn mark(before: &Game, after: &Game, players: usize, search: &mut Search) -> Result<Mark, TooHard> {
    if !before.seat_wins(0, players, search)? {
        return Ok(Mark::Lost);
    }
    // Whoever has just moved sits last, counting from the next mover.
    let still_wins = after.seat_wins(players - 1, players, search)?;
    Ok(if still_wins { Mark::Kept } else { Mark::Mistake })
}
