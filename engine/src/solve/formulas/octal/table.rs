//! One game's table of values, which grows in stages until it proves a period or is full.
//!
//! Each stage has a fixed price in steps, and holds as many rows as that pays for. So a table is
//! the same however it came to be, and a stage is paid for before it is worked out.

use std::sync::Arc;

use super::period::proved_period;
use super::recurrence::Recurrence;
use crate::{OctalCode, Period};

/// The most rows in a table.
const MOST_ROWS: usize = 1 << 20;

/// A step of a budget pays for this many looks at a value.
const LOOKS_A_STEP: u64 = 16;

/// What a row costs beyond its looks. It covers the work of each stage on all the rows before it.
const ROW_STEPS: u64 = 8;

/// The steps that a table costs up to the end of each stage.
pub(super) fn prices() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(500), |price: &u64| price.checked_add(price / 4))
}

#[derive(Clone)]
pub(super) struct Table {
    pub code: OctalCode,
    values: Vec<u32>,
    /// How many rows it had at the end of each stage.
    stage_ends: Vec<usize>,
    /// The last stage has proved it.
    period: Option<Period>,
}

impl Table {
    pub fn new(code: OctalCode) -> Self {
        Self { code, values: Vec::new(), stage_ends: Vec::new(), period: None }
    }

    pub fn rows(&self) -> usize {
        self.values.len()
    }

    pub fn stages(&self) -> usize {
        self.stage_ends.len()
    }

    /// Adds a stage of this many steps.
    pub fn grow(&mut self, steps: u64) {
        let room = (MOST_ROWS - self.rows()) as u64;
        let mut recurrence = Recurrence::new(self.code, &mut self.values);
        let mut added = 0;
        while added < room && added * ROW_STEPS + recurrence.looks / LOOKS_A_STEP < steps {
            recurrence.push_next();
            added += 1;
        }

        self.values.shrink_to_fit();
        self.stage_ends.push(self.rows());
        self.period = proved_period(&self.values, self.code.largest_take() as usize);
    }

    /// Whether the value of this row was known at the end of a stage.
    pub fn had_value(&self, stage: usize, pins: u64) -> bool {
        pins < self.stage_ends[stage] as u64 || self.period_at(stage).is_some()
    }

    /// Whether the table was full at the end of a stage.
    pub fn was_full(&self, stage: usize) -> bool {
        self.stage_ends[stage] == MOST_ROWS
    }

    fn period_at(&self, stage: usize) -> Option<Period> {
        self.period.filter(|_| stage + 1 == self.stages())
    }
}

/// A table as it was at the end of one stage.
pub(crate) struct RowValues {
    table: Arc<Table>,
    /// How the values repeat, if that was proved by then.
    pub period: Option<Period>,
}

impl RowValues {
    pub(super) fn new(table: Arc<Table>, stage: usize) -> Self {
        Self { period: table.period_at(stage), table }
    }

    /// The value of a row, which is no longer than the one that the table was asked for.
    pub fn of(&self, pins: u64) -> u64 {
        let index = self.period.map_or(pins, |period| period.first_like(pins));
        self.table.values[index as usize].into()
    }
}
