//! Moore's method: make the count of each size of group a multiple of `k + 1`.

use itertools::Itertools;
use serde::Serialize;

use super::nim_sum::{plurals, splitting};
use super::pieces::Pieces;
use crate::coach::columns::ValueKind;
use crate::coach::method::{Method, Step};
use crate::model::words::{MOST_SPELT_OUT, counted, is_or_are, listed, rows_named};
use crate::solve::formulas::balance::{self, Adjustment};
use crate::{Ending, MAX_NUMBER, Move};

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub(super) enum MooreStep {
    /// Misère changes nothing while more than `k` rows are above 1.
    TooManyLarge { k: u64 },
    /// Misère has a rule of its own from here on.
    FewLarge,
    /// Finds the sizes of group whose counts are not multiples of the modulus.
    Counts { modulus: u64, unbalanced: Vec<u64> },
    /// The rule.
    MultiplesLose { k: u64, ending: Ending },
    /// Says how the rows are to be rebuilt.
    Rebuild,
    /// Takes a size of group, and all smaller ones, from some rows.
    TakeGroups { size: u64, count: u64, rows: Vec<usize> },
    /// Gives a size of group back to some rows that have lost a larger one.
    GiveGroups { size: u64, count: u64, rows: Vec<usize> },
    /// Finds the rows that are above 1, and counts the single stones.
    LargeRows { rows: Vec<usize>, ones: u64 },
    /// The rule for single stones.
    LosingSingles { k: u64 },
    /// Cuts the large rows to 1, and then empties rows until `to` are left.
    Shrink { has_large: bool, singles: u64, to: u64 },
    /// Takes what makes the rows these sizes.
    Leave { from: Vec<u64>, to: Vec<u64> },
}

impl MooreStep {
    pub(super) fn counts(rows: &[u64], modulus: u64) -> Self {
        let columns = Pieces::rows(rows).columns(modulus).columns;
        let unbalanced = columns.iter().filter(|column| !column.balanced);
        Self::Counts { modulus, unbalanced: unbalanced.map(|column| column.size).collect() }
    }
}

impl Step for MooreStep {
    fn sentence(&self) -> String {
        match *self {
            Self::TooManyLarge { k } => format!(
                "The last stone loses, but that changes nothing until one move can cut every row \
                 that has more than one stone. Then leave only single stones: {}.",
                losing_singles_text(k)
            ),
            Self::FewLarge => "The last stone loses, and the end is near, so count single stones \
                               instead of groups."
                .into(),
            Self::Counts { modulus, ref unbalanced } => {
                format!("{} {}", splitting(ValueKind::Stones), counts_text(unbalanced, modulus))
            }
            Self::MultiplesLose { k, ending: Ending::Normal } => format!(
                "Whoever faces counts that are all multiples of {} loses: any move spoils one, \
                 and the reply can mend them all. Whoever faces other counts wins, by mending \
                 them.",
                k + 1
            ),
            Self::MultiplesLose { k, ending: Ending::Misere } => format!(
                "For now, whoever faces counts that are all multiples of {} loses. Whoever faces \
                 other counts wins, by making them so.",
                k + 1
            ),
            Self::Rebuild => "Mend the counts one by one, from the largest size down. If the rows \
                              that are cut already can make a count up, give them one group each \
                              until it is right. If they cannot, take the extra groups from other \
                              rows, which lose their smaller groups too."
                .into(),
            Self::TakeGroups { size, count, ref rows } => format!(
                "The count of {size}s is now {count}, which is {} too many. Take the group of \
                 {size} from {}.",
                rows.len(),
                rows_named(rows)
            ),
            Self::GiveGroups { size, count, ref rows } => format!(
                "The count of {size}s is now {count}, which is {} too few. Give a group of {size} \
                 to {}.",
                rows.len(),
                rows_named(rows)
            ),
            Self::LargeRows { ref rows, ones } => {
                let large = match rows.len() {
                    0 => "No row has".into(),
                    1 => format!("Only {} has", rows_named(rows)),
                    _ => format!("Only {} have", rows_named(rows)),
                };
                let verb = is_or_are(ones);
                let singles = counted(ones, "single stone");
                format!("{large} more than one stone, and there {verb} {singles}.")
            }
            Self::LosingSingles { k } => format!(
                "When only single stones are left, a move takes up to {k} of them, and the reply \
                 can make that up to {}. So the losing numbers of them are {}.",
                k + 1,
                losing_singles_text(k)
            ),
            Self::Shrink { has_large, singles, to } => shrink_text(has_large, singles, to),
            Self::Leave { ref to, .. } => {
                format!("So the rows must become {}.", listed(to, "and"))
            }
        }
    }

