//! A bound on work, counted in steps so that an answer never depends on the machine's speed.

use crate::{OctalCode, TooHard};

/// How much work a question may take. A step is about one look at one heap.
#[derive(Clone, Debug)]
pub struct Budget {
    steps: u64,
    ran_out: bool,
    /// What it has paid for each table of values, which it need not pay again.
    tables: Vec<(OctalCode, u64)>,
}

impl Budget {
    /// The steps in [`Budget::default`].
    pub const DEFAULT_STEPS: u64 = 50_000_000;

    /// A budget of this many steps.
    pub fn new(steps: u64) -> Self {
        Self { steps, ran_out: false, tables: Vec::new() }
    }

    /// The steps that are not yet spent.
    pub fn steps_left(&self) -> u64 {
        self.steps
    }

    /// Whether any search was cut short, so that a larger budget might say more.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }

    /// Does some work with only half of the steps, and keeps the other half for later.
    pub(crate) fn with_half<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_at_most(self.steps.div_ceil(2), work)
    }

    /// Does some work with no more than this many of the steps.
    pub(crate) fn with_at_most<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.steps.saturating_sub(steps);
        self.steps -= kept;
        let done = work(self);
        self.steps += kept;
        done
    }

    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), TooHard> {
        if steps > self.steps {
            self.ran_out = true;
            return Err(TooHard);
        }
        self.steps -= steps;
        Ok(())
    }

    /// Spends whatever part of a table's price it has not yet paid.
    pub(crate) fn pay_for_table(&mut self, code: OctalCode, price: u64) -> Result<(), TooHard> {
        let index = self.tables.iter().position(|&(paid_for, _)| paid_for == code);
        let paid = index.map_or(0, |index| self.tables[index].1);
        self.spend(price.saturating_sub(paid))?;
        match index {
            Some(index) => self.tables[index].1 = price.max(paid),
            None => self.tables.push((code, price)),
        }
        Ok(())
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_STEPS)
    }
}
