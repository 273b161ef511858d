//! The end of a misère game, once at most one value is above 1: leave an odd number of ones.

use itertools::Itertools;
use serde::Serialize;

use super::pieces::{Aim, Piece, Pieces};
use crate::coach::columns::ValueKind::{self, Grundy, Stones};
use crate::coach::method::{Method, Step};
use crate::model::words::{counted, parity};

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum OddOnesStep {
    /// Misère has a rule of its own from here on.
    Endgame { kind: ValueKind },
    /// Finds the piece that is above 1, if there is one, and counts the ones.
    CountOnes { kind: ValueKind, large: Option<Piece>, ones: u64 },
    /// The rule.
    OddOnesLose { kind: ValueKind },
    /// Finds what the large piece must become.
    MakeOdd { kind: ValueKind, piece: Piece, ones: u64, target: u64 },
    /// With no large piece, one of the ones must go.
    DropOne { kind: ValueKind, piece: Piece },
    /// With no ones either, a one must be made.
    RaiseOne,
}

impl Step for OddOnesStep {
    fn sentence(&self) -> String {
        match *self {
            Self::Endgame { kind } => format!(
                "The last {} loses, and here that changes the usual rule.",
                if kind == Stones { "stone" } else { "move" }
            ),
            Self::CountOnes { kind, large, ones } => count_sentence(kind, large, ones),
            Self::OddOnesLose { kind: Stones } => {
                "When only single stones are left, they go one a turn. So whoever faces an odd \
                 number of them must take the last, and loses."
                    .into()
            }
            Self::OddOnesLose { kind: Grundy } => {
                "When no value is above 1, whoever faces an odd number of 1s loses. Whatever they \
                 do, the reply can bring that about again."
                    .into()
            }
            Self::MakeOdd { kind, piece, ones, target } => {
                let change = match kind {
                    Stones => format!("leave {target} in {piece}"),
                    Grundy => format!("the value of {piece} must become {target}"),
                };
                format!(
                    "The number of {} must end up odd. So far it is {ones}, which is {}, so {change}.",
                    ones_name(kind),
                    parity(ones)
                )
            }
            Self::DropOne { kind: Stones, piece } => {
                format!("One fewer makes their number odd, so empty {piece}.")
            }
            Self::DropOne { kind: Grundy, piece } => {
                format!(
                    "One 1 fewer makes their number odd, so the value of {piece} must become 0."
                )
            }
            Self::RaiseOne => "Every value is 0, so one of them must become 1.".into(),
        }
    }

    fn loss(&self) -> Option<String> {
        match self {
            Self::OddOnesLose { kind: Stones } => Some("an odd number of single stones".into()),
            Self::OddOnesLose { kind: Grundy } => {
                Some("an odd number of values that are 1, and none above 1".into())
            }
            _ => None,
        }
    }
}

fn ones_name(kind: ValueKind) -> &'static str {
    match kind {
        Stones => "single stones",
        Grundy => "1s",
    }
}

fn count_sentence(kind: ValueKind, large: Option<Piece>, ones: u64) -> String {
    let choice = match large {
        Some(_) => " The player to move can leave 0 or 1 there, and so choose odd or even.",
        None => "",
    };
    let large = match (kind, large) {
        (Stones, Some(piece)) => format!("Only {piece} has more than one stone"),
        (Stones, None) => "No row has more than one stone".into(),
        (Grundy, Some(piece)) => format!("Only {piece} has a value above 1"),
        (Grundy, None) => "No value is above 1".into(),
    };
    let verb = if ones == 1 { "is" } else { "are" };
    match kind {
        Stones => format!("{large}, and there {verb} {}.{choice}", counted(ones, "single stone")),
        Grundy => format!("{large}, and {} {verb} exactly 1.{choice}", counted(ones, "value")),
    }
}

/// Adds the steps that judge some values and, if they are won, say what a move must do to them.
pub(super) fn add_steps(method: &mut Method, pieces: &Pieces) -> Option<Aim> {
    let Pieces { kind, ref names, ref values } = *pieces;
    let large = values.iter().position(|&value| value > 1);
    let one_indexes = values.iter().positions(|&value| value == 1).collect_vec();
    let ones = one_indexes.len() as u64;

    method.twist_now(OddOnesStep::Endgame { kind });
    method.judge(OddOnesStep::CountOnes { kind, large: large.map(|index| names[index]), ones });
    method.judge(OddOnesStep::OddOnesLose { kind });

    let is_even = ones.is_multiple_of(2);
    match (large, one_indexes.first()) {
        (Some(index), _) => {
            let target = u64::from(is_even);
            method.find(OddOnesStep::MakeOdd { kind, piece: names[index], ones, target });
            Some(Aim::Lower { index, target })
        }
        (None, Some(&index)) if is_even => {
            method.find(OddOnesStep::DropOne { kind, piece: names[index] });
            Some(Aim::Lower { index, target: 0 })
        }
        (None, None) if kind == Grundy => {
            method.find(OddOnesStep::RaiseOne);
            Some(Aim::RaiseToOne)
        }
        _ => None,
    }
}
