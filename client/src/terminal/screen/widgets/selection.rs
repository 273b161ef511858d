//! How a key or a click changes the selected move within one heap.

use crossterm::event::KeyCode;
use nimatron_protocol::{Board, Move, MoveRange, Span};

use crate::terminal::screen::board::{Part, parts, stones_taken};
use crate::terminal::screen::input::Input;

/// A change to the selection's number, which is a count, a pin's offset, or what is said.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Adjustment {
    /// Go this many steps to the right on the screen, or to the left if it is negative.
    Slide(i64),
    /// Go to the stone, pin or number with this index.
    Point(u64),
    /// Switch to the other kind of move: from both heaps, or of two pins.
    Toggle,
}

impl Adjustment {
    /// What an input does, if it is one that selects.
    pub fn from_input(input: Input) -> Option<Self> {
        match input.with_vi_keys() {
            // These change the heap, and select the least move in it.
            Input::Key(KeyCode::Up | KeyCode::Down | KeyCode::Tab | KeyCode::BackTab) => {
                Some(Self::Slide(0))
            }
            Input::Key(KeyCode::Left) => Some(Self::Slide(-1)),
            Input::Key(KeyCode::Right) => Some(Self::Slide(1)),
            Input::Key(KeyCode::PageUp) => Some(Self::Slide(-10)),
            Input::Key(KeyCode::PageDown) => Some(Self::Slide(10)),
            Input::Key(KeyCode::Home) => Some(Self::Point(0)),
            Input::Key(KeyCode::End) => Some(Self::Point(u64::MAX)),
            Input::Key(KeyCode::Char(' ')) => Some(Self::Toggle),
            Input::Stone { index, .. } => Some(Self::Point(index)),
            _ => None,
        }
    }
}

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
        self.ranges().find_map(|range| match range {
            MoveRange::Both { .. } => Some("both rows"),
            MoveRange::Knock { take: Span(2, _), .. } => Some("1 or 2 pins"),
            _ => None,
        })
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

    /// A move of Kayles. A click beside one selected pin makes a pair of them.
    fn adjust_knock(&self, before: Option<&Move>, adjustment: Adjustment) -> Option<Move> {
        let wanted = match before {
            Some(&Move::Knock { heap, take, at }) if heap == self.heap => {
                Pins { count: take, first: at }.adjust(adjustment)
            }
            _ => match adjustment {
                Adjustment::Point(pin) => Pins { count: 1, first: pin },
                _ => Pins { count: 1, first: 0 },
            },
        };

        let knocks = self.ranges().filter_map(|range| match range {
            MoveRange::Knock { take, at, .. } => Some((take.0, *at)),
            _ => None,
        });
        let (take, offsets) = knocks.min_by_key(|(take, _)| take.abs_diff(wanted.count))?;
        Some(Move::Knock { heap: self.heap, take, at: round_up(&[offsets], wanted.first)? })
    }
}

/// One pin, or two that stand side by side.
struct Pins {
    count: u64,
    first: u64,
}

impl Pins {
    fn adjust(self, adjustment: Adjustment) -> Self {
        let Self { count, first } = self;
        match adjustment {
            Adjustment::Point(pin) if (first..first + count).contains(&pin) => self,
            Adjustment::Point(pin) if count == 1 && pin.abs_diff(first) == 1 => {
                Self { count: 2, first: pin.min(first) }
            }
            Adjustment::Point(pin) => Self { count: 1, first: pin },
            Adjustment::Slide(steps) => Self { count, first: first.saturating_add_signed(steps) },
            Adjustment::Toggle => Self { count: if count == 1 { 2 } else { 1 }, first },
        }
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

/// The legal number that lies `steps` from another, or further that way. With no number to start
/// from, it is the least.
fn slide(spans: &[Span], from: Option<u64>, steps: i64) -> Option<u64> {
    let wanted = from.map_or(0, |from| from.saturating_add_signed(steps));
    if steps >= 0 { round_up(spans, wanted) } else { round_down(spans, wanted) }
}

/// The least legal number from `wanted` up, or failing that, the greatest of all.
fn round_up(spans: &[Span], wanted: u64) -> Option<u64> {
    let span = spans.iter().find(|span| span.1 >= wanted).or(spans.last())?;
    Some(wanted.max(span.0).min(span.1))
}

/// The greatest legal number from `wanted` down, or failing that, the least of all.
fn round_down(spans: &[Span], wanted: u64) -> Option<u64> {
    let span = spans.iter().rfind(|span| span.0 <= wanted).or(spans.first())?;
    Some(wanted.max(span.0).min(span.1))
}
