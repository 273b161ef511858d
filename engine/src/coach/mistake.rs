//! What is wrong with a losing move: the kind of mistake that it is, and the reply that beats it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::model::legal::indexes_taken_from;
use crate::model::words::rows_named;
use crate::{Board, Budget, Ending, Game, Mark, Move, MoveRange, Options, Position, TooHard};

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
enum Site {
    Rows(Vec<usize>),
    Part(usize, Box<Site>),
}

impl Site {
    fn of(played: &Move) -> Self {
        match played {
            Move::Take { heap, .. } | Move::Knock { heap, .. } => Self::Rows(vec![*heap]),
            Move::Both { .. } => Self::Rows(vec![0, 1]),
            Move::Takes { takes } => Self::Rows(indexes_taken_from(takes)),
            Move::Part { part, played } => Self::Part(*part, Box::new(Self::of(played))),
            Move::Say { .. } | Move::Unknown(_) => Self::Rows(vec![0]),
        }
    }

    /// The words that follow "a move" on this board.
    fn text(&self, board: &Board) -> String {
        match (self, board) {
            (Self::Part(part, site), Board::Sum(sum)) => match sum.parts.get(*part) {
                Some(game) if game.heaps().len() > 1 => {
                    format!("{} in game {}", site.text(game), part + 1)
                }
                _ => format!("in game {}", part + 1),
            },
            (Self::Rows(rows), Board::Wythoff(_)) if rows.len() > 1 => {
                "from both rows at once".into()
            }
            (Self::Rows(rows), _) if rows.len() > 1 => {
                format!("from each of {} and no other", rows_named(rows))
            }
            (Self::Rows(rows), Board::Wythoff(_) | Board::Moore(_)) => {
                format!("from {} alone", rows_named(rows))
            }
            (Self::Rows(rows), _) => format!("from {}", rows_named(rows)),
            (Self::Part(part, _), _) => format!("in game {}", part + 1),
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
            reply: after.win_at_once().or(explanation.winning.map(|winning| winning.played)),
        }))
    }

    /// A move that wins by ending the game, among the first [`Options::MAX_MOVES`]. Passing one
    /// over would suggest to a learner that it is not allowed.
    fn win_at_once(&self) -> Option<Move> {
        if self.ending() == Ending::Misere {
            return None;
        }
        let legal = self.legal();
        let mut moves = legal.iter().flat_map(MoveRange::moves).take(Options::MAX_MOVES);
        moves.find(|played| self.after_legal(played).is_over())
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
        let is_right = |game: &Self, half: &mut Budget| game.judge(played, 2, half) == Mark::Kept;
        if self.holds_in_other_ending(budget, is_right) {
            return Some(Mistake::OtherEnding);
        }

        let analysis = self.analyse(budget).ok()?;
        let site = Site::of(played);
        if analysis.winning_moves.iter().any(|winning| Site::of(winning) == site) {
            return Some(Mistake::WrongCount);
        }
        (!analysis.more).then_some(Mistake::WrongRow)
    }

    /// The same for an answer to the question whether the player to move wins.
    pub fn mistake_in_verdict(&self, mover_wins: bool, budget: &mut Budget) -> Option<Mistake> {
        let is_wrong = self.mover_wins(2, budget) == Ok(!mover_wins);
        let is_right = |game: &Self, half: &mut Budget| game.mover_wins(2, half) == Ok(mover_wins);
        (is_wrong && self.holds_in_other_ending(budget, is_right)).then_some(Mistake::OtherEnding)
    }

    /// Whether a test holds of this board under the other ending. That may be far harder to solve,
    /// so it never gets the whole budget, and is not tried where it is known to be slow.
    fn holds_in_other_ending(
        &self,
        budget: &mut Budget,
        test: impl FnOnce(&Self, &mut Budget) -> bool,
    ) -> bool {
        let other = self.with_other_ending();
        let board = &other.position().board;
        let most_stones = Board::most_dealt_stones(board.variant(), other.ending());
        most_stones.is_none_or(|most| board.stones() <= most)
            && budget.with_half(|half| test(&other, half))
    }
}

impl Mistake {
    /// What was wrong with an answer in this game, as a sentence. `played` is the answer, if that
    /// was a move.
    pub fn text(self, game: &Game, played: Option<&Move>) -> String {
        let board = &game.position().board;
        match (self, played) {
            (Self::OtherEnding, _) => {
                let (other, own) = match game.ending() {
                    Ending::Normal => ("lost", "wins"),
                    Ending::Misere => ("won", "loses"),
                };
                format!(
                    "Your answer would be right if the last move {other}. In this game, the last \
                     move {own}."
                )
            }
            (Self::WrongRow, Some(played)) => {
                format!(
                    "That is the wrong place to move: no move {} wins.",
                    Site::of(played).text(board)
                )
            }
            (Self::WrongCount, _) if board.heaps().len() == 1 => {
                "That is the wrong move, but another one wins.".into()
            }
            (Self::WrongCount, Some(played)) => {
                format!("A move {} can win, but not that one.", Site::of(played).text(board))
            }
            _ => "That is a mistake.".into(),
        }
    }
}
