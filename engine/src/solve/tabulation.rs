//! Tables of a variant's small positions.

use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::solve::formulas::nim_sum::NimSum;
use crate::solve::search::Search;
use crate::{Budget, Game, Period, TooHard};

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
        let (rules, search) = (self.rules(), &mut Search::new(budget));
        let (mut heaps, mut losing, mut singles) =
            (vec![0; rules.table_heaps()], Vec::new(), Vec::new());
        loop {
            let Some(board) = rules.resized(&heaps) else { return Ok(None) };
            search.spend(100)?;
            if !board.rules().mover_wins(self.position().ending, search)? {
                losing.push(heaps.clone());
            }
            singles.extend((heaps.len() == 1).then_some(board));
            let Some(place) = heaps.iter().rposition(|&size| size < largest) else { break };
            let size = heaps[place] + 1;
            heaps[place..].fill(size);
        }
        let period = rules.period(search);
        let values =
            singles.iter().map(|board| Some(NimSum::of(&board.rules().values(search).ok()?).sum));
        let values = values.collect::<Option<Vec<u64>>>().filter(|values| !values.is_empty());
        Ok(Some(Tabulation { values, period, losing }))
    }
}
