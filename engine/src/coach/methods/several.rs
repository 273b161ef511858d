//! What games of three or more have in common, and Li's method for Nim.

use itertools::Itertools;
use serde::Serialize;

use super::common;
use super::moore::MooreStep;
use super::pieces::Pieces;
use crate::Ending;
use crate::coach::method::{Method, Step};
use crate::model::words::{counted, is_or_are, listed};
use crate::solve::formulas::balance::Cut;

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub(crate) enum SeveralStep {
    /// What every player is taken to want.
    Preference { ending: Ending, players: usize },
    /// In misère, single stones have an aim of their own.
    SinglesAim { players: usize },
    /// The players aim for counts that are all multiples of their number.
    AimForMultiples { players: usize, ending: Ending },
    /// Counts the single stones, where there are no others.
    OnlySingles { ones: u64 },
    /// Finds the fewest moves that reach the aim, each as a row and its new size.
    FewestCuts { cuts: Vec<(usize, u64)> },
    /// The rule: who moves last, once the aim has been reached.
    AimDecides { ending: Ending },
    /// Who moves last, counting from the player to move.
    LastMover { seat: usize },
    /// Chooses the first of the fewest moves.
    FirstCut { row: usize },
}

impl Step for SeveralStep {
    fn sentence(&self) -> String {
        match *self {
            Self::Preference { ending, players } => {
                let wish = match ending {
                    Ending::Normal => {
                        "wants to make the last move, or else wants the next player to make it"
                    }
                    Ending::Misere => {
                        "wants the next player to make the last move, or else the one after"
                    }
                };
                format!(
                    "With {players} players, the result depends on who helps whom. The coach \
                     expects that each player {wish}, and so on round the table. Players who slip \
                     or team up can change the result."
                )
            }
            Self::SinglesAim { players } => format!(
                "The last stone loses. So where only single stones are left, the aim is to leave \
                 one more than a multiple of {players} of them (1, {}, {}…).",
                players + 1,
                2 * players + 1
            ),
            Self::AimForMultiples { players, ending: Ending::Normal } => {
                format!("The players aim to leave every count a multiple of {players}.")
            }
            Self::AimForMultiples { players, ending: Ending::Misere } => format!(
                "The players aim to leave every count a multiple of {players}. But if only single \
                 stones are left, the aim is one more than a multiple of {players} of them."
            ),
            Self::OnlySingles { ones } => {
                let stones = counted(ones, "stone");
                format!("No row has more than one stone, and {stones} {} left.", is_or_are(ones))
            }
            Self::FewestCuts { ref cuts } if cuts.is_empty() => {
                "This position has reached the aim already.".into()
            }
            Self::FewestCuts { ref cuts } => {
                let each = cuts.iter().map(|(row, to)| format!("row {} to {to}", row + 1));
                format!(
                    "Try to reach the aim by cutting one row, then two, and so on, with the \
                     players taking turns. The shortest way takes {}: cut {}.",
                    counted(cuts.len() as u64, "move"),
                    listed(&each.collect_vec(), "and")
                )
            }
            Self::AimDecides { ending: Ending::Normal } => {
                "Whoever makes the move that reaches the aim also makes the last move of the game."
                    .into()
            }
            Self::AimDecides { ending: Ending::Misere } => {
                "Whoever is to move when the aim has been reached makes the last move of the game."
                    .into()
            }
            Self::LastMover { seat } => {
                let who = match seat {
                    0 => "the player to move".into(),
                    1 => "the next player".into(),
                    _ => format!("the player {seat} places after the one to move"),
                };
                format!("So the last move falls to {who}.")
            }
            Self::FirstCut { row } => {
                format!("Begin the shortest way, with its move in row {}.", row + 1)
            }
        }
    }
}

/// The method for Nim, given the fewest cuts that balance its rows.
pub(crate) fn nim_method(rows: &[u64], cuts: &[Cut], ending: Ending, players: usize) -> Method {
    let mut method = Method::default();
    let modulus = players as u64;
    let is_misere = ending == Ending::Misere;

    if is_misere && rows.iter().all(|&size| size <= 1) {
        method.add_to_verdict(SeveralStep::OnlySingles { ones: rows.iter().sum() });
    } else {
        method.figures.push(Pieces::rows(rows).figure(modulus));
        method.add_to_verdict(MooreStep::counts(rows, modulus));
        method.add_to_verdict(SeveralStep::AimForMultiples { players, ending });
    }

    let mut after = rows.to_vec();
    for cut in cuts {
        after[cut.heap] = cut.new_size;
    }
    if is_misere && after.iter().all(|&size| size <= 1) {
        method.twist_now(SeveralStep::SinglesAim { players });
    } else if is_misere {
        method.twist_later(SeveralStep::SinglesAim { players });
    }

    let pairs = cuts.iter().map(|cut| (cut.heap, cut.new_size)).collect();
    method.add_to_verdict(SeveralStep::FewestCuts { cuts: pairs });
    method.add_to_verdict(SeveralStep::AimDecides { ending });
    if let Some(first) = cuts.first() {
        method.add_to_finding(SeveralStep::FirstCut { row: first.heap });
        method.add_to_finding(common::cut(rows, first.heap, first.new_size));
    }
    method
}
