//! The tables that have been worked out, shared by every thread.
//!
//! A budget pays the same for a table whether it is here or not, so the cache changes how long an
//! answer takes and never the answer.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::table::{RowValues, Table, prices};
use crate::solve::search::Search;
use crate::{OctalCode, TooHard};

const MOST_TABLES: usize = 256;

/// The most rows in all the tables together, at four bytes each.
const MOST_ROWS: usize = 1 << 22;

/// It is locked only to fetch or store a table, so no thread waits while another works one out.
static CACHE: Mutex<Cache> = Mutex::new(Cache(VecDeque::new()));

/// The values of all rows of up to `largest` pins.
pub(crate) fn row_values(
    code: OctalCode,
    largest: u64,
    search: &mut Search,
) -> Result<RowValues, TooHard> {
    let code = code.shortest();
    let mut table = cache().get(code).unwrap_or_else(|| Arc::new(Table::new(code)));
    let stages_before = table.stages();

    let stage = grow_to(&mut table, largest, search);
    if table.stages() > stages_before {
        cache().keep(Arc::clone(&table));
    }
    Ok(RowValues::new(table, stage?))
}

/// Pays for the stages that a row needs, works out those that are new, and gives the last of them.
fn grow_to(table: &mut Arc<Table>, largest: u64, search: &mut Search) -> Result<usize, TooHard> {
    let mut earlier_price = 0;
    for (stage, price) in prices().enumerate() {
        search.pay_for_table(table.code, price)?;
        if stage == table.stages() {
            Arc::make_mut(table).grow(price - earlier_price);
        }

        if table.had_value(stage, largest) {
            return Ok(stage);
        }
        if table.was_full(stage) {
            break;
        }
        earlier_price = price;
    }
    Err(TooHard)
}

fn cache() -> MutexGuard<'static, Cache> {
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The table that was used last comes first.
struct Cache(VecDeque<Arc<Table>>);

impl Cache {
    fn get(&mut self, code: OctalCode) -> Option<Arc<Table>> {
        let table = self.remove(code)?;
        self.0.push_front(Arc::clone(&table));
        Some(table)
    }

    /// Stores a table, unless another thread has gone further, and drops what no longer fits.
    fn keep(&mut self, table: Arc<Table>) {
        let longer = self.remove(table.code).filter(|kept| kept.stages() > table.stages());
        self.0.push_front(longer.unwrap_or(table));

        self.0.truncate(MOST_TABLES);
        while self.rows() > MOST_ROWS {
            self.0.pop_back();
        }
    }

    fn remove(&mut self, code: OctalCode) -> Option<Arc<Table>> {
        let index = self.0.iter().position(|table| table.code == code)?;
        self.0.remove(index)
    }

    fn rows(&self) -> usize {
        self.0.iter().map(|table| table.rows()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    /// A table of a game that never splits a row, so that rows cost little.
    fn table(number: usize, steps: u64) -> Arc<Table> {
        let mut table = Table::new(format!("0.{number:b}1").parse().unwrap());
        table.grow(steps);
        Arc::new(table)
    }

    #[test]
    fn the_table_that_was_used_longest_ago_gives_way() {
        let mut cache = Cache(VecDeque::new());
        let tables: Vec<_> = (0..=MOST_TABLES).map(|number| table(number, 1)).collect();
        for table in &tables {
            cache.keep(Arc::clone(table));
            cache.get(tables[0].code);
        }
        assert_eq!(cache.0.len(), MOST_TABLES);
        assert!(cache.get(tables[0].code).is_some());
        assert!(cache.get(tables[1].code).is_none());
    }

    #[test]
    fn the_rows_in_all_the_tables_are_bounded() {
        let mut cache = Cache(VecDeque::new());
        for number in 0..5 {
            cache.keep(table(number, u64::MAX));
        }
        assert_eq!((cache.0.len(), cache.rows()), (4, MOST_ROWS));
    }

    #[test]
    fn a_table_is_worked_out_once_and_costs_the_same_each_time() {
        let code = "0.6000001".parse().unwrap();
        let cost = |largest| {
            let mut budget = Budget::default();
            row_values(code, largest, &mut Search::new(&mut budget)).unwrap();
            Budget::DEFAULT_STEPS - budget.steps_left()
        };
        let costs = [cost(100), cost(2000)];
        let first = cache().get(code).unwrap();

        assert_eq!([cost(100), cost(2000)], costs);
        assert!(costs[0] < costs[1]);
        assert!(Arc::ptr_eq(&first, &cache().get(code).unwrap()));
    }
}
