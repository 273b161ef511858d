//! Kayles: periodic row values in normal play, and Sibert and Conway's patterns in misère.

use crate::{Ending, Period};

/// How the values of single rows repeat.
pub(crate) const PERIOD: Period = Period { start: 71, length: 12 };

/// The Grundy value of a row.
pub(crate) fn value(pins: u64) -> u64 {
    match pins {
        0 => 0,
        3 | 6 | 18 | 39 => 3,
        9 | 21 | 57 => 4,
        28 => 5,
        11 | 22 | 34 | 70 => 6,
        15 => 7,
        _ => [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][(pins % 12) as usize],
    }
}

/// What the winner depends on: the nim-sum, and how many rows have each size that a pattern names.
#[derive(Clone, Copy, Default)]
pub(crate) struct RowCounts {
    pub nim_sum: u64,
    ones_and_fours: i32,
    fives: i32,
    nines: i32,
    twelves: i32,
    seventeens: i32,
    twenties: i32,
    twenty_fives: i32,
    /// The rows of any other size.
    pub others: i32,
}

impl RowCounts {
    pub fn of(rows: &[u64]) -> Self {
        rows.iter().fold(Self::default(), |counts, &pins| counts.with_row(pins))
    }

    pub fn with_row(self, pins: u64) -> Self {
        self.adjusted(pins, 1)
    }

    pub fn without_row(self, pins: u64) -> Self {
        self.adjusted(pins, -1)
    }

    fn adjusted(mut self, pins: u64, change: i32) -> Self {
        self.nim_sum ^= value(pins);
        match pins {
            0 => {}
            1 | 4 => self.ones_and_fours += change,
            5 => self.fives += change,
            9 => self.nines += change,
            12 => self.twelves += change,
            17 => self.seventeens += change,
            20 => self.twenties += change,
            25 => self.twenty_fives += change,
            _ => self.others += change,
        }
        self
    }

    /// Whether the rows fit a pattern in which misère has the other winner.
    pub fn is_reversed(&self) -> bool {
        if self.others > 0 {
            return false;
        }
        let Self { ones_and_fours, fives, nines, twelves, seventeens, twenties, .. } = *self;
        let odd = |count: i32| count % 2 == 1;
        let nine_to_seventeen = nines + twelves + seventeens;

        match (fives, self.twenty_fives) {
            (0, 0) if !odd(nine_to_seventeen) => true,
            (0, 0) => {
                let twelves_fit = twelves == 0 || (twelves == 1 && nines == 0);
                seventeens + twenties == 0 && !odd(ones_and_fours) && twelves_fit
            }
            (0, 1) if !odd(nine_to_seventeen) => odd(ones_and_fours + twenties),
            (0, 1) => twelves + seventeens + twenties == 0 && odd(ones_and_fours),
            (_, 0) => nine_to_seventeen + twenties == 0 && (!odd(fives) || odd(ones_and_fours)),
            _ => false,
        }
    }

    pub fn mover_wins(&self, ending: Ending) -> bool {
        let wins_normal_play = self.nim_sum != 0;
        let is_reversed = ending == Ending::Misere && self.is_reversed();
        wins_normal_play != is_reversed
    }
}
