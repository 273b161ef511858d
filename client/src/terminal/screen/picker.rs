//! Builds a move from keys and clicks, out of the ranges that the server calls legal.

use crossterm::event::KeyCode;
use nimatron_protocol::{Board, Move, MoveRange, Position, Span};

use super::context::Input;
use super::dialog::Field;
use crate::parse_move;

/// A heap, a row of pins, or a count: what the cursor can be on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lane {
    /// Which game of a sum.
    pub part: Option<usize>,
    pub heap: usize,
    pub size: u64,
}

/// The games on a board: itself, or the parts of a sum.
pub(super) fn games(board: &Board) -> Vec<(Option<usize>, &Board)> {
    match board {
        Board::Sum(sum) => {
            sum.parts.iter().enumerate().map(|(part, board)| (Some(part), board)).collect()
        }
        _ => vec![(None, board)],
    }
}

fn lanes(board: &Board) -> Vec<Lane> {
    let within = |(part, board): (Option<usize>, &Board)| -> Vec<Lane> {
        board.heaps().iter().enumerate().map(|(heap, &size)| Lane { part, heap, size }).collect()
    };
    games(board).into_iter().flat_map(within).collect()
}

/// What a move does in one game of a board, if it is made there.
pub(super) fn within(played: &Move, game: Option<usize>) -> Option<&Move> {
    match played {
        Move::Part { part, played } => (game == Some(*part)).then_some(played),
        _ => Some(played),
    }
}

/// How many stones a move takes from a heap of its game.
pub(super) fn taken(played: &Move, from: usize) -> u64 {
    match played {
        Move::Take { heap, take } if *heap == from => *take,
        Move::Both { take } => *take,
        Move::Takes { takes } => takes.get(from).copied().unwrap_or(0),
        _ => 0,
    }
}

/// A change to the selection's number: a count, a pin's offset, or what is said.
#[derive(Clone, Copy)]
enum Change {
    /// So many places to the right on the screen.
    Slide(i64),
    /// To a stone, pin or number.
    Point(u64),
    /// To the other kind of move: from both heaps, or of two pins.
    Toggle,
}

pub(super) enum Picked {
    Ignored,
    Changed,
    Confirmed(Move),
    Refused(String),
}

#[derive(Default)]
pub(super) struct Picker {
    pub legal: Vec<MoveRange>,
    pub lane: Option<usize>,
    pub chosen: Option<Move>,
    /// The move, if it is being typed.
    pub typed: Option<Field>,
}

/// The legal number nearest to one that is wanted, looking upwards or downwards.
fn nearest(spans: &[Span], wanted: u64, upwards: bool) -> Option<u64> {
    let above = spans.iter().find(|span| span.1 >= wanted).map(|span| span.0.max(wanted));
    let below = spans.iter().rfind(|span| span.0 <= wanted).map(|span| span.1.min(wanted));
    if upwards { above.or(below) } else { below.or(above) }
}

fn slid(spans: &[Span], from: Option<u64>, by: i64) -> Option<u64> {
    nearest(spans, from.map_or(0, |from| from.saturating_add_signed(by)), by >= 0)
}

impl Picker {
    pub fn is_legal(&self, played: &Move) -> bool {
        self.legal.iter().any(|range| range.contains(played))
    }

