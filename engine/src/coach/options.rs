//! Each legal move of a position, with whether it wins.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::solve::search::Search;
use crate::{Analysis, Budget, Game, Move, MoveRange, TooHard};

/// The moves of a position in a game of two, each one judged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Options {
    /// Whether the player to move can force a win.
    pub mover_wins: bool,
    /// The legal moves in order: all of them, unless `more` is set.
    pub options: Vec<JudgedMove>,
    /// There are too many moves to list. These are the first, and the winning ones after those.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub more: bool,
}

/// A legal move, and what it comes to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct JudgedMove {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Whether its player can force a win after it.
    pub wins: bool,
}

impl Options {
    /// How many of the first moves are listed.
    pub const MAX_MOVES: usize = 200;
}

impl Game {
    /// Judges each legal move in a game of two.
    ///
    /// ```
    /// use nimatron_engine::{Budget, Ending, Game, Position};
    ///
    /// let game = Game::new(Position::nim([1, 2], Ending::Normal))?;
    /// let options = game.options(&mut Budget::default())?.options;
    /// let wins: Vec<bool> = options.iter().map(|option| option.wins).collect();
    /// assert_eq!(wins, [false, true, false]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn options(&self, budget: &mut Budget) -> Result<Options, TooHard> {
        let search = &mut Search::new(budget);
        let mover_wins = self.seat_wins(0, 2, search)?;
        let legal = self.legal();

        let mut options = Vec::new();
        for played in legal.iter().flat_map(MoveRange::moves).take(Options::MAX_MOVES) {
            search.spend(self.rules().weight())?;
            let wins = mover_wins && self.after_legal(&played).seat_wins(1, 2, search)?;
            options.push(JudgedMove { played, wins });
        }

        let more = MoveRange::total(&legal) > options.len() as u64;
        if more && mover_wins {
            for played in self.rules().winning_moves(self.ending(), Analysis::MAX_MOVES, search)? {
                let option = JudgedMove { played, wins: true };
                if !options.contains(&option) {
                    options.push(option);
                }
            }
        }
        Ok(Options { mover_wins, options, more })
    }
}
