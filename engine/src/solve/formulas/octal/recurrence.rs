//! Works out each row's value from those of shorter rows, by the trick of rare and common values.
//!
//! A mask sorts values into *common* ones, which have an odd number of its bits, and *rare* ones.
//! Two common values have a rare nim-sum. So a split gives a common value only if one of its rows
//! is rare, and trying those few splits finds the least common value that no move reaches. That
//! is the row's value, unless a smaller rare one is missing too. The other splits are tried only
//! until all of those have turned up, which is soon.
//!
//! The values are right under any mask. A good one only makes them quicker to find.

use crate::{Leaves, OctalCode};

/// The splits that are tried between two checks of whether more are needed.
const SPLITS_AT_ONCE: usize = 64;

/// The values of the rows so far, and what it takes to find the next.
pub(super) struct Recurrence<'a> {
    code: OctalCode,
    values: &'a mut Vec<u32>,
    /// The takes that may split a row.
    splitting: Vec<usize>,
    rarity: Rarity,
    /// The size and value of each rare row that has pins.
    rare_rows: Vec<(usize, u32)>,
    /// Whether a move from the next row reaches each value. Its length is a power of two above
    /// every value so far, and so above their nim-sums.
    is_reached: Vec<bool>,
    /// How many values have been looked at, as a measure of the work done.
    pub looks: u64,
}

impl<'a> Recurrence<'a> {
    pub fn new(code: OctalCode, values: &'a mut Vec<u32>) -> Self {
        let splitting: Vec<usize> = code.splitting_takes().map(|take| take as usize).collect();
        let bound = bound_above(values.iter().copied().max().unwrap_or(0));
        let rarity = Rarity::best(values, bound, &splitting);

        let rows = values.iter().copied().enumerate().skip(1);
        let rare_rows = rows.filter(|&(size, value)| !rarity.is_common(size, value)).collect();
        let is_reached = vec![false; bound];
        Self { code, values, splitting, rarity, rare_rows, is_reached, looks: 0 }
    }

    /// Adds the value of the next row.
    pub fn push_next(&mut self) {
        let size = self.values.len();
        self.is_reached.fill(false);
        self.looks += self.is_reached.len() as u64;

        self.try_moves_that_do_not_split(size);
        self.try_splits_with_a_rare_row(size);
        let value = self.least_missing(size, self.least_missing_common(size));

        self.values.push(value);
        if size > 0 && !self.rarity.is_common(size, value) {
            self.rare_rows.push((size, value));
        }
        if value as usize == self.is_reached.len() {
            self.is_reached.resize(bound_above(value), false);
        }
    }

    fn try_moves_that_do_not_split(&mut self, size: usize) {
        for take in self.code.takes() {
            let Some(left) = size.checked_sub(take as usize) else { break };
            let leaves = if left == 0 { Leaves::Nothing } else { Leaves::OneRow };
            if self.code.allows(take, leaves) {
                self.is_reached[self.values[left] as usize] = true;
            }
        }
    }

    fn try_splits_with_a_rare_row(&mut self, size: usize) {
        let values = &self.values[..];
        let is_reached = &mut self.is_reached[..];
        for &take in &self.splitting {
            let left = size.saturating_sub(take);
            let fitting = self.rare_rows.partition_point(|&(rare_size, _)| rare_size < left);
            for &(rare_size, rare_value) in &self.rare_rows[..fitting] {
                is_reached[(rare_value ^ values[left - rare_size]) as usize] = true;
            }
            self.looks += fitting as u64;
        }
    }

    fn least_missing_common(&self, size: usize) -> u32 {
        let bound = self.is_reached.len() as u32;
        let is_missing = |value: u32| !self.is_reached[value as usize];
        (0..bound)
            .find(|&value| is_missing(value) && self.rarity.is_common(size, value))
            .unwrap_or(bound)
    }

    /// The least value that no move reaches, given one that none does.
    fn least_missing(&mut self, size: usize, known_missing: u32) -> u32 {
        let mut least = 0;
        let mut shorter_from = 1;
        loop {
            while least < known_missing && self.is_reached[least as usize] {
                least += 1;
            }
            let has_more_splits = !self.splitting.is_empty() && shorter_from <= size / 2;
            if least == known_missing || !has_more_splits {
                return least;
            }
            self.try_next_splits(size, shorter_from);
            shorter_from += SPLITS_AT_ONCE;
        }
    }

    /// Tries some splits, from the one whose shorter row has `shorter_from` pins.
    fn try_next_splits(&mut self, size: usize, shorter_from: usize) {
        let is_reached = &mut self.is_reached[..];
        for &take in &self.splitting {
            let left = size.saturating_sub(take);
            let shorter_to = (left / 2).min(shorter_from + SPLITS_AT_ONCE - 1);
            if shorter_to < shorter_from {
                continue;
            }

            let shorter = &self.values[shorter_from..=shorter_to];
            let longer = &self.values[left - shorter_to..=left - shorter_from];
            for (one, other) in shorter.iter().zip(longer.iter().rev()) {
                is_reached[(one ^ other) as usize] = true;
            }
            self.looks += shorter.len() as u64;
        }
    }
}

fn bound_above(value: u32) -> usize {
    (value as usize + 1).next_power_of_two()
}

/// Which values are common.
#[derive(Clone, Copy)]
struct Rarity {
    /// Some bits of a row's key.
    mask: usize,
    /// The parity of the takes that split, if they all have the same. The parity of a row's size
    /// then behaves as a bit of its value does, and some games have few rare rows only with it.
    take_parity: Option<usize>,
}

impl Rarity {
    /// The mask under which fewest of these values are rare.
    fn best(values: &[u32], bound: usize, splitting: &[usize]) -> Self {
        let first_parity = splitting.first().map(|take| take % 2);
        let take_parity =
            first_parity.filter(|&parity| splitting.iter().all(|take| take % 2 == parity));
        let unmasked = Self { mask: 0, take_parity };

        let mut counts = vec![0; 2 * bound];
        for (size, &value) in values.iter().enumerate() {
            counts[unmasked.key(size, value)] += 1;
        }
        let excess = rare_excess_by_mask(counts);
        let mask = (0..excess.len()).min_by_key(|&mask| excess[mask]).unwrap_or(0);
        Self { mask, take_parity }
    }

    /// A row's value, with one more bit for its size.
    fn key(self, size: usize, value: u32) -> usize {
        let size_bit = self.take_parity.map_or(0, |parity| (size + parity) % 2);
        2 * value as usize + size_bit
    }

    fn is_common(self, size: usize, value: u32) -> bool {
        (self.key(size, value) & self.mask).count_ones() % 2 == 1
    }
}

/// Turns the number of rows with each key into, for each mask, the rare rows less the common ones.
/// This is the Walsh-Hadamard transform.
fn rare_excess_by_mask(mut counts: Vec<i64>) -> Vec<i64> {
    for bit in (0..counts.len().ilog2()).map(|place| 1 << place) {
        for low in (0..counts.len()).filter(|key| key & bit == 0) {
            let without_bit = counts[low];
            let with_bit = counts[low | bit];
            counts[low] = without_bit + with_bit;
            counts[low | bit] = without_bit - with_bit;
        }
    }
    counts
}
