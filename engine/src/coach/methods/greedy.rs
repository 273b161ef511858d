//! The method for Greedy Nim: leave an even number of largest rows.

use itertools::Itertools;
use serde::Serialize;

use super::odd_ones::OddOnesStep;
use super::pieces::{Aim, Pieces};
use super::{common, odd_ones};
use crate::Ending;
use crate::coach::columns::ValueKind;
use crate::coach::method::{Method, Step};
use crate::model::words::{counted, is_or_are, parity};

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum GreedyStep {
    /// Counts the largest rows.
    Largest { size: u64, count: u64 },
    /// The rule.
    EvenLargestLose { ending: Ending },
    /// Looks at the largest of the rows that a move in this one leaves alone.
    Others { row: usize, size: u64, count: u64 },
}

impl Step for GreedyStep {
    fn sentence(&self) -> String {
        match *self {
            Self::Largest { size, count } => format!(
                "The largest size is {size}, and there {} of that size, which is an {} number.",
                there_are(count),
                parity(count)
            ),
            Self::EvenLargestLose { ending: Ending::Normal } => {
                "Whoever faces an even number of largest rows loses: any move makes that number \
                 odd, and the reply can make it even again."
                    .into()
            }
            Self::EvenLargestLose { ending: Ending::Misere } => {
                "For now, whoever faces an even number of largest rows loses.".into()
            }
            Self::Others { row, count: 0, .. } => {
                format!("No other row has any stones, so empty row {}.", row + 1)
            }
            Self::Others { row, size, count } => {
                let row = row + 1;
                let choice = match count % 2 {
                    0 => format!("That is even, so empty row {row}."),
                    _ => format!("That is odd, so cut row {row} to {size} as well."),
                };
                format!(
                    "Apart from row {row}, the largest size is {size}, and there {} of it. \
                     {choice}",
                    there_are(count)
                )
            }
        }
    }

    fn loss(&self) -> Option<String> {
        matches!(self, Self::EvenLargestLose { .. })
            .then(|| "an even number of largest rows".into())
    }
}

/// `is 1 row` or `are 2 rows`.
fn there_are(rows: u64) -> String {
    format!("{} {}", is_or_are(rows), counted(rows, "row"))
}

/// The largest size among some rows, and the indexes of those that have it. Empty rows do not
/// count.
fn largest(rows: &[u64]) -> (u64, Vec<usize>) {
    let size = rows.iter().copied().max().unwrap_or(0);
    (size, rows.iter().positions(|&other| other > 0 && other == size).collect())
}

pub(crate) fn method(rows: &[u64], ending: Ending) -> Method {
    let mut method = Method::default();
    if ending == Ending::Misere {
        if rows.iter().filter(|&&size| size > 1).count() < 2 {
            let aim = odd_ones::add_steps(&mut method, &Pieces::rows(rows));
            if let Some(Aim::Lower { index, target }) = aim {
                method.add_to_finding(common::cut(rows, index, target));
            }
            return method;
        }
        method.twist_later(OddOnesStep::NotYet { kind: ValueKind::Stones });
    }

    let (size, holders) = largest(rows);
    method.add_to_verdict(GreedyStep::Largest { size, count: holders.len() as u64 });
    method.add_to_verdict(GreedyStep::EvenLargestLose { ending });
    if holders.len().is_multiple_of(2) {
        return method;
    }

    let row = holders[0];
    let mut others = rows.to_vec();
    others[row] = 0;
    let (size, holders) = largest(&others);
    let target = if holders.len().is_multiple_of(2) { 0 } else { size };
    method.add_to_finding(GreedyStep::Others { row, size, count: holders.len() as u64 });
    method.add_to_finding(common::cut(rows, row, target));
    method
}
