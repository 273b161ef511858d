//! Positions in bulk: drawn at random, or all the small ones. Each is quick to solve.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::variants::no_such_variant;
use crate::{BadPosition, Board, Ending, MAX_NUMBER, Position};

/// The most heaps in [`Position::all`].
const MOST_SMALL_HEAPS: usize = 4;

/// The most stones in [`Position::all`].
const MOST_SMALL_STONES: u64 = 100;

/// The most heaps in [`Position::draw`].
const MOST_DRAWN_HEAPS: usize = 64;

/// What all deals under the same rules have in common: the variant, the ending, and settings such
/// as the allowed takes. It is only for comparing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DealRules(Position);

impl Position {
    /// The rules under which this position would have been dealt.
    pub fn deal_rules(&self) -> DealRules {
        let mut position = self.clone();
        position.board.forget_deal();
        DealRules(position)
    }

    /// A random game of a size that people play: a few minutes' worth.
    pub fn deal(variant: &str, ending: Ending, rng: &mut dyn Rng) -> Result<Self, BadPosition> {
        Self::draw(variant, ending, 3..=5, 3..=11, rng)
    }

    /// A random game of up to so many stones in all, which is taken to be at least six.
    ///
    /// It has more than half that number, and a row that gives the players a choice. A game that
    /// must be searched may have a lower limit of its own, which then takes that number's place.
    pub fn deal_up_to(
        variant: &str,
        ending: Ending,
        most_stones: u64,
        rng: &mut dyn Rng,
    ) -> Result<Self, BadPosition> {
        let limit = Board::most_dealt_stones(variant, ending).unwrap_or(MAX_NUMBER);
        let most = most_stones.clamp(6, limit);
        loop {
            let position = Self::draw(variant, ending, 2..=4, 1..=most / 2, rng)?;
            let has_choice = position.board.heaps().iter().any(|&size| size > 1);
            if has_choice && (most / 2 + 1..=most).contains(&position.board.stones()) {
                return Ok(position);
            }
        }
    }

    /// A random position that has a move, with a number of heaps and sizes from these ranges.
    ///
    /// A variant with a fixed number of heaps keeps it, and gets their stones in those heaps. A
    /// game that must be searched is cut down until that is quick.
    pub fn draw(
        variant: &str,
        ending: Ending,
        heaps: RangeInclusive<usize>,
        sizes: RangeInclusive<u64>,
        rng: &mut dyn Rng,
    ) -> Result<Self, BadPosition> {
        let mut drawn = draw_heaps(heaps, sizes, rng);
        if let Some(most) = Board::most_dealt_stones(variant, ending) {
            cut_down(&mut drawn, most);
        }
        loop {
            if let Some(board) = playable_boards(variant, &drawn).choose(rng) {
                return Ok(Self { board: board.clone(), ending });
            }

            // The variant wants fewer heaps, so the last joins the first. Rotating them makes a
            // different pair join next time.
            let last = drawn.pop().unwrap_or(0);
            let Some(first) = drawn.first_mut() else {
                return Err(BadPosition(no_such_variant(variant)));
            };
            *first = (*first + last).min(MAX_NUMBER);
            drawn.rotate_left(1);
        }
    }

    /// Every position with a move that has exactly this many stones in up to four heaps,
    /// under the variant's usual rules. There are none above 100 stones, or above what a deal may
    /// have.
    pub fn all(variant: &str, ending: Ending, stones: u64) -> Vec<Self> {
        if stones > Board::most_dealt_stones(variant, ending).unwrap_or(MOST_SMALL_STONES) {
            return Vec::new();
        }

        let mut splits = Vec::new();
        for count in 1..=MOST_SMALL_HEAPS {
            let has_that_many_heaps = !Board::usual(variant, &vec![1; count]).is_empty();
            if has_that_many_heaps {
                split(stones, count, &mut Vec::new(), &mut splits);
            }
        }
        // A game passes through positions with an emptied heap, so a few of those belong too.
        splits.push(vec![0, stones]);
        splits.push(vec![stones, 0]);

        splits
            .iter()
            .flat_map(|heaps| playable_boards(variant, heaps))
            .map(|board| Self { board, ending })
            .collect()
    }
}

/// Two heaps or more, none of them empty, as near to the ranges as that allows.
fn draw_heaps(
    counts: RangeInclusive<usize>,
    sizes: RangeInclusive<u64>,
    rng: &mut dyn Rng,
) -> Vec<u64> {
    let fewest = (*counts.start()).clamp(2, MOST_DRAWN_HEAPS);
    let most = (*counts.end()).clamp(fewest, MOST_DRAWN_HEAPS);
    let smallest = (*sizes.start()).clamp(1, MAX_NUMBER);
    let largest = (*sizes.end()).clamp(smallest, MAX_NUMBER);

    let count = rng.random_range(fewest..=most);
    (0..count).map(|_| rng.random_range(smallest..=largest)).collect()
}

/// Leaves at most this many stones in all. Large heaps become small, and the last heaps go.
fn cut_down(heaps: &mut Vec<u64>, most: u64) {
    // The largest heap leaves room for another beside it.
    let largest = most * 2 / 3;
    for size in heaps.iter_mut() {
        *size = 1 + (*size - 1) % largest;
    }
    while heaps.iter().sum::<u64>() > most {
        heaps.pop();
    }
}

/// The variant's usual boards on these heaps, less those that have no move.
fn playable_boards(variant: &str, heaps: &[u64]) -> Vec<Board> {
    let mut boards = Board::usual(variant, heaps);
    boards.retain(|board| board.rules().has_move());
    boards
}

/// Adds to `splits` each way to follow `heaps` with `count` more heaps that share these stones.
fn split(stones: u64, count: usize, heaps: &mut Vec<u64>, splits: &mut Vec<Vec<u64>>) {
    if count == 0 {
        if stones == 0 {
            splits.push(heaps.clone());
        }
        return;
    }
    for size in 1..=stones {
        heaps.push(size);
        split(stones - size, count - 1, heaps, splits);
        heaps.pop();
    }
}
