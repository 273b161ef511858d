//! Help in steps, each of which gives more away.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::model::legal::indexes_taken_from;
use crate::model::words::{capitalised, counted, parity, rows_named};
use crate::{Budget, Explanation, Game, Move, TooHard, WinningMove};

/// One step of help for the player to move.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    /// 1: won or lost. 2: where to move. 3: the move, and why.
    pub step: u8,
    /// Whether the player to move wins.
    pub mover_wins: bool,
    /// The help, as sentences.
    pub text: String,
    /// At step 3: a winning move, or from a lost position one that keeps the game long.
    #[serde(rename = "move")]
    pub played: Option<Move>,
    /// At step 3: the reasoning.
    pub explanation: Option<Explanation>,
}

impl Hint {
    /// The step that gives the move.
    pub const LAST_STEP: u8 = 3;
}

impl Game {
    /// Help in a game of `players`. A step out of range is taken as the nearest.
    pub fn hint(&self, step: u8, players: usize, budget: &mut Budget) -> Result<Hint, TooHard> {
        let step = step.clamp(1, Hint::LAST_STEP);
        let explanation = self.explain(players, budget)?;
        let played = match &explanation.winning {
            Some(winning) => Some(winning.played.clone()),
            None => self.smallest_move(),
        };

        let mut text = match (&explanation.winning, &played) {
            (Some(winning), _) => self.hint_when_won(step, winning),
            (None, Some(played)) => hint_when_lost(step, played),
            (None, None) => explanation.summary.clone(),
        };
        if self.clamp_players(players) > 2 {
            text.push_str(" That holds if the others play as the coach expects.");
        }

        let mover_wins = explanation.mover_wins;
        if step < Hint::LAST_STEP {
            return Ok(Hint { step, mover_wins, text, played: None, explanation: None });
        }
        Ok(Hint { step, mover_wins, text, played, explanation: Some(explanation) })
    }

    fn hint_when_won(&self, step: u8, winning: &WinningMove) -> String {
        match step {
            1 => "You can win from here.".into(),
            2 => format!("There is a winning move: {}.", self.clue_to(&winning.played)),
            _ => winning.text.clone(),
        }
    }

    /// Narrows a move down without giving it away.
    fn clue_to(&self, played: &Move) -> String {
        let has_one_heap = self.position().board.heaps().len() == 1;
        match played {
            Move::Take { take, .. } if has_one_heap => {
                format!("it takes an {} number", parity(*take))
            }
            Move::Knock { take, at, .. } if has_one_heap => {
                let pins = counted(*take, "pin");
                format!("it knocks down {pins}, starting at an {}-numbered pin", parity(at + 1))
            }
            Move::Take { heap, .. } | Move::Knock { heap, .. } => {
                format!("look at row {}", heap + 1)
            }
            Move::Takes { takes } => format!("look at {}", rows_named(&indexes_taken_from(takes))),
            Move::Say { say } => format!("it is an {} number", parity(*say)),
            Move::Part { part, .. } => format!("look at game {}", part + 1),
            Move::Both { .. } | Move::Unknown(_) => "it takes from both rows".into(),
        }
    }
}

fn hint_when_lost(step: u8, smallest: &Move) -> String {
    match step {
        1 => "This is lost, unless an opponent slips.".into(),
        2 => {
            "No move wins. Keep the game long, so that an opponent has many chances to slip.".into()
        }
        _ => format!("No move wins. {}, and wait for a slip.", capitalised(smallest)),
    }
}
