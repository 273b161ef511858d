//! The Grundy values of any subtraction set, tabulated until they repeat.

use crate::solve::search::Search;
use crate::{Period, TooHard};

/// The steps that storing a value costs, beyond one for each take.
const VALUE_STEPS: u64 = 4;

pub(crate) struct Values {
    table: Vec<u16>,
    pub period: Option<Period>,
}

impl Values {
    /// Enough of the table to value every heap up to `largest`. `takes` rises, with no repeats.
    pub fn new(takes: &[u64], largest: u64, search: &mut Search) -> Result<Self, TooHard> {
        let window = takes.last().copied().unwrap_or(0);
        let (mut table, mut seen) = (Vec::new(), vec![usize::MAX; takes.len() + 1]);
        let mut length = window.saturating_mul(2).max(32);
        loop {
            length = length.min(largest.saturating_add(1));
            search.spend(
                (length - table.len() as u64).saturating_mul(takes.len() as u64 + VALUE_STEPS),
            )?;
            for size in table.len()..length as usize {
                for &take in takes.iter().take_while(|&&take| take <= size as u64) {
                    seen[usize::from(table[size - take as usize])] = size;
                }
                table.push(seen.iter().take_while(|&&at| at == size).count() as u16);
            }
            if length > largest {
                return Ok(Self { table, period: None });
            }
            if let Some(period) = period(&table, window as usize, search)? {
                return Ok(Self { table, period: Some(period) });
            }
            length *= 2;
        }
    }

    pub fn of(&self, size: u64) -> u64 {
        let at = match self.period {
            Some(Period { start, length }) if size >= start => start + (size - start) % length,
            _ => size,
        };
        self.table[at as usize].into()
    }
}

/// A value depends on the `window` before it and nothing else, so once a window repeats, all does.
fn period(table: &[u16], window: usize, search: &mut Search) -> Result<Option<Period>, TooHard> {
    for length in 1..=table.len() - window {
        let pairs = table.iter().rev().zip(table.iter().rev().skip(length));
        let agree = pairs.take_while(|(late, early)| late == early).count();
        search.spend(1 + agree as u64 / 4)?;
        if agree >= window {
            return Ok(Some(Period {
                start: (table.len() - length - agree) as u64,
                length: length as u64,
            }));
        }
    }
    Ok(None)
}
