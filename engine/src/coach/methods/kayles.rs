//! The method for misère Kayles: the nim-sum decides, but for Sibert and Conway's exceptions.

use itertools::Itertools;
use serde::Serialize;

use super::nim_sum;
use super::values::{self, ValuedGame};
use crate::coach::method::{Method, Step};
use crate::model::words::listed;
use crate::solve::formulas::kayles::{Amount, EXCEPTIONS, NAMED_SIZES, RowCounts};
use crate::solve::formulas::octal::RowValues;
use crate::solve::search::Search;
use crate::solve::theory::Theory;
use crate::{Ending, Move, TooHard};

/// An exception, without the sizes that are too large to come about.
#[derive(Clone, Serialize)]
struct Exception(Vec<(Amount, Vec<u64>)>);

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum KaylesStep {
    /// Neither this position nor the next can be an exception.
    NoExceptionNear { sizes: [u64; 8] },
    /// There are exceptions to look out for.
    HasExceptions,
    /// The rule.
    ExceptionsReverse,
    /// Shows one exception, numbered from 1.
    Exception { number: usize, rows: Exception },
    /// Finds the first exception that the rows are.
    Compare { exception: Option<usize> },
    /// Finds the first move that leaves a lost position by that rule.
    TestMoves { played: Move, leaves: Vec<u64>, nim_sum: u64, exception: Option<usize> },
}

impl Step for KaylesStep {
    fn sentence(&self) -> String {
        match self {
            Self::NoExceptionNear { sizes } => format!(
                "The last pin loses, but that changes nothing yet. It can matter only when every \
                 row has {} pins, and no single move brings that about here.",
                listed(sizes, "or")
            ),
            Self::HasExceptions => "The last pin loses. The nim-sum still says who wins, but for \
                                    a few exceptions. Those that need a longer row than any here \
                                    are left out below."
                .into(),
            Self::ExceptionsReverse => {
                "Whoever faces a nim-sum of 0 loses, and whoever faces another wins. In an \
                 exception it is the other way round. Rows whose sizes are joined by \"or\" are \
                 counted together, and 0 is an even number."
                    .into()
            }
            Self::Exception { number, rows } => {
                format!("Exception {number}: {}, and no other rows.", rows.text())
            }
            Self::Compare { exception } => {
                format!("These rows are {}.", exception_text(*exception))
            }
            Self::TestMoves { leaves, nim_sum, exception, .. } => {
                let rows = if leaves.len() == 1 { "a row" } else { "rows" };
                format!(
                    "Try the moves one by one, and test what each leaves in the same way. One \
                     leaves {rows} of {}. That has a nim-sum of {nim_sum} and is {}, so whoever \
                     faces it loses.",
                    listed(leaves, "and"),
                    exception_text(*exception)
                )
            }
        }
    }

    fn played(&self) -> Option<Move> {
        match self {
            Self::TestMoves { played, .. } => Some(played.clone()),
            _ => None,
        }
    }
}

fn exception_text(exception: Option<usize>) -> String {
    exception.map_or("no exception".into(), |number| format!("exception {number}"))
}

impl Exception {
    /// The exceptions that rows of up to this size can be or become.
    fn all_within(largest: u64) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        for exception in EXCEPTIONS.iter().filter_map(|terms| Self::within(terms, largest)) {
            if !found.iter().any(|earlier| exception.is_case_of(earlier)) {
                found.push(exception);
            }
        }
        found
    }

    /// One exception without its larger sizes; `None` if it needs a row that has one of those.
    fn within(terms: &[(Amount, &[u64])], largest: u64) -> Option<Self> {
        let mut kept = Vec::new();
        for &(amount, sizes) in terms {
            let sizes = sizes.iter().copied().filter(|&size| size <= largest).collect_vec();
            if !sizes.is_empty() {
                kept.push((amount, sizes));
            } else if amount != Amount::Even {
                return None;
            }
        }
        Some(Self(kept))
    }

    /// Whether another exception covers this one. It does if it asks for the same rows, and beyond
    /// those only for even numbers of others, since 0 is even.
    fn is_case_of(&self, other: &Self) -> bool {
        let is_met = |term: &(Amount, _)| self.0.contains(term) || term.0 == Amount::Even;
        self.0.iter().all(|term| other.0.contains(term)) && other.0.iter().all(is_met)
    }

    fn text(&self) -> String {
        let term = |(amount, sizes): &(Amount, Vec<u64>)| {
            let amount = match amount {
                Amount::Even => "an even number of rows",
                Amount::Odd => "an odd number of rows",
                Amount::One => "one row",
            };
            format!("{amount} of {}", listed(sizes, "or"))
        };
        self.0.iter().map(term).join(", with ")
    }
}

/// The number of the first of these exceptions that some rows are.
fn number_of(exceptions: &[Exception], counts: RowCounts) -> Option<usize> {
    exceptions.iter().position(|exception| counts.fits(&exception.0)).map(|index| index + 1)
}

/// The method for a misère game. `after` gives the rows that a move leaves.
pub(crate) fn misere_method(
    board: &dyn Theory,
    table: &RowValues,
    after: impl Fn(&Move) -> Vec<u64>,
    search: &mut Search,
) -> Result<Method, TooHard> {
    let rows = board.heaps();
    let counts = RowCounts::of(&rows, table);
    let games = [ValuedGame { game: None, board }];
    let mut method = Method::default();
    let pieces = values::add_values(&mut method, &games, search)?;
    method.figures.push(pieces.figure(2));

    if !counts.is_near_exception() {
        method.twist_later(KaylesStep::NoExceptionNear { sizes: NAMED_SIZES });
        if let Some(aim) = nim_sum::add_steps_to_zero(&mut method, &pieces, Ending::Misere) {
            values::add_move(&mut method, &games, &pieces, &aim, search)?;
        }
        return Ok(method);
    }

    let exceptions = Exception::all_within(rows.iter().copied().max().unwrap_or(0));
    method.twist_now(KaylesStep::HasExceptions);
    nim_sum::add_nim_sum(&mut method, &pieces);
    method.add_to_verdict(KaylesStep::ExceptionsReverse);
    for (number, rows) in (1..).zip(exceptions.clone()) {
        method.add_to_verdict(KaylesStep::Exception { number, rows });
    }
    method.add_to_verdict(KaylesStep::Compare { exception: number_of(&exceptions, counts) });

    if let Some(played) = board.winning_moves(Ending::Misere, 1, search)?.pop() {
        let mut leaves = after(&played);
        leaves.retain(|&size| size > 0);
        let counts = RowCounts::of(&leaves, table);
        let nim_sum = counts.nim_sum;
        let exception = number_of(&exceptions, counts);
        method.add_to_finding(KaylesStep::TestMoves { played, leaves, nim_sum, exception });
    }
    Ok(method)
}