    fn played(&self) -> Option<Move> {
        let Self::Leave { from, to } = self else { return None };
        Some(Move::Takes { takes: from.iter().zip(to).map(|(from, to)| from - to).collect() })
    }

    fn loss(&self) -> Option<String> {
        match *self {
            Self::MultiplesLose { k, .. } => Some(format!("every count a multiple of {}", k + 1)),
            Self::LosingSingles { .. } => Some("a losing number of single stones".into()),
            _ => None,
        }
    }
}

/// The losing numbers of single stones, such as `1, 4, 7 and so on`.
fn losing_singles_text(k: u64) -> String {
    format!("1, {}, {} and so on", k + 2, 2 * k + 3)
}

fn counts_text(unbalanced: &[u64], modulus: u64) -> String {
    match unbalanced.len() {
        0 => format!("Every count is a multiple of {modulus}, or is 0."),
        1 => format!("The count of {} is not a multiple of {modulus}.", plurals(unbalanced)),
        many if many > MOST_SPELT_OUT => {
            format!("{many} of the counts are not multiples of {modulus}.")
        }
        _ => format!("The counts of {} are not multiples of {modulus}.", plurals(unbalanced)),
    }
}

fn shrink_text(has_large: bool, singles: u64, to: u64) -> String {
    let emptied = counted(singles - to, "row");
    if !has_large {
        return format!("The nearest losing number below {singles} is {to}, so empty {emptied}.");
    }
    let cut =
        format!("Cut each larger row to 1, which leaves {}.", counted(singles, "single stone"));
    if singles == to {
        return format!("{cut} That is a losing number.");
    }
    format!(
        "{cut} The nearest losing number below that is {to}, so empty {emptied} too, beginning \
         with those that were cut."
    )
}

/// The method for taking from up to `k` rows.
pub(crate) fn method(rows: &[u64], k: u64, ending: Ending) -> Method {
    let mut method = Method::default();
    let large = rows.iter().positions(|&size| size > 1).collect_vec();
    let order = (0..rows.len()).collect_vec();

    let after = if ending == Ending::Misere && large.len() as u64 <= k {
        add_endgame_steps(&mut method, rows, large, k, &order)
    } else {
        add_column_steps(&mut method, rows, k, ending, &order)
    };
    if after != rows {
        method.add_to_finding(MooreStep::Leave { from: rows.into(), to: after });
    }
    method
}

/// Returns the rows to leave, which in a lost position are the same.
fn add_column_steps(
    method: &mut Method,
    rows: &[u64],
    k: u64,
    ending: Ending,
    order: &[usize],
) -> Vec<u64> {
    // No count reaches a modulus past the number of rows, so any such draws the same figure.
    method.figures.push(Pieces::rows(rows).figure(MAX_NUMBER.min(k + 1)));
    if ending == Ending::Misere {
        method.twist_later(MooreStep::TooManyLarge { k });
    }
    method.add_to_verdict(MooreStep::counts(rows, k + 1));
    method.add_to_verdict(MooreStep::MultiplesLose { k, ending });

    balance::balance_columns(rows, k + 1, order, |Adjustment { size, count, heaps, is_gift }| {
        if method.finding.is_empty() {
            method.add_to_finding(MooreStep::Rebuild);
        }
        let rows = heaps.to_vec();
        method.add_to_finding(match is_gift {
            true => MooreStep::GiveGroups { size, count, rows },
            false => MooreStep::TakeGroups { size, count, rows },
        });
    })
}

/// The same, where one move can leave only single stones.
fn add_endgame_steps(
    method: &mut Method,
    rows: &[u64],
    large: Vec<usize>,
    k: u64,
    order: &[usize],
) -> Vec<u64> {
    let has_large = !large.is_empty();
    let singles = rows.iter().filter(|&&size| size > 0).count() as u64;
    let ones = singles - large.len() as u64;
    method.twist_now(MooreStep::FewLarge);
    method.add_to_verdict(MooreStep::LargeRows { rows: large, ones });
    method.add_to_verdict(MooreStep::LosingSingles { k });

    let after = balance::leave_single_stones(rows, k + 1, order);
    if after != rows {
        method.add_to_finding(MooreStep::Shrink { has_large, singles, to: after.iter().sum() });
    }
    after
}
