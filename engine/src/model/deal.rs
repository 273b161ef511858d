//! Positions in bulk: drawn at random, or all the small ones. Each has a formula.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::variants::board::no_such_variant;
use crate::{BadPosition, Board, Ending, MAX_NUMBER, Position};

/// The most heaps in [`Position::all`].
const SMALL_HEAPS: usize = 4;

impl Position {
    /// A random game of a size that people play: a few minutes' worth.
    pub fn deal(variant: &str, ending: Ending, rng: &mut dyn Rng) -> Result<Self, BadPosition> {
        Self::draw(variant, ending, 3..=5, 3..=11, rng)
    }

    /// A random position that has a move, with a number of heaps and sizes from these ranges.
    ///
    /// A variant with a fixed number of heaps keeps it, and gets their stones in those heaps.
    pub fn draw(
        variant: &str,
        ending: Ending,
        heaps: RangeInclusive<usize>,
        sizes: RangeInclusive<u64>,
        rng: &mut dyn Rng,
    ) -> Result<Self, BadPosition> {
        let fewest = (*heaps.start()).clamp(2, 64);
        let least = (*sizes.start()).clamp(1, MAX_NUMBER);
        let count = rng.random_range(fewest..=(*heaps.end()).clamp(fewest, 64));
        let mut drawn: Vec<u64> = (0..count)
            .map(|_| rng.random_range(least..=(*sizes.end()).clamp(least, MAX_NUMBER)))
            .collect();
        loop {
            let mut boards = Board::usual(variant, &drawn);
            boards.retain(|board| board.rules().has_move());
            if let Some(board) = boards.choose(rng) {
                return Ok(Self { board: board.clone(), ending });
            }
            let (Some(last), Some(first)) = (drawn.pop(), drawn.first_mut()) else {
                return Err(BadPosition(no_such_variant(variant)));
            };
            *first = (*first + last).min(MAX_NUMBER);
            drawn.rotate_left(1);
        }
    }

    /// Every position with a move that has exactly this many stones in up to four heaps,
    /// under the variant's usual rules. There are none above 100 stones.
    pub fn all(variant: &str, ending: Ending, stones: u64) -> Vec<Self> {
        let mut splits = Vec::new();
        let has_heaps = |count: usize| !Board::usual(variant, &vec![1; count]).is_empty();
        for count in (1..=SMALL_HEAPS).filter(|&count| stones <= 100 && has_heaps(count)) {
            split(stones, count, &mut Vec::new(), &mut splits);
        }
        // A game passes through positions with an emptied heap, so a few of those belong too.
        splits.extend([vec![0, stones], vec![stones, 0]].into_iter().filter(|_| stones <= 100));
        let boards = splits.iter().flat_map(|heaps| Board::usual(variant, heaps));
        boards
            .filter(|board| board.rules().has_move())
            .map(|board| Self { board, ending })
            .collect()
    }
}

fn split(stones: u64, count: usize, heaps: &mut Vec<u64>, splits: &mut Vec<Vec<u64>>) {
    if count == 0 {
        return splits.extend((stones == 0).then(|| heaps.clone()));
    }
    for size in 1..=stones {
        heaps.push(size);
        split(stones - size, count - 1, heaps, splits);
        heaps.pop();
    }
}
