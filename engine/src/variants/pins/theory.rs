//! How a take-and-break game is won: by a table of values in normal play, and in misère by search.
//! Kayles alone has a formula for misère.

use super::moves::{most_steps, moves_where};
use super::rules::PinGame;
use crate::coach::method::Method;
use crate::coach::methods::kayles;
use crate::coach::methods::values::{self, ValuedGame};
use crate::model::rules::Rules;
use crate::solve::formulas::kayles::RowCounts;
use crate::solve::formulas::octal::{RowValues, row_values};
use crate::solve::search::Search;
use crate::solve::theory::{
    Theory, ValueSource, general_mover_wins, general_winning_moves, method_by_search,
};
use crate::{Ending, Figure, Move, OctalCode, Period, TooHard};

/// An explanation shows the values of rows up to this size.
const SHOWN_VALUES: u64 = 24;

/// It gives their period if the rows up to this size prove one.
const ROWS_FOR_PERIOD: u64 = 200;

/// The values of all the game's rows, and of those up to `at_least`.
fn table(game: &impl PinGame, at_least: u64, search: &mut Search) -> Result<RowValues, TooHard> {
    search.spend(game.weight())?;
    let largest = game.rows().iter().copied().fold(at_least, u64::max);
    row_values(game.code(), largest, search)
}

fn is_misere_kayles(game: &impl PinGame, ending: Ending) -> bool {
    ending == Ending::Misere && game.code().shortest() == OctalCode::KAYLES
}

fn misere_kayles_wins(
    game: &impl PinGame,
    most: usize,
    search: &mut Search,
) -> Result<Vec<Move>, TooHard> {
    let values = table(game, 0, search)?;
    let counts = RowCounts::of(game.rows(), &values);
    if !counts.mover_wins() {
        return Ok(Vec::new());
    }

    let may_reach_exception = counts.is_near_exception();
    moves_where(game, values.period, most, search, |heap, left, right| {
        let pins = game.rows()[heap];
        if may_reach_exception {
            !counts.without_row(pins).with_row(left).with_row(right).mover_wins()
        } else {
            counts.nim_sum ^ values.of(pins) == values.of(left) ^ values.of(right)
        }
    })
}

impl<G: PinGame> Theory for G {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        let values = table(self, 0, search)?;
        Ok(self.rows().iter().map(|&pins| values.of(pins)).collect())
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let values = table(self, 0, search)?;
        moves_where(self, values.period, most, search, |heap, left, right| {
            values.of(left) ^ values.of(right) == targets[heap]
        })
    }

    fn spend_worst_moves_to(&self, search: &mut Search) -> Result<(), TooHard> {
        let period = table(self, 0, search)?.period;
        search.spend(most_steps(self, period))
    }

    fn mover_wins(&self, ending: Ending, search: &mut Search) -> Result<bool, TooHard> {
        if is_misere_kayles(self, ending) {
            return Ok(RowCounts::of(self.rows(), &table(self, 0, search)?).mover_wins());
        }
        general_mover_wins(self, ending, search)
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        if is_misere_kayles(self, ending) {
            return misere_kayles_wins(self, most, search);
        }
        general_winning_moves(self, ending, most, search)
    }

    fn value_source(&self) -> ValueSource {
        ValueSource::SplitRows
    }

    fn method(&self, ending: Ending, search: &mut Search) -> Result<Method, TooHard> {
        if ending == Ending::Misere && !is_misere_kayles(self, ending) {
            return method_by_search(self, ending, search);
        }

        let table = table(self, ROWS_FOR_PERIOD, search)?;
        let mut method = match ending {
            Ending::Normal => {
                values::method(&[ValuedGame { game: None, board: self }], ending, search)?
            }
            Ending::Misere => {
                let after = |played: &Move| self.after(played).rows().to_vec();
                kayles::misere_method(self, &table, after, search)?
            }
        };
        let values = (0..=SHOWN_VALUES).map(|pins| table.of(pins)).collect();
        method.figures.insert(0, Figure::Values { values, period: table.period });
        Ok(method)
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        let mut resized = self.clone();
        *resized.rows_mut() = heaps.into();
        Some(Box::new(resized))
    }

    fn period(&self, search: &mut Search) -> Option<Period> {
        row_values(self.code(), u64::MAX, search).ok()?.period
    }
}