    /// Whether the space bar has another kind of move to offer in the cursor's lane.
    pub fn toggle(&self, position: &Position) -> Option<&'static str> {
        self.ranges(*lanes(&position.board).get(self.lane?)?).find_map(|range| match range {
            MoveRange::Both { .. } => Some("both rows"),
            MoveRange::Knock { take: Span(2, _), .. } => Some("1 or 2 pins"),
            _ => None,
        })
    }

    fn ranges(&self, lane: Lane) -> impl Iterator<Item = &MoveRange> {
        let own = self.legal.iter().filter_map(move |range| match range {
            MoveRange::Part { part, range } => (lane.part == Some(*part)).then_some(&**range),
            _ => Some(range),
        });
        own.filter(move |range| match range {
            MoveRange::Take { heap, .. } | MoveRange::Knock { heap, .. } => *heap == lane.heap,
            _ => lane.size > 0,
        })
    }

    pub fn input(&mut self, position: &Position, input: Input) -> Picked {
        // These small letters are no command's, so `take 3 from row 2` and `both 3` can be typed.
        if let Input::Key(KeyCode::Char(
            '0'..='9' | 'A'..='Z' | 'a' | 'b' | 'r' | 's' | 't' | '{',
        )) = input
        {
            self.typed.get_or_insert_default();
        }
        if let Some(field) = &mut self.typed {
            if field.input(input) {
                self.chosen = parse_move(&field.0, position).ok();
                self.typed.take_if(|field| field.0.is_empty());
                return Picked::Changed;
            }
            if input == Input::Key(KeyCode::Enter) {
                return parse_move(&field.0, position)
                    .map_or_else(Picked::Refused, Picked::Confirmed);
            }
        }
        let lanes = lanes(&position.board);
        let open: Vec<usize> =
            (0..lanes.len()).filter(|&lane| self.ranges(lanes[lane]).next().is_some()).collect();
        let here = self.lane.or(open.first().copied());
        let (lane, change) = match input.arrows() {
            Input::Key(KeyCode::Enter) => {
                return self.chosen.clone().map_or_else(
                    || {
                        Picked::Refused(
                            "Choose a move first: use the arrows, click, or type it.".into(),
                        )
                    },
                    Picked::Confirmed,
                );
            }
            Input::Key(KeyCode::Esc) if self.chosen.is_some() || self.typed.is_some() => {
                (self.lane, self.chosen, self.typed) = (None, None, None);
                return Picked::Changed;
            }
            Input::Key(KeyCode::Down | KeyCode::Tab) => (
                open.iter().find(|&&lane| Some(lane) > self.lane).or(open.first()).copied(),
                Change::Slide(0),
            ),
            Input::Key(KeyCode::Up | KeyCode::BackTab) => (
                open.iter().rfind(|&&lane| Some(lane) < self.lane).or(open.last()).copied(),
                Change::Slide(0),
            ),
            Input::Key(KeyCode::Left) => (here, Change::Slide(-1)),
            Input::Key(KeyCode::Right) => (here, Change::Slide(1)),
            Input::Key(KeyCode::PageUp) => (here, Change::Slide(-10)),
            Input::Key(KeyCode::PageDown) => (here, Change::Slide(10)),
            Input::Key(KeyCode::Home) => (here, Change::Point(0)),
            Input::Key(KeyCode::End) => (here, Change::Point(u64::MAX)),
            Input::Key(KeyCode::Char(' ')) => (here, Change::Toggle),
            Input::Stone { lane, .. } if !open.contains(&lane) => {
                return Picked::Refused("There is no move in that row.".into());
            }
            Input::Stone { lane, index } => (Some(lane), Change::Point(index)),
            _ => return Picked::Ignored,
        };
        let Some(lane) = lane else { return Picked::Ignored };
        let changed = self.changed(lanes[lane], change);
        let changed = changed.map(|played| match lanes[lane].part {
            Some(part) => played.in_part(part),
            None => played,
        });
        (self.lane, self.typed) = (Some(lane), None);
        match std::mem::replace(&mut self.chosen, changed) {
            Some(before)
                if matches!(input, Input::Stone { .. })
                    && self.chosen.as_ref() == Some(&before) =>
            {
                Picked::Confirmed(before)
            }
            _ => Picked::Changed,
        }
    }

    /// The selection after a change in a lane, as a move of that lane's game.
    fn changed(&self, lane: Lane, change: Change) -> Option<Move> {
        let (heap, before) =
            (lane.heap, self.chosen.as_ref().and_then(|played| within(played, lane.part)));
        let toggles = matches!(change, Change::Toggle);
        // Stones go from the right-hand end, so further left is more. From the least, right is all.
        let count = |spans: &[Span], from: Option<u64>| match change {
            Change::Point(index) => nearest(spans, lane.size.saturating_sub(index).max(1), true),
            Change::Slide(1) if from.is_some() && from == spans.first().map(|span| span.0) => {
                Some(spans.last()?.1)
            }
            Change::Slide(by) => slid(spans, from, -by),
            Change::Toggle => slid(spans, from, 0),
        };
        let had = before.map(|played| taken(played, heap)).filter(|&take| take > 0);
        let both = self.ranges(lane).find_map(|range| {
            if let MoveRange::Both { take } = range { Some(*take) } else { None }
        });
        if let Some(span) = both.filter(|_| matches!(before, Some(Move::Both { .. })) != toggles) {
            return Some(Move::Both { take: count(&[span], had)? });
        }
        Some(match self.ranges(lane).next()? {
            &MoveRange::Say { say } => {
                let from = if let Some(&Move::Say { say }) = before { Some(say) } else { None };
                let say = match change {
                    Change::Point(number) => nearest(&[say], number, true),
                    Change::Slide(by) => slid(&[say], from, by),
                    Change::Toggle => slid(&[say], from, 0),
                };
                Move::Say { say: say? }
            }
            MoveRange::Takes { takes: spans, .. } => {
                let mut takes: Vec<u64> = (0..spans.len())
                    .map(|heap| before.map_or(0, |played| taken(played, heap)))
                    .collect();
                takes[heap] = count(&[*spans.get(heap)?], Some(takes[heap]))?;
                takes.iter().any(|&take| take > 0).then_some(Move::Takes { takes })?
            }
            MoveRange::Knock { .. } => self.knock(lane, before, change)?,
            _ => {
                let spans: Vec<Span> = self
                    .ranges(lane)
                    .filter_map(|range| {
                        if let MoveRange::Take { take, .. } = range { Some(*take) } else { None }
                    })
                    .collect();
                Move::Take { heap, take: count(&spans, had)? }
            }
        })
    }

    /// A click beside one chosen pin makes a pair of them.
    fn knock(&self, lane: Lane, before: Option<&Move>, change: Change) -> Option<Move> {
        let before = match before {
            Some(&Move::Knock { heap, take, at }) if heap == lane.heap => Some((take, at)),
            _ => None,
        };
        let (take, at) = match (change, before) {
            (Change::Point(pin), Some((take, at))) if (at..at + take).contains(&pin) => (take, at),
            (Change::Point(pin), Some((1, at))) if pin.abs_diff(at) == 1 => (2, pin.min(at)),
            (Change::Point(pin), _) => (1, pin),
            (Change::Slide(by), Some((take, at))) => (take, at.saturating_add_signed(by)),
            (Change::Toggle, Some((take, at))) => (if take == 1 { 2 } else { 1 }, at),
            (_, None) => (1, 0),
        };
        let kinds = self.ranges(lane).filter_map(|range| {
            if let MoveRange::Knock { take, at, .. } = range { Some((take.0, *at)) } else { None }
        });
        let (take, offsets) = kinds.min_by_key(|(count, _)| count.abs_diff(take))?;
        Some(Move::Knock { heap: lane.heap, take, at: nearest(&[offsets], at, true)? })
    }
}
