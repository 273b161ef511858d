//! The method for Fibonacci Nim: split the row into Fibonacci numbers, and take the smallest.

use itertools::Itertools;
use serde::Serialize;

use crate::coach::method::{Method, Step};
use crate::solve::formulas::zeckendorf::zeckendorf;
use crate::{Ending, Figure, Move};

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum FibonacciStep {
    /// Misère is normal play for all the stones but the last.
    SetAside { rest: u64 },
    /// The rule where only that stone is left.
    OnlyLastStone,
    /// Splits the stones into their Zeckendorf sum.
    Parts { number: u64, parts: Vec<u64> },
    /// The rule: compares the smallest part with the limit.
    SmallestPart { part: u64, limit: u64 },
    /// Takes that part.
    TakePart { part: u64, next: Option<u64> },
}

impl Step for FibonacciStep {
    fn sentence(&self) -> String {
        match *self {
            Self::SetAside { rest: 0 } => "The last stone loses, so nobody wants it.".into(),
            Self::SetAside { rest } => format!(
                "The last stone loses, so set it aside. That leaves {rest} to play for, and \
                 whoever takes the last of those wins."
            ),
            Self::OnlyLastStone => "Only that stone is left, and it must be taken.".into(),
            Self::Parts { number, ref parts } => {
                let split = match parts[..] {
                    [_] => format!("{number} is one of them, so it is a single part."),
                    _ => format!(
                        "Split {number} into such numbers, always choosing the largest that fits. \
                         The parts are {}.",
                        parts.iter().join(" + ")
                    ),
                };
                format!(
                    "The Fibonacci numbers are 1, 2, 3, 5, 8, 13 and so on, each the sum of the \
                     two before it. {split}"
                )
            }
            Self::SmallestPart { part, limit } => format!(
                "Whoever may take the whole of the smallest part wins, and whoever may not loses. \
                 That part is {part}, and the player to move may take {} {limit}.",
                if part <= limit { "up to" } else { "only up to" }
            ),
            Self::TakePart { part, next: None } => {
                format!("There is only one part, so take {part}.")
            }
            Self::TakePart { part, next: Some(next) } => format!(
                "Take the smallest part, {part}. The reply can then be at most {}, which is too \
                 little for the next part, {next}.",
                2 * part
            ),
        }
    }

    fn played(&self) -> Option<Move> {
        match *self {
            Self::TakePart { part, .. } => Some(Move::Take { heap: 0, take: part }),
            _ => None,
        }
    }

    fn loss(&self) -> Option<String> {
        let is_rule = matches!(self, Self::SmallestPart { .. });
        is_rule.then(|| "a smallest part that is too large to take".into())
    }
}

/// The method where `number` stones are played for, and the mover may take up to `limit`.
pub(crate) fn method(number: u64, limit: u64, ending: Ending) -> Method {
    let parts = zeckendorf(number);
    let mut method = Method::default();
    method.figures.push(Figure::Zeckendorf { number, terms: parts.clone(), limit });
    if ending == Ending::Misere {
        method.twist_now(FibonacciStep::SetAside { rest: number });
    }

    let Some((&part, larger)) = parts.split_last() else {
        method.add_to_verdict(FibonacciStep::OnlyLastStone);
        return method;
    };
    method.add_to_verdict(FibonacciStep::Parts { number, parts: parts.clone() });
    method.add_to_verdict(FibonacciStep::SmallestPart { part, limit });
    if part <= limit {
        method.add_to_finding(FibonacciStep::TakePart { part, next: larger.last().copied() });
    }
    method
}
