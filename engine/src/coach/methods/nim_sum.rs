//! Bouton's method: count the groups of each size, and make every count even.

use itertools::Itertools;
use serde::Serialize;

use super::odd_ones::OddOnesStep;
use super::pieces::{Aim, Piece, Pieces};
use super::{common, odd_ones};
use crate::Ending;
use crate::coach::columns::{ValueKind, groups};
use crate::coach::method::{Method, Step};
use crate::model::words::{MOST_SPELT_OUT, listed};
use crate::solve::formulas::nim_sum::NimSum;

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum NimSumStep {
    /// Finds the sizes of group whose counts are odd, and adds them up.
    NimSum { kind: ValueKind, odd: Vec<u64>, nim_sum: u64 },
    /// The rule.
    ZeroLoses { ending: Ending },
    /// Finds the first piece that has a group of the largest odd size.
    Pick { kind: ValueKind, group: u64, piece: Piece },
    /// Finds what that piece must become.
    Xor { kind: ValueKind, value: u64, nim_sum: u64, target: u64 },
}

impl Step for NimSumStep {
    fn sentence(&self) -> String {
        match *self {
            Self::NimSum { kind, ref odd, nim_sum } => {
                format!("{} {}", splitting(kind), odd_counts(odd, nim_sum))
            }
            Self::ZeroLoses { ending: Ending::Normal } => {
                "Whoever faces a nim-sum of 0 loses: any move changes it, and the reply can make \
                 it 0 again. Whoever faces another nim-sum wins, by making it 0."
                    .into()
            }
            Self::ZeroLoses { ending: Ending::Misere } => {
                "For now, whoever faces a nim-sum of 0 loses. Whoever faces another nim-sum wins, \
                 by making it 0."
                    .into()
            }
            Self::Pick { kind, group, piece } => {
                let holder = match kind {
                    ValueKind::Stones => piece.to_string(),
                    ValueKind::Grundy => format!("the value of {piece}"),
                };
                format!(
                    "The largest size of group with an odd count is {group}, so move where there \
                     is a group of {group}. There is one in {holder}."
                )
            }
            Self::Xor { kind, value, nim_sum, target } => {
                let rule = match kind {
                    ValueKind::Stones => "That row XOR the nim-sum is how many to leave there",
                    ValueKind::Grundy => "That value XOR the nim-sum is the value to leave there",
                };
                format!("{rule}: {value} XOR {nim_sum} = {target}. {}", xor_working(value, nim_sum))
            }
        }
    }

    fn loss(&self) -> Option<String> {
        matches!(self, Self::ZeroLoses { .. }).then(|| "a nim-sum of 0".into())
    }
}

/// How to count groups, as a sentence.
pub(super) fn splitting(kind: ValueKind) -> String {
    let number = if kind == ValueKind::Stones { "row" } else { "value" };
    format!(
        "Split each {number} into groups of 1, 2, 4, 8 and so on, always making the largest that \
         fits. Count the groups of each size."
    )
}

/// `4s and 1s`.
pub(super) fn plurals(sizes: &[u64]) -> String {
    listed(&sizes.iter().map(|size| format!("{size}s")).collect_vec(), "and")
}

fn odd_counts(odd: &[u64], nim_sum: u64) -> String {
    let found = match odd {
        [] => "Every count is even, so the nim-sum is 0.".into(),
        [size] => format!("Only the count of {size}s is odd, so the nim-sum is {size}."),
        _ if odd.len() > MOST_SPELT_OUT => format!("Here the nim-sum is {nim_sum}."),
        _ => format!(
            "The counts of {} are odd, so the nim-sum is {} = {nim_sum}.",
            plurals(odd),
            odd.iter().join(" + ")
        ),
    };
    format!("The sizes whose counts are odd add up to the nim-sum. {found}")
}

fn xor_working(value: u64, nim_sum: u64) -> String {
    let rule = "XOR crosses out the groups that both numbers have, and adds up the rest.";
    if groups(value | nim_sum).len() > MOST_SPELT_OUT {
        return rule.into();
    }
    let sum = |number| groups(number).iter().join(" + ");
    let rest = if value == nim_sum { "nothing".into() } else { sum(value ^ nim_sum) };
    format!("{rule} The groups are ({}) and ({}), so the rest is {rest}.", sum(value), sum(nim_sum))
}

/// The method for plain Nim.
pub(crate) fn method(rows: &[u64], ending: Ending) -> Method {
    let mut method = Method::default();
    let aim = add_steps(&mut method, &Pieces::rows(rows), ending);
    if let Some(Aim::Lower { index, target }) = aim {
        method.add_to_finding(common::cut(rows, index, target));
    }
    method
}

/// Adds the steps that judge some values and, if they are won, say what a move must do to them.
pub(super) fn add_steps(method: &mut Method, pieces: &Pieces, ending: Ending) -> Option<Aim> {
    method.figures.push(pieces.figure(2));
    if ending == Ending::Misere {
        if pieces.values.iter().filter(|&&value| value > 1).count() < 2 {
            return odd_ones::add_steps(method, pieces);
        }
        method.twist_later(OddOnesStep::NotYet { kind: pieces.kind });
    }
    add_steps_to_zero(method, pieces, ending)
}

/// The same, where it is a nim-sum of 0 that loses.
pub(super) fn add_steps_to_zero(
    method: &mut Method,
    pieces: &Pieces,
    ending: Ending,
) -> Option<Aim> {
    let kind = pieces.kind;
    let nim_sum = add_nim_sum(method, pieces);
    method.add_to_verdict(NimSumStep::ZeroLoses { ending });

    let group = *groups(nim_sum).first()?;
    let (index, &value) = pieces.values.iter().find_position(|&value| value & group > 0)?;
    let target = value ^ nim_sum;
    method.add_to_finding(NimSumStep::Pick { kind, group, piece: pieces.names[index] });
    method.add_to_finding(NimSumStep::Xor { kind, value, nim_sum, target });
    Some(Aim::Lower { index, target })
}

/// Adds the step that finds the nim-sum, and returns that.
pub(super) fn add_nim_sum(method: &mut Method, pieces: &Pieces) -> u64 {
    let nim_sum = NimSum::of(&pieces.values).sum;
    method.add_to_verdict(NimSumStep::NimSum { kind: pieces.kind, odd: groups(nim_sum), nim_sum });
    nim_sum
}
