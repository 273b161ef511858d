//! The end of a misère game, once at most one value is above 1: leave an odd number of ones.

use itertools::Itertools;
use serde::Serialize;

use super::pieces::{Aim, Piece, Pieces};
use crate::coach::columns::ValueKind::{self, Grundy, Stones};
use crate::coach::method::{Method, Step};
use crate::model::words::{counted, is_or_are, parity};

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub(super) enum OddOnesStep {
    /// Misère changes nothing while two values are above 1.
    NotYet { kind: ValueKind },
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
            Self::NotYet { kind: Stones } => {
                "The last stone loses, but that changes nothing while two or more rows have more \
                 than one stone. When only one row has, cut it to 0 or 1, so as to leave an odd \
                 number of single stones."
                    .into()
            }
            Self::NotYet { kind: Grundy } => {
                "The last move loses, but that changes nothing while two or more values are above \
                 1. When only one is, make it 0 or 1, so that an odd number of the values are 1."
                    .into()
            }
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
                "When no value is above 1, whoever faces an odd number of 1s loses. Either they \
                 make the last move, or the reply can bring that about again."
                    .into()
            }
            Self::MakeOdd { kind, piece, ones, target } => {
                let change = match kind {
                    Stones => format!("leave {target} in {piece}"),
                    Grundy => format!("the value of {piece} must become {target}"),
                };
                format!(
                    "The number of {} must end up odd. So far it is {ones}, which is {}, so \
                     {change}.",
                    ones_name(kind),
                    parity(ones)
                )
            }
            Self::DropOne { kind: Stones, piece } => {
                format!("One fewer makes their number odd, so empty {piece}.")
            }
            Self::DropOne { kind: Grundy, piece } => {
                format!("To make the number of 1s odd, turn the value of {piece} from 1 into 0.")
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
    let singles = format!("there {} {}", is_or_are(ones), counted(ones, "single stone"));
    let values = match ones {
        0 => "no value is 1".into(),
        1 => "one value is 1".into(),
        _ => format!("{ones} values are 1"),
    };
    match (kind, large) {
        (Stones, None) => format!("No row has more than one stone, and {singles}."),
        (Grundy, None) => format!("No value is above 1, and {values}."),
        (Stones, Some(piece)) => format!(
            "Only {piece} has more than one stone, and {singles}. The player to move can cut that \
             row to 0 or 1, and so choose odd or even."
        ),
        (Grundy, Some(piece)) => format!(
            "Only {piece} has a value above 1, and {values}. The player to move can make that \
             large value 0 or 1, and so choose odd or even."
        ),
    }
}

/// Adds the steps that judge some values and, if they are won, say what a move must do to them.
pub(super) fn add_steps(method: &mut Method, pieces: &Pieces) -> Option<Aim> {
    let Pieces { kind, ref names, ref values } = *pieces;
    let large = values.iter().position(|&value| value > 1);
    let one_indexes = values.iter().positions(|&value| value == 1).collect_vec();
    let ones = one_indexes.len() as u64;

    method.twist_now(OddOnesStep::Endgame { kind });
    method.add_to_verdict(OddOnesStep::CountOnes {
        kind,
        large: large.map(|index| names[index]),
        ones,
    });
    method.add_to_verdict(OddOnesStep::OddOnesLose { kind });

    let is_even = ones.is_multiple_of(2);
    match (large, one_indexes.first()) {
        (Some(index), _) => {
            let target = u64::from(is_even);
            method.add_to_finding(OddOnesStep::MakeOdd { kind, piece: names[index], ones, target });
            Some(Aim::Lower { index, target })
        }
        (None, Some(&index)) if is_even => {
            method.add_to_finding(OddOnesStep::DropOne { kind, piece: names[index] });
            Some(Aim::Lower { index, target: 0 })
        }
        (None, None) if kind == Grundy => {
            method.add_to_finding(OddOnesStep::RaiseOne);
            Some(Aim::RaiseToOne)
        }
        _ => None,
    }
}
