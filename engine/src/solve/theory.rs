//! The trait through which a variant gives its formulas.

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::formulas::nim_sum::NimSum;
use super::search::{Forecast, Search, Searchable};
use crate::coach::method::Method;
use crate::coach::methods::common;
use crate::model::rules::Rules;
use crate::{Ending, Move, Period, TooHard};

/// `hard` chooses among this many winning moves at most.
const MOST_CANDIDATES: usize = 1000;

/// How a game's Grundy values are found.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub(crate) enum ValueSource {
    /// Each row's is its size.
    Size,
    /// Each row's is the remainder of its size.
    Remainder { divisor: u64 },
    /// The game's is the remainder of what is left to count.
    ToGo { divisor: u64 },
    /// Each row's comes from the shorter rows that it can become.
    ShorterRows,
    /// The same, but a move may leave two rows.
    SplitRows,
    /// The game's comes from the positions that it can reach.
    WholeGame,
}

/// How a variant is won. The defaults search, so a variant is exact before it has any formula.
pub(crate) trait Theory: Rules + Searchable {
    /// The Grundy values of the pieces that are played independently of each other.
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        Ok(vec![self.search_value(search)?])
    }

    /// The Grundy value of the board as a whole.
    fn grundy(&self, search: &mut Search) -> Result<u64, TooHard> {
        Ok(NimSum::of(&self.values(search)?).sum)
    }

    /// Up to `most` moves that bring one of the pieces to its target value.
    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        self.search_moves_to(targets[0], most, search)
    }

    /// Spends what a later `moves_to` may cost, where that may be far more than it costs now.
    fn spend_worst_moves_to(&self, _search: &mut Search) -> Result<(), TooHard> {
        Ok(())
    }

    /// Whether the pieces obey the misère rule of Nim on their values, alone or in a sum.
    fn is_tame(&self) -> bool {
        false
    }

    /// Whether the Grundy values say who wins. They always do in normal play.
    fn is_decided_by_values(&self, ending: Ending) -> bool {
        ending == Ending::Normal || self.is_tame()
    }

    /// Whether the mover wins a game of two.
    fn mover_wins(&self, ending: Ending, search: &mut Search) -> Result<bool, TooHard> {
        general_mover_wins(self, ending, search)
    }

    /// The first `most` moves that win a game of two.
    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        general_winning_moves(self, ending, most, search)
    }

    /// False where `winning_moves` gives a sample, however many it is asked for.
    fn lists_every_win(&self) -> bool {
        true
    }

    /// A winning move, picked at random; `None` if there is none.
    fn any_win(
        &self,
        ending: Ending,
        rng: &mut dyn Rng,
        search: &mut Search,
    ) -> Result<Option<Move>, TooHard> {
        let candidates = self.winning_moves(ending, MOST_CANDIDATES, search)?;
        Ok(candidates.choose(rng).cloned())
    }

    /// The move from a lost position that makes a mistake likeliest, where the variant knows it.
    fn best_try(&self, _ending: Ending, _rng: &mut dyn Rng) -> Option<Move> {
        None
    }

    /// How a game of three or more ends, from a board that has a move.
    fn forecast(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<Forecast, TooHard> {
        self.search_forecast(ending, players, search)
    }

    /// Spends as much as the costliest `forecast` in the rest of the game.
    fn spend_worst_forecast(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<(), TooHard> {
        self.forecast(ending, players, search)?;
        Ok(())
    }

    /// How a person finds `values`.
    fn value_source(&self) -> ValueSource {
        ValueSource::WholeGame
    }

    /// How a person judges a game of two, and finds its winning move.
    fn method(&self, ending: Ending, search: &mut Search) -> Result<Method, TooHard> {
        method_by_search(self, ending, search)
    }

    /// The same for a `forecast`, where there is more to it than search.
    fn method_for_several(
        &self,
        _ending: Ending,
        _players: usize,
        _search: &mut Search,
    ) -> Result<Option<Method>, TooHard> {
        Ok(None)
    }

    /// The same rules on one other heap, on two, or on `table_heaps`; `None` if the variant has no
    /// such table.
    fn resized(&self, _heaps: &[u64]) -> Option<Box<dyn Theory>> {
        None
    }

    /// How many heaps the positions in a table have.
    fn table_heaps(&self) -> usize {
        1
    }

    /// The Grundy values of one heap of each size below `count`, as far as the budget goes.
    fn row_values(&self, count: u64, search: &mut Search) -> Vec<u64> {
        (0..count).map_while(|size| self.resized(&[size])?.grundy(search).ok()).collect()
    }

    /// What a reader of a table must know about its heaps, in a sentence.
    fn table_note(&self) -> Option<&'static str> {
        None
    }

    /// From where, and how often, the values of single heaps repeat.
    fn period(&self, _search: &mut Search) -> Option<Period> {
        None
    }
}

/// Whether the mover wins: by the Grundy values where they decide it, and otherwise by search.
pub(crate) fn general_mover_wins(
    board: &(impl Theory + ?Sized),
    ending: Ending,
    search: &mut Search,
) -> Result<bool, TooHard> {
    if !board.is_decided_by_values(ending) {
        return board.search_mover_wins(ending, search);
    }
    Ok(NimSum::of(&board.values(search)?).mover_wins(ending))
}

/// The winning moves: by the Grundy values where they decide it, and otherwise by search.
pub(crate) fn general_winning_moves(
    board: &(impl Theory + ?Sized),
    ending: Ending,
    most: usize,
    search: &mut Search,
) -> Result<Vec<Move>, TooHard> {
    if !board.is_decided_by_values(ending) {
        return board.search_winning_moves(ending, most, search);
    }

    let values = board.values(search)?;
    let sum = NimSum::of(&values);
    if !sum.mover_wins(ending) {
        return Ok(Vec::new());
    }
    let targets: Vec<u64> = values.into_iter().map(|value| sum.target(value, ending)).collect();
    board.moves_to(&targets, most, search)
}

/// The method for a game of two that no rule decides, which is to try every move.
pub(crate) fn method_by_search(
    board: &(impl Theory + ?Sized),
    ending: Ending,
    search: &mut Search,
) -> Result<Method, TooHard> {
    let winning = board.winning_moves(ending, 1, search)?.pop();
    Ok(common::searched(winning))
}
