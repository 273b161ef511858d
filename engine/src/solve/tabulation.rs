//! Tables of a variant's small positions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::formulas::nim_sum::NimSum;
use super::search::Search;
use super::theory::{Theory, ValueSource};
use crate::{Budget, Ending, Game, Period, TooHard};

/// The steps that each position in a table costs, beyond solving it.
const POSITION_STEPS: u64 = 100;

/// The steps that each value costs, beyond finding it.
const VALUE_STEPS: u64 = 20;

/// For each size in a table, the steps that its winners may take beyond the usual budget.
const WINNER_STEPS_A_SIZE: u64 = 2 * POSITION_STEPS;

/// What a set of rules makes of every small position.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tabulation {
    /// The largest size of heap that was asked for.
    pub largest: u64,
    /// The Grundy values of one heap of 0, 1, 2… stones, which are those of normal play.
    pub values: Option<Vec<u64>>,
    /// The size at which the values stop, if that is before the end.
    pub values_unknown_from: Option<u64>,
    /// How the values repeat, if they are known to.
    pub period: Option<Period>,
    /// How many heaps the positions in `losing` have.
    pub rows: usize,
    /// The heaps of each position that the player to move loses, in rising order.
    pub losing: Vec<Vec<u64>>,
    /// If `losing` is not complete: it leaves out the positions with a heap of this size or more.
    pub winners_unknown_from: Option<u64>,
    /// What is unknown, and what else a reader should know, in sentences.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Game {
    /// Tabulates this game's rules and ending on [`Game::table_rows`] heaps up to a size; `None`
    /// for a sum. It fails unless every winner is found.
    pub fn tabulate(
        &self,
        largest: u64,
        budget: &mut Budget,
    ) -> Result<Option<Tabulation>, TooHard> {
        match self.tabulate_rows(self.table_rows(), largest, budget) {
            Some(table) if table.winners_unknown_from.is_some() => Err(TooHard),
            table => Ok(table),
        }
    }

    /// How many heaps it takes to show the pattern of this game's lost positions.
    pub fn table_rows(&self) -> usize {
        self.rules().table_heaps()
    }

    /// Tabulates this game's rules and ending on some heaps up to a size, as far as the budget
    /// goes. It gives `None` for a sum, and if the variant cannot have that many heaps.
    ///
    /// ```
    /// use nimatron_engine::{Budget, Ending, Game, Position, Wythoff};
    ///
    /// let board = Wythoff { heaps: vec![9, 13] }.into();
    /// let game = Game::new(Position { board, ending: Ending::Normal })?;
    /// let table = game.tabulate_rows(2, 5, &mut Budget::default()).unwrap();
    /// assert_eq!(table.losing, [[0, 0], [1, 2], [3, 5]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tabulate_rows(
        &self,
        rows: usize,
        largest: u64,
        budget: &mut Budget,
    ) -> Option<Tabulation> {
        let board = self.rules();
        let is_usual = (1..=self.table_rows().max(2)).contains(&rows);
        if !is_usual || board.resized(&vec![0; rows]).is_none() {
            return None;
        }
        let values = budget.with_half(|half| affordable_values(board, largest, half));
        let period_steps = Budget::DEFAULT_STEPS.min(budget.steps_left() / 2);
        let period =
            budget.with_at_most(period_steps, |budget| board.period(&mut Search::new(budget)));

        // A large table comes with a large budget, which is meant for its values. A search for the
        // winners would fill the memory if it could spend all of that.
        let extra_steps = largest.saturating_mul(WINNER_STEPS_A_SIZE);
        let search_steps = Budget::DEFAULT_STEPS.saturating_add(extra_steps);
        let solver = Solver { board, ending: self.ending(), values: &values };
        let (losing, winners_unknown_from) =
            budget.with_at_most(search_steps, |budget| solver.losing(rows, largest, budget));

        let first_unvalued = values.len() as u64;
        let mut table = Tabulation {
            largest,
            values_unknown_from: (first_unvalued <= largest).then_some(first_unvalued),
            values: Some(values),
            period,
            rows,
            losing,
            winners_unknown_from,
            notes: Vec::new(),
        };
        table.notes = notes(&table, board);
        Some(table)
    }
}

/// The values of single heaps, as far as the budget goes.
fn affordable_values(board: &dyn Theory, largest: u64, budget: &mut Budget) -> Vec<u64> {
    // Half of the steps pay for the sizes, one by one, and the rest for working their values out.
    let count_paid_for = |half: &mut Budget| {
        (0..=largest).take_while(|_| half.spend(VALUE_STEPS).is_ok()).count() as u64
    };
    let count = budget.with_half(count_paid_for);
    board.row_values(count, &mut Search::new(budget))
}

/// Finds who wins the positions of a table.
struct Solver<'a> {
    board: &'a dyn Theory,
    ending: Ending,
    values: &'a [u64],
}

impl Solver<'_> {
    /// The lost positions, and the size of heap at which the budget ran out, if it did.
    fn losing(
        &self,
        rows: usize,
        largest: u64,
        budget: &mut Budget,
    ) -> (Vec<Vec<u64>>, Option<u64>) {
        let search = &mut Search::new(budget);
        let mut losing = Vec::new();
        let mut unknown_from = None;
        for size in 0..=largest {
            let Ok(found) = self.losing_with_largest(rows, size, search) else {
                unknown_from = Some(size);
                break;
            };
            losing.extend(found);
        }
        losing.sort_unstable();
        (losing, unknown_from)
    }

    /// The lost positions whose largest heap has this size.
    fn losing_with_largest(
        &self,
        rows: usize,
        size: u64,
        search: &mut Search,
    ) -> Result<Vec<Vec<u64>>, TooHard> {
        let mut losing = Vec::new();
        for mut heaps in rising_lists(rows - 1, size) {
            heaps.push(size);
            search.spend(POSITION_STEPS)?;
            if !self.mover_wins(&heaps, search)? {
                losing.push(heaps);
            }
        }
        Ok(losing)
    }

    fn mover_wins(&self, heaps: &[u64], search: &mut Search) -> Result<bool, TooHard> {
        let rows_have_values = self.board.value_source() != ValueSource::WholeGame;
        if rows_have_values && self.board.is_decided_by_values(self.ending) {
            let value = |&size: &u64| self.values.get(size as usize).copied().ok_or(TooHard);
            let values: Vec<u64> = heaps.iter().map(value).collect::<Result<_, _>>()?;
            return Ok(NimSum::of(&values).mover_wins(self.ending));
        }
        self.board.resized(heaps).ok_or(TooHard)?.mover_wins(self.ending, search)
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

fn notes(table: &Tabulation, board: &dyn Theory) -> Vec<String> {
    let mut notes = Vec::from_iter(board.table_note().map(String::from));
    if let Some(size) = table.values_unknown_from {
        notes.push(format!(
            "The values of rows of {size} or more are unknown, since they take too long to work \
             out."
        ));
    }
    if let Some(size) = table.winners_unknown_from {
        notes.push(format!(
            "The table leaves out who wins with a row of {size} or more, since that takes too \
             long to work out."
        ));
    }

    let may_repeat = [ValueSource::ShorterRows, ValueSource::SplitRows];
    if table.period.is_none() && may_repeat.contains(&board.value_source()) {
        notes.push("No period has been proved for these values, as far as the search went.".into());
    }
    notes
}
