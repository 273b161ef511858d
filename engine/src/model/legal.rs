//! Legal moves as ranges, so that no list grows with a heap.

use std::iter;
use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::moves::{FromBoth, write_both};
use crate::Move;

/// The whole numbers from the first to the second, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Span(pub u64, pub u64);

impl Span {
    /// Whether a number is within.
    pub fn contains(self, number: u64) -> bool {
        self.numbers().contains(&number)
    }

    fn numbers(self) -> RangeInclusive<u64> {
        self.0..=self.1
    }

    fn count(self) -> u64 {
        self.1.saturating_add(1).saturating_sub(self.0)
    }

    fn draw(self, rng: &mut dyn Rng) -> u64 {
        rng.random_range(self.numbers())
    }
}

/// Some legal moves: the shape of a move, with `[least, most]` in place of its counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum MoveRange {
    /// Kayles and the octal games: knock down pins.
    Knock {
        /// Which row.
        heap: usize,
        /// How many pins.
        take: Span,
        /// How many may stand to their left.
        at: Span,
    },
    /// Take from one heap.
    Take {
        /// Which heap.
        heap: usize,
        /// How many stones.
        take: Span,
    },
    /// Wythoff's game: take from both heaps.
    #[serde(serialize_with = "write_both", deserialize_with = "read_both")]
    #[schemars(with = "FromBoth<Span>")]
    Both {
        /// How many from each.
        take: Span,
    },
    /// Moore's Nim: take from several heaps.
    Takes {
        /// How many from each heap.
        takes: Vec<Span>,
        /// From 1 to this many of the counts must be above 0.
        k: u64,
    },
    /// The counting game: say a number.
    Say {
        /// Which numbers.
        say: Span,
    },
    /// A sum: move in one of its parts.
    Part {
        /// Which part.
        part: usize,
        /// The moves there.
        #[serde(rename = "move")]
        range: Box<MoveRange>,
    },
    /// Moves of a variant that this version does not know, as they arrived.
    #[schemars(skip)]
    Unknown(Value),
}

fn read_both<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Span, D::Error> {
    #[derive(Deserialize)]
    struct Shape {
        #[serde(rename = "both")]
        _both: bool,
        take: Span,
    }
    Shape::deserialize(deserializer).map(|shape| shape.take)
}

impl MoveRange {
    /// Whether a move is one of these.
    pub fn contains(&self, played: &Move) -> bool {
        match (self, played) {
            (Self::Take { heap, take }, Move::Take { heap: from, take: count }) => {
                heap == from && take.contains(*count)
            }
            (Self::Both { take }, Move::Both { take: count }) => take.contains(*count),
            (
                Self::Knock { heap, take, at },
                Move::Knock { heap: from, take: count, at: offset },
            ) => heap == from && take.contains(*count) && at.contains(*offset),
            (Self::Takes { takes, k }, Move::Takes { takes: counts }) => {
                takes.len() == counts.len()
                    && takes.iter().zip(counts).all(|(span, &count)| span.contains(count))
                    && (1..=*k).contains(&heaps_taken_from(counts))
            }
            (Self::Say { say }, Move::Say { say: number }) => say.contains(*number),
            (Self::Part { part, range }, Move::Part { part: within, played }) => {
                part == within && range.contains(played)
            }
            _ => false,
        }
    }

    /// How many moves some ranges hold, or `u64::MAX` if there are more.
    pub(crate) fn total(ranges: &[Self]) -> u64 {
        ranges.iter().fold(0, |sum, range| sum.saturating_add(range.count()))
    }

    /// The moves in some ranges, in order, unless there are more than `most`.
    pub(crate) fn list(ranges: &[Self], most: usize) -> Option<Vec<Move>> {
        (Self::total(ranges) <= most as u64).then(|| ranges.iter().flat_map(Self::moves).collect())
    }

    fn count(&self) -> u64 {
        match self {
            Self::Take { take: span, .. }
            | Self::Both { take: span }
            | Self::Say { say: span }
            | Self::Knock { at: span, .. } => span.count(),
            Self::Takes { takes, k } => count_takes(takes, *k),
            Self::Part { range, .. } => range.count(),
            Self::Unknown(_) => 0,
        }
    }

