//! What is wrong with a losing move: the kind of mistake that it is, and the reply that beats it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Budget, Ending, Game, Mark, Move, Position, TooHard};

/// A kind of mistake. Where a move is of several kinds, it counts as the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mistake {
    /// The answer is right under the other ending.
    OtherEnding,
    /// No winning move takes from the same rows.
    WrongRow,
    /// A winning move takes from the same rows, but another number.
    WrongCount,
    /// A kind from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// How a losing move is beaten.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Refutation {
    /// The losing move.
    #[serde(rename = "move")]
    pub played: Move,
    /// The position that it leaves.
    pub position: Position,
    /// A winning reply. There is none if the move has ended the game, and lost it.
    pub reply: Option<Move>,
}

/// Where a move is made, whatever it takes there.
#[derive(PartialEq)]
enum Place {
    Rows(Vec<usize>),
    Part(usize, Box<Place>),
}

impl Place {
    fn of(played: &Move) -> Self {
        match played {
            Move::Take { heap, .. } | Move::Knock { heap, .. } => Self::Rows(vec![*heap]),
            Move::Both { .. } => Self::Rows(vec![0, 1]),
            Move::Takes { takes } => {
                Self::Rows((0..takes.len()).filter(|&heap| takes[heap] > 0).collect())
            }
            Move::Part { part, played } => Self::Part(*part, Box::new(Self::of(played))),
            Move::Say { .. } | Move::Unknown(_) => Self::Rows(vec![0]),
        }
    }
}

impl Game {
    /// How a move is beaten in a game of two; `None` if it wins, or is illegal.
    pub fn refute(
        &self,
        played: &Move,
        budget: &mut Budget,
    ) -> Result<Option<Refutation>, TooHard> {
        let Ok(after) = self.after(played) else { return Ok(None) };
        let explanation = after.explain(2, budget)?;
        Ok(explanation.mover_wins.then(|| Refutation {
            played: played.clone(),
            position: after.position().clone(),
            reply: explanation.winning.map(|winning| winning.played),
        }))
    }

    /// The kind of mistake that a move is in a game of two, if it is one and that can be told.
    ///
    /// ```
    /// use nimatron_engine::{Budget, Ending, Game, Mistake, Move, Position};
    ///
    /// let game = Game::new(Position::nim([1, 1, 3], Ending::Misere))?;
    /// let kind = |heap, take| game.mistake(&Move::Take { heap, take }, &mut Budget::default());
    /// assert_eq!(kind(2, 3), Some(Mistake::OtherEnding));
    /// assert_eq!(kind(0, 1), Some(Mistake::WrongRow));
    /// assert_eq!(kind(2, 1), Some(Mistake::WrongCount));
    /// assert_eq!(kind(2, 2), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mistake(&self, played: &Move, budget: &mut Budget) -> Option<Mistake> {
        if self.judge(played, 2, budget) != Mark::Mistake {
            return None;
        }
        if self.with_other_ending().judge(played, 2, budget) == Mark::Kept {
            return Some(Mistake::OtherEnding);
        }

        let analysis = self.analyse(budget).ok()?;
        let place = Place::of(played);
        if analysis.winning_moves.iter().any(|winning| Place::of(winning) == place) {
            return Some(Mistake::WrongCount);
        }
        (!analysis.more).then_some(Mistake::WrongRow)
    }

    /// The same for an answer to the question whether the player to move wins.
    pub fn mistake_in_verdict(&self, mover_wins: bool, budget: &mut Budget) -> Option<Mistake> {
        let is_wrong = self.mover_wins(2, budget) == Ok(!mover_wins);
        let fits_other_ending = self.with_other_ending().mover_wins(2, budget) == Ok(mover_wins);
        (is_wrong && fits_other_ending).then_some(Mistake::OtherEnding)
    }
}

impl Mistake {
    /// What was wrong with an answer in this game, as a sentence. `played` is the answer, if that
    /// was a move.
    pub fn text(self, game: &Game, played: Option<&Move>) -> String {
        let has_one_row = game.position().board.heaps().len() == 1;
        let sentence = match (self, played) {
            (Self::OtherEnding, _) if game.ending() == Ending::Normal => {
                "That would be right if the last move lost, but here it wins."
            }
            (Self::OtherEnding, _) => {
                "That would be right if the last move won, but here it loses."
            }
            (Self::WrongRow, Some(Move::Take { .. } | Move::Knock { .. })) => {
                "That is the wrong row: no move in that row alone wins."
            }
            (Self::WrongRow, _) => "That is the wrong place: no move just there wins.",
            (Self::WrongCount, Some(Move::Knock { .. })) => {
                "That is the right row, but the wrong pins."
            }
            (Self::WrongCount, _) if has_one_row => "That is the wrong number.",
            (Self::WrongCount, Some(Move::Take { .. })) => {
                "That is the right row, but the wrong number."
            }
            (Self::WrongCount, _) => "That is the right place, but the wrong move there.",
            (Self::Unknown, _) => "That is a mistake.",
        };
        sentence.into()
    }
}
