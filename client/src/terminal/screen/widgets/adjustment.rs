//! What a key or a click asks of the selected move, and the legal number that comes nearest.

use crossterm::event::KeyCode;
use nimatron_protocol::Span;

use crate::terminal::screen::input::Input;

/// A change to the selection's number, which is a count, a pin's offset, or what is said.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Adjustment {
    /// Go this many steps to the right on the screen, or to the left if it is negative.
    Slide(i64),
    /// Go to the stone, pin or number with this index.
    Point(u64),
    /// Switch to the other kind of move: from both heaps, or of another number of pins.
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

/// The legal number that lies `steps` from another, or further that way. With no number to start
/// from, it is the least.
pub(super) fn slide(spans: &[Span], from: Option<u64>, steps: i64) -> Option<u64> {
    let wanted = from.map_or(0, |from| from.saturating_add_signed(steps));
    if steps >= 0 { round_up(spans, wanted) } else { round_down(spans, wanted) }
}

/// The least legal number from `wanted` up, or failing that, the greatest of all.
pub(super) fn round_up(spans: &[Span], wanted: u64) -> Option<u64> {
    let span = spans.iter().find(|span| span.1 >= wanted).or(spans.last())?;
    Some(wanted.max(span.0).min(span.1))
}

/// The greatest legal number from `wanted` down, or failing that, the least of all.
fn round_down(spans: &[Span], wanted: u64) -> Option<u64> {
    let span = spans.iter().rfind(|span| span.0 <= wanted).or(spans.first())?;
    Some(wanted.max(span.0).min(span.1))
}
