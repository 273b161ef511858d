//! The pieces of a position that are played independently, each with the number that stands for it.

use std::fmt;

use serde::Serialize;

use crate::coach::columns::ValueKind;
use crate::model::words::capitalised;
use crate::{Columns, Figure};

/// A row, a game of a sum, or a row of such a game.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Piece {
    pub game: Option<usize>,
    pub row: Option<usize>,
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.game, self.row) {
            (Some(game), Some(row)) => write!(f, "game {} row {}", game + 1, row + 1),
            (Some(game), None) => write!(f, "game {}", game + 1),
            (None, row) => write!(f, "row {}", row.unwrap_or(0) + 1),
        }
    }
}

/// Some pieces, and in the same order their sizes or Grundy values.
pub(crate) struct Pieces {
    pub kind: ValueKind,
    pub names: Vec<Piece>,
    pub values: Vec<u64>,
}

/// What a winning move must do to the values.
pub(crate) enum Aim {
    /// Bring the piece at this index down to a target.
    Lower { index: usize, target: u64 },
    /// Bring any piece from 0 up to 1.
    RaiseToOne,
}

impl Pieces {
    /// Rows of stones, which stand for themselves.
    pub fn rows(sizes: &[u64]) -> Self {
        let names = (0..sizes.len()).map(|row| Piece { game: None, row: Some(row) }).collect();
        Self { kind: ValueKind::Stones, names, values: sizes.into() }
    }

    /// The values in binary, with each column counted in sets of `modulus`.
    pub fn columns(&self, modulus: u64) -> Columns {
        Columns::new(&self.values, modulus, self.kind, |index| capitalised(self.names[index]))
    }

    pub fn figure(&self, modulus: u64) -> Figure {
        Figure::Columns(self.columns(modulus))
    }
}
