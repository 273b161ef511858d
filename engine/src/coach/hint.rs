//! Help in steps, each of which gives more away.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::coach::explanation::sentence;
use crate::coach::figures::listed;
use crate::{Budget, Explanation, Game, Move, TooHard};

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
        let (step, explanation) = (step.clamp(1, Hint::LAST_STEP), self.explain(players, budget)?);
        let (mover_wins, winning) = (explanation.mover_wins, explanation.winning.as_ref());
        let played = winning.map(|winning| winning.played.clone()).or_else(|| self.mildest());
        let mut text = match (step, winning, &played) {
            (_, _, None) => explanation.summary.clone(),
            (1, Some(_), _) => "You can win from here.".into(),
            (1, None, _) => "This is lost, unless an opponent slips.".into(),
            (2, Some(winning), _) => {
                format!("There is a winning move: {}.", self.place_of(&winning.played))
            }
            (2, None, _) => {
                "No move wins. Take little, so that there are many chances to slip.".into()
            }
            (_, Some(winning), _) => winning.text.clone(),
            (_, None, Some(played)) => {
                format!("No move wins. {}, and wait for a slip.", sentence(played))
            }
        };
        if self.seats(players) > 2 {
            text.push_str(" That holds if all keep to the preference rule.");
        }
        let is_last = step == Hint::LAST_STEP;
        Ok(Hint {
            step,
            mover_wins,
            text,
            played: played.filter(|_| is_last),
            explanation: is_last.then_some(explanation),
        })
    }

    /// Narrows a move down without giving it away.
    fn place_of(&self, played: &Move) -> String {
        let parity = |number: u64| if number.is_multiple_of(2) { "an even" } else { "an odd" };
        let one_row = self.position().board.heaps().len() == 1;
        match played {
            Move::Take { take, .. } if one_row => format!("take {} number", parity(*take)),
            Move::Knock { take: 1, .. } if one_row => "knock down one pin".into(),
            Move::Knock { .. } if one_row => "knock down two pins".into(),
            Move::Take { heap, .. } | Move::Knock { heap, .. } => {
                format!("look at row {}", heap + 1)
            }
            Move::Takes { takes } => {
                let rows: Vec<usize> = (1..=takes.len()).filter(|row| takes[row - 1] > 0).collect();
                format!(
                    "look at row{} {}",
                    if rows.len() > 1 { "s" } else { "" },
                    listed(&rows, "and")
                )
            }
            Move::Say { say } => format!("say {} number", parity(*say)),
            Move::Part { part, .. } => format!("look at game {}", part + 1),
            Move::Both { .. } | Move::Unknown(_) => "take from both rows".into(),
        }
    }
}
