//! How a key or a click changes the selected move within one heap.

use nimatron_protocol::{Board, Move, MoveRange, Span};

use super::adjustment::{Adjustment, round_up, slide};
use super::knocks::{KnockRange, Knocks, Pins};
use crate::terminal::screen::board::{Part, parts, stones_taken};

/// What the cursor can be on (a heap, a row of pins or a count), with the legal moves there.
pub(super) struct HeapMoves<'a> {
    part: Part<'a>,
    /// Its index within its part.
    heap: usize,
    size: u64,
    /// The legal moves of the whole board.
    legal: &'a [MoveRange],
}

impl<'a> HeapMoves<'a> {
    /// Every heap of a board, through all the games of a sum.
    pub fn all(board: &'a Board, legal: &'a [MoveRange]) -> Vec<Self> {
        let mut heaps = Vec::new();
        for part in parts(board) {
            for (heap, &size) in part.board.heaps().iter().enumerate() {
                heaps.push(Self { part, heap, size, legal });
            }
        }
        heaps
    }

    /// The ranges of legal moves that touch this heap.
    fn ranges(&self) -> impl Iterator<Item = &MoveRange> {
        let in_part = self.legal.iter().filter_map(|range| match range {
            MoveRange::Part { part, range } => (self.part.index == Some(*part)).then_some(&**range),
            _ => Some(range),
        });
        in_part.filter(|range| match range {
            MoveRange::Take { heap, .. } | MoveRange::Knock { heap, .. } => *heap == self.heap,
            _ => self.size > 0,
        })
    }

    pub fn has_move(&self) -> bool {
        self.ranges().next().is_some()
    }

    /// What [`Adjustment::Toggle`] offers here, in words.
    pub fn toggle_action(&self) -> Option<&'static str> {
        if self.ranges().any(|range| matches!(range, MoveRange::Both { .. })) {
            return Some("both rows");
        }
        self.knocks().has_several_counts().then_some("how many pins")
    }

    /// The selection after an adjustment in this heap. Both are moves of the whole board.
    pub fn adjust(&self, selected: Option<&Move>, adjustment: Adjustment) -> Option<Move> {
        let before = selected.and_then(|played| self.part.own_move(played));
        let played = match self.ranges().next()? {
            MoveRange::Say { say } => adjust_say(*say, before, adjustment)?,
            MoveRange::Takes { takes, .. } => self.adjust_takes(takes, before, adjustment)?,
            MoveRange::Knock { .. } => self.adjust_knock(before, adjustment)?,
            _ => self.adjust_take(before, adjustment)?,
        };

        match self.part.index {
            Some(part) => Some(played.in_part(part)),
            None => Some(played),
        }
    }

    /// A take from this heap, or in Wythoff's game from both.
    fn adjust_take(&self, before: Option<&Move>, adjustment: Adjustment) -> Option<Move> {
        let mut from_one = Vec::new();
        let mut from_both = Vec::new();
        for range in self.ranges() {
            match range {
                MoveRange::Take { take, .. } => from_one.push(*take),
                MoveRange::Both { take } => from_both.push(*take),
                _ => {}
            }
        }

        let count = before.map(|played| stones_taken(played, self.heap)).filter(|&take| take > 0);
        let was_both = matches!(before, Some(Move::Both { .. }));
        let wants_both = if adjustment == Adjustment::Toggle { !was_both } else { was_both };
        if wants_both && !from_both.is_empty() {
            Some(Move::Both { take: self.adjust_count(&from_both, count, adjustment)? })
        } else {
            Some(Move::Take {
                heap: self.heap,
                take: self.adjust_count(&from_one, count, adjustment)?,
            })
        }
    }

    /// A move of Moore's Nim, which keeps what it takes from the other heaps.
    fn adjust_takes(
        &self,
        spans: &[Span],
        before: Option<&Move>,
        adjustment: Adjustment,
    ) -> Option<Move> {
        let taken = |heap| before.map_or(0, |played| stones_taken(played, heap));
        let mut takes: Vec<u64> = (0..spans.len()).map(taken).collect();

        let span = *spans.get(self.heap)?;
        takes[self.heap] = self.adjust_count(&[span], Some(takes[self.heap]), adjustment)?;
        takes.iter().any(|&take| take > 0).then_some(Move::Takes { takes })
    }

    /// A number of stones. They go from the right-hand end, so further left is more.
    fn adjust_count(
        &self,
        spans: &[Span],
        count: Option<u64>,
        adjustment: Adjustment,
    ) -> Option<u64> {
        let least = spans.first()?.0;
        let most = spans.last()?.1;
        match adjustment {
            Adjustment::Point(index) => round_up(spans, self.size.saturating_sub(index).max(1)),
            Adjustment::Slide(1) if count == Some(least) => Some(most),
            Adjustment::Slide(steps) => slide(spans, count, -steps),
            Adjustment::Toggle => slide(spans, count, 0),
        }
    }

    fn knocks(&self) -> Knocks {
        let knocks = self.ranges().filter_map(|range| match range {
            MoveRange::Knock { take, at, .. } => Some(KnockRange { count: take.0, offsets: *at }),
            _ => None,
        });
        Knocks(knocks.collect())
    }

    fn adjust_knock(&self, before: Option<&Move>, adjustment: Adjustment) -> Option<Move> {
        let selected = match before {
            // A move that was typed as JSON may take no pins.
            Some(&Move::Knock { heap, take: take @ 1.., at }) if heap == self.heap => {
                Some(Pins { count: take, first: at })
            }
            _ => None,
        };
        let Pins { count, first } = self.knocks().adjust(selected, adjustment)?;
        Some(Move::Knock { heap: self.heap, take: count, at: first })
    }
}

/// A move of the counting game.
fn adjust_say(span: Span, before: Option<&Move>, adjustment: Adjustment) -> Option<Move> {
    let number = match before {
        Some(&Move::Say { say }) => Some(say),
        _ => None,
    };
    let say = match adjustment {
        Adjustment::Point(number) => round_up(&[span], number)?,
        Adjustment::Slide(steps) => slide(&[span], number, steps)?,
        Adjustment::Toggle => slide(&[span], number, 0)?,
    };
    Some(Move::Say { say })
}
