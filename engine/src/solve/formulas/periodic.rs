//! The Grundy values of any subtraction set, tabulated until they repeat.

use crate::solve::search::Search;
use crate::{Period, TooHard};

/// The steps that storing a value costs, beyond one for each take.
const VALUE_STEPS: u64 = 4;

/// The Grundy values of single heaps, as far as they are needed or until they repeat.
pub(crate) struct ValueTable {
    values: Vec<u16>,
    pub period: Option<Period>,
}

impl ValueTable {
    /// Enough of the table to value every heap up to `largest`. `takes` rises, with no repeats.
    pub fn new(takes: &[u64], largest: u64, search: &mut Search) -> Result<Self, TooHard> {
        let window = takes.last().copied().unwrap_or(0);
        let mut values = Vec::new();
        let mut length = window.saturating_mul(2).max(32);
        loop {
            length = length.min(largest.saturating_add(1));
            let added = length - values.len() as u64;
            search.spend(added.saturating_mul(takes.len() as u64 + VALUE_STEPS))?;
            extend(&mut values, length as usize, takes);

            if length > largest {
                return Ok(Self { values, period: None });
            }
            if let Some(period) = find_period(&values, window as usize, search)? {
                return Ok(Self { values, period: Some(period) });
            }
            length *= 2;
        }
    }

    /// The Grundy value of a heap of this size.
    pub fn value(&self, size: u64) -> u64 {
        let index = self.period.map_or(size, |period| period.first_like(size));
        self.values[index as usize].into()
    }
}

/// Works out further values, until there are `length` of them.
fn extend(values: &mut Vec<u16>, length: usize, takes: &[u64]) {
    // For each value, the latest size that has a move to it.
    let mut reached_from = vec![usize::MAX; takes.len() + 1];
    for size in values.len()..length {
        for &take in takes.iter().take_while(|&&take| take <= size as u64) {
            let option = values[size - take as usize];
            reached_from[usize::from(option)] = size;
        }
        let mex = reached_from.iter().take_while(|&&from| from == size).count();
        values.push(mex as u16);
    }
}

/// A value depends on the `window` before it and nothing else, so once a window repeats, all does.
fn find_period(
    values: &[u16],
    window: usize,
    search: &mut Search,
) -> Result<Option<Period>, TooHard> {
    for length in 1..=values.len() - window {
        let latest = values.iter().rev();
        let earlier = values.iter().rev().skip(length);
        let agreeing = latest.zip(earlier).take_while(|(late, early)| late == early).count();
        search.spend(1 + agreeing as u64 / 4)?;

        if agreeing >= window {
            let start = values.len() - length - agreeing;
            return Ok(Some(Period { start: start as u64, length: length as u64 }));
        }
    }
    Ok(None)
}
