//! Misère Kayles, which has the winner of normal play but for Sibert and Conway's exceptions.

use serde::Serialize;

use super::octal::RowValues;
use Amount::{Even, Odd, One};

/// The sizes of row that the exceptions name.
pub(crate) const NAMED_SIZES: [u64; 8] = [1, 4, 5, 9, 12, 17, 20, 25];

/// How many rows an exception has of some sizes.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Amount {
    Even,
    Odd,
    One,
}

/// The sets of rows in which misère has the other winner. Each has no rows but those that it names.
pub(crate) const EXCEPTIONS: [&[(Amount, &[u64])]; 9] = [
    &[(Even, &[5]), (Even, &[1, 4])],
    &[(Even, &[5]), (Odd, &[1, 4])],
    &[(Odd, &[5]), (Odd, &[1, 4])],
    &[(Odd, &[9]), (Even, &[1, 4])],
    &[(One, &[12]), (Even, &[1, 4])],
    &[(Even, &[9, 12, 17]), (Even, &[1, 4, 20])],
    &[(Even, &[9, 12, 17]), (Odd, &[1, 4, 20])],
    &[(One, &[25]), (Even, &[9, 12, 17]), (Odd, &[1, 4, 20])],
    &[(One, &[25]), (Odd, &[9]), (Odd, &[1, 4])],
];

/// What the winner depends on: the nim-sum, and how many rows have each size that is named.
#[derive(Clone, Copy)]
pub(crate) struct RowCounts<'a> {
    values: &'a RowValues,
    pub nim_sum: u64,
    /// In the order of [`NAMED_SIZES`].
    named: [i32; 8],
    /// The rows of any other size.
    others: i32,
}

impl<'a> RowCounts<'a> {
    pub fn of(rows: &[u64], values: &'a RowValues) -> Self {
        let none = Self { values, nim_sum: 0, named: [0; 8], others: 0 };
        rows.iter().fold(none, |counts, &pins| counts.with_row(pins))
    }

    pub fn with_row(self, pins: u64) -> Self {
        self.adjusted(pins, 1)
    }

    pub fn without_row(self, pins: u64) -> Self {
        self.adjusted(pins, -1)
    }

    fn adjusted(mut self, pins: u64, change: i32) -> Self {
        self.nim_sum ^= self.values.of(pins);
        match NAMED_SIZES.iter().position(|&size| size == pins) {
            Some(index) => self.named[index] += change,
            None if pins > 0 => self.others += change,
            None => {}
        }
        self
    }

    /// Whether these rows, or what a move leaves of them, might be an exception. An exception has
    /// no row of another size, and a move removes one at most.
    pub fn is_near_exception(&self) -> bool {
        self.others <= 1
    }

    /// Whether the rows are exactly those that an exception asks for.
    pub fn fits(&self, exception: &[(Amount, impl AsRef<[u64]>)]) -> bool {
        let mut unmatched = self.others + self.named.iter().sum::<i32>();
        for (amount, sizes) in exception {
            let count = self.count_of(sizes.as_ref());
            let is_right = match amount {
                Even => count % 2 == 0,
                Odd => count % 2 == 1,
                One => count == 1,
            };
            if !is_right {
                return false;
            }
            unmatched -= count;
        }
        unmatched == 0
    }

    /// How many rows have one of these sizes, all of which are named.
    fn count_of(&self, sizes: &[u64]) -> i32 {
        let counts = NAMED_SIZES.iter().zip(self.named);
        counts.filter(|(size, _)| sizes.contains(size)).map(|(_, count)| count).sum()
    }

    fn is_exception(&self) -> bool {
        self.others == 0 && EXCEPTIONS.iter().any(|exception| self.fits(exception))
    }

    pub fn mover_wins(&self) -> bool {
        let wins_normal_play = self.nim_sum != 0;
        wins_normal_play != self.is_exception()
    }
}
