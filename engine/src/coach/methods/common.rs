//! The steps that methods of every kind use, and the method of trying everything.

use serde::Serialize;

use crate::Move;
use crate::coach::method::{Method, Step};

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub(crate) enum CommonStep {
    /// In a sum, the steps that follow are about one game.
    OnlyGame { game: usize },
    /// Stands in for any other twist, once the game is over.
    LastMoveLost,
    /// Takes what makes a row this size.
    Cut { row: usize, from: u64, to: u64 },
    /// The verdict comes from a search.
    Searched,
    /// So does the move.
    Found { played: Move },
}

impl Step for CommonStep {
    fn sentence(&self) -> String {
        match self {
            Self::OnlyGame { game } => {
                format!("Only game {} has a move left, so look at that game alone.", game + 1)
            }
            Self::LastMoveLost => "In this game the last move loses.".into(),
            Self::Cut { from, to, .. } => format!("To go from {from} to {to}, take {}.", from - to),
            Self::Searched => "The coach has no short rule for this position, so it has tried \
                               every way in which the game can go on."
                .into(),
            Self::Found { .. } => "Try each move in the same way, until one wins.".into(),
        }
    }

    fn played(&self) -> Option<Move> {
        match self {
            &Self::Cut { row, from, to } => Some(Move::Take { heap: row, take: from - to }),
            Self::Found { played } => Some(played.clone()),
            _ => None,
        }
    }

    fn loss(&self) -> Option<String> {
        matches!(self, Self::Searched).then(|| "a position in which every move loses".into())
    }
}

/// The step that makes one of these rows this size.
pub(super) fn cut(rows: &[u64], row: usize, to: u64) -> CommonStep {
    CommonStep::Cut { row, from: rows[row], to }
}

/// The method for a position that has no rule, given the winning move that a search has found.
pub(crate) fn searched(winning: Option<Move>) -> Method {
    let mut method = Method::default();
    method.add_to_verdict(CommonStep::Searched);
    if let Some(played) = winning {
        method.add_to_finding(CommonStep::Found { played });
    }
    method
}
