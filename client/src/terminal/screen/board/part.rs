//! Lets a sum and a single game be treated alike, as a list of parts.

use nimatron_protocol::{Board, Move};

use crate::terminal::screen::input::Input;

/// One game on a board: a part of a sum, or the whole of any other board.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// Which game of its sum this is; `None` if there is no sum.
    pub index: Option<usize>,
    pub board: &'a Board,
}

impl Part<'_> {
    /// What a move of the whole board does in this part, if it is made here.
    pub fn own_move<'m>(&self, played: &'m Move) -> Option<&'m Move> {
        match played {
            Move::Part { part, played } => (self.index == Some(*part)).then_some(played),
            _ => Some(played),
        }
    }
}

/// The games on a board.
pub fn parts(board: &Board) -> Vec<Part<'_>> {
    match board {
        Board::Sum(sum) => sum
            .parts
            .iter()
            .enumerate()
            .map(|(index, board)| Part { index: Some(index), board })
            .collect(),
        _ => vec![Part { index: None, board }],
    }
}

/// How many stones a move takes from the end of a heap of its part.
pub fn stones_taken(played: &Move, from: usize) -> u64 {
    match played {
        Move::Take { heap, take } if *heap == from => *take,
        Move::Both { take } => *take,
        Move::Takes { takes } => takes.get(from).copied().unwrap_or(0),
        _ => 0,
    }
}

/// A part that is about to be drawn, and what to mark on it. Heaps and moves are the part's own.
pub(super) struct PartView<'a> {
    pub part: Part<'a>,
    /// How many heaps the parts before this one have.
    pub earlier_heaps: usize,
    pub cursor: Option<usize>,
    pub selected: Option<&'a Move>,
    pub last_move: Option<&'a Move>,
    pub width: u16,
    pub height: u16,
    /// There is the height for a blank line between heaps.
    pub is_spaced: bool,
}

impl PartView<'_> {
    /// The input that a click on one of the part's stones gives.
    pub fn click(&self, heap: usize, index: u64) -> Input {
        Input::Stone { heap: self.earlier_heaps + heap, index }
    }
}
