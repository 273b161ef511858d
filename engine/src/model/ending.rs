//! The two ways in which a game can end.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What becomes of the player who has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Whoever cannot move loses: taking the last stone wins.
    Normal,
    /// Whoever cannot move wins: taking the last stone loses.
    Misere,
}

impl Ending {
    /// Whether a player wins, given whether they made the game's last move.
    pub fn is_won(self, made_last_move: bool) -> bool {
        made_last_move == (self == Self::Normal)
    }
}

impl FromStr for Ending {
    type Err = String;

    /// Reads an ending as people type it: in any letter case, with or without the accent.
    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "normal" => Ok(Self::Normal),
            "misere" | "misère" | "mise\u{300}re" => Ok(Self::Misere),
            _ => Err("use normal (the last stone wins) or misere (the last stone loses)".into()),
        }
    }
}
