//! Where the pins of a game first stood. A position has only the rows that are left, so the gaps
//! between them must be worked out from the moves.

use std::collections::BTreeMap;

use nimatron_protocol::{Board, Move, PastMove, Position};

use super::part::{Part, parts};

/// A longer row is drawn as a bar, and its gaps are not kept.
const MAX_PINS: u64 = 250;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pin {
    Standing,
    /// The latest move knocked it down.
    JustFell,
    Fell,
}

/// The pins of one game, in the rows that it started with.
pub(super) type PinRows = Vec<Vec<Pin>>;

/// The pins of each game of pins on a board, by the index of its part.
#[derive(Default)]
pub struct PinLayout(BTreeMap<Option<usize>, PinRows>);

impl PinLayout {
    /// Replays a game from its start.
    pub fn replay<'a>(start: &'a Position, moves: impl IntoIterator<Item = &'a PastMove>) -> Self {
        let mut layout = Self::default();
        for part in parts(&start.board) {
            if let Some(rows) = all_standing(part.board) {
                layout.0.insert(part.index, rows);
            }
        }

        let mut before = start;
        for past in moves {
            layout.play(before, &past.played);
            before = &past.position;
        }
        layout
    }

    pub(super) fn rows(&self, part: Part) -> Option<&PinRows> {
        self.0.get(&part.index)
    }

    fn play(&mut self, before: &Position, played: &Move) {
        for pin in self.0.values_mut().flatten().flatten() {
            if *pin == Pin::JustFell {
                *pin = Pin::Fell;
            }
        }

        for part in parts(&before.board) {
            let Some(&Move::Knock { heap, take, at }) = part.own_move(played) else { continue };
            let Some(rows) = self.0.get_mut(&part.index) else { continue };

            let in_earlier_heaps: u64 = part.board.heaps().iter().take(heap).sum();
            let skipped = in_earlier_heaps.saturating_add(at);
            let standing = rows.iter_mut().flatten().filter(|pin| **pin == Pin::Standing);
            for pin in standing.skip(skipped as usize).take(take as usize) {
                *pin = Pin::JustFell;
            }
        }
    }
}

/// The rows of a game of pins with no gaps, unless one of them is too long.
pub(super) fn all_standing(board: &Board) -> Option<PinRows> {
    if !board.has_pins() {
        return None;
    }
    let row = |&pins: &u64| (pins <= MAX_PINS).then(|| vec![Pin::Standing; pins as usize]);
    board.heaps().iter().map(row).collect()
}