    /// The first move and the number of moves, where each move is the one before it with 1 added to
    /// one count. That holds for every range that the engine makes, except in Moore's Nim.
    pub(crate) fn as_run(&self) -> Option<(Move, u64)> {
        let first = match *self {
            Self::Take { heap, take } => Move::Take { heap, take: take.0 },
            Self::Both { take } => Move::Both { take: take.0 },
            Self::Knock { heap, take, at } => Move::Knock { heap, take: take.0, at: at.0 },
            Self::Say { say } => Move::Say { say: say.0 },
            Self::Part { part, ref range } => range.as_run()?.0.in_part(part),
            Self::Takes { .. } | Self::Unknown(_) => return None,
        };
        Some((first, self.count()))
    }

    /// Each of the moves, in order.
    pub(crate) fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        match *self {
            Self::Take { heap, take } => {
                Box::new(take.numbers().map(move |take| Move::Take { heap, take }))
            }
            Self::Both { take } => Box::new(take.numbers().map(|take| Move::Both { take })),
            Self::Knock { heap, take, at } => {
                Box::new(at.numbers().map(move |at| Move::Knock { heap, take: take.0, at }))
            }
            Self::Takes { ref takes, k } => {
                let nothing = vec![0; takes.len()];
                let all =
                    iter::successors(Some(nothing), move |counts| next_takes(counts, takes, k));
                Box::new(all.skip(1).map(|takes| Move::Takes { takes }))
            }
            Self::Say { say } => Box::new(say.numbers().map(|say| Move::Say { say })),
            Self::Part { part, ref range } => {
                Box::new(range.moves().map(move |played| played.in_part(part)))
            }
            Self::Unknown(_) => Box::new(iter::empty()),
        }
    }

    /// Any of the moves in some ranges. Each is as likely as another, except in Moore's Nim.
    pub(crate) fn draw(ranges: &[Self], rng: &mut dyn Rng) -> Option<Move> {
        let range = ranges.choose_weighted(rng, |range| range.count() as f64).ok()?;
        let played = match *range {
            Self::Take { heap, take } => Move::Take { heap, take: take.draw(rng) },
            Self::Both { take } => Move::Both { take: take.draw(rng) },
            Self::Knock { heap, take, at } => Move::Knock { heap, take: take.0, at: at.draw(rng) },
            Self::Takes { ref takes, k } => Move::Takes { takes: draw_takes(takes, k, rng) },
            Self::Say { say } => Move::Say { say: say.draw(rng) },
            Self::Part { part, ref range } => {
                Self::draw(std::slice::from_ref(range), rng)?.in_part(part)
            }
            Self::Unknown(_) => return None,
        };
        Some(played)
    }
}

/// How many heaps a move of Moore's Nim takes from.
pub(crate) fn heaps_taken_from(takes: &[u64]) -> u64 {
    takes.iter().filter(|&&take| take > 0).count() as u64
}

/// The indexes of the heaps that a move of Moore's Nim takes from.
pub(crate) fn indexes_taken_from(takes: &[u64]) -> Vec<usize> {
    (0..takes.len()).filter(|&row| takes[row] > 0).collect()
}

/// How many lists of counts take from 1 to `k` heaps, or `u64::MAX` if there are more.
fn count_takes(spans: &[Span], k: u64) -> u64 {
    // `ways[n]` counts the lists that take from exactly `n` of the heaps seen so far.
    let mut ways = vec![0_u64; spans.len().min(k as usize) + 1];
    ways[0] = 1;
    for &Span(_, most) in spans {
        for n in (1..ways.len()).rev() {
            ways[n] = ways[n].saturating_add(ways[n - 1].saturating_mul(most));
        }
    }
    ways[1..].iter().fold(0, |sum, &count| sum.saturating_add(count))
}

/// A random list of counts that takes from 1 to `k` heaps.
fn draw_takes(spans: &[Span], k: u64, rng: &mut dyn Rng) -> Vec<u64> {
    let heap_count = rng.random_range(1..=k.min(spans.len() as u64)) as usize;
    let chosen = (0..spans.len()).filter(|&heap| spans[heap].1 > 0).sample(rng, heap_count);

    let mut takes = vec![0; spans.len()];
    for heap in chosen {
        takes[heap] = Span(1, spans[heap].1).draw(rng);
    }
    takes
}

/// The next list of counts, in dictionary order, that takes from at most `k` heaps.
fn next_takes(counts: &[u64], spans: &[Span], k: u64) -> Option<Vec<u64>> {
    let mut next = counts.to_vec();
    let mut earlier_heaps = heaps_taken_from(counts);
    for heap in (0..counts.len()).rev() {
        earlier_heaps -= u64::from(counts[heap] > 0);
        if counts[heap] < spans[heap].1 && earlier_heaps < k {
            next[heap] += 1;
            return Some(next);
        }
        next[heap] = 0;
    }
    None
}
