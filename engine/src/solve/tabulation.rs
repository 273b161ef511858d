//! Tables of a variant's small positions.

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::search::Search;
use crate::{Budget, Game, Period, TooHard};

/// The steps that each position in a table costs, beyond solving it.
const POSITION_STEPS: u64 = 100;

/// What a set of rules makes of every small position.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tabulation {
    /// Where a table has one heap: the Grundy values of sizes 0, 1, 2…, which are of normal play.
    pub values: Option<Vec<u64>>,
    /// How those values repeat, if they are known to.
    pub period: Option<Period>,
    /// The heaps of each position that the player to move loses, in rising order.
    pub losing: Vec<Vec<u64>>,
}

impl Game {
    /// Tabulates this game's rules and ending on heaps up to a size; `None` for a sum.
    ///
    /// Nim, Greedy Nim and Moore's Nim are tabulated on several heaps, since one tells nothing.
    pub fn tabulate(
        &self,
        largest: u64,
        budget: &mut Budget,
    ) -> Result<Option<Tabulation>, TooHard> {
        let rules = self.rules();
        let search = &mut Search::new(budget);

        let mut losing = Vec::new();
        let mut single_heap_boards = Vec::new();
        for heaps in rising_lists(rules.table_heaps(), largest) {
            let Some(board) = rules.resized(&heaps) else {
                return Ok(None);
            };
            search.spend(POSITION_STEPS)?;
            let mover_wins = board.mover_wins(self.ending(), search)?;
            if heaps.len() == 1 {
                single_heap_boards.push(board);
            }
            if !mover_wins {
                losing.push(heaps);
            }
        }

        let period = rules.period(search);
        let values: Option<Vec<u64>> =
            single_heap_boards.iter().map(|board| board.grundy(search).ok()).collect();
        let values = values.filter(|values| !values.is_empty());
        Ok(Some(Tabulation { values, period, losing }))
    }
}

/// Every list of `count` sizes up to `largest` in which no size is below the one before it.
fn rising_lists(count: usize, largest: u64) -> impl Iterator<Item = Vec<u64>> {
    std::iter::successors(Some(vec![0; count]), move |sizes| {
        let raised = sizes.iter().rposition(|&size| size < largest)?;
        let mut next = sizes.clone();
        next[raised..].fill(sizes[raised] + 1);
        Some(next)
    })
}
