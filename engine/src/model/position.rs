//! A position as plain data: a board and how its game ends.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use crate::model::fields::{Extras, Fields, excerpt};
use crate::{BadPosition, Board, Nim};

/// What becomes of the player who has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Whoever cannot move loses: taking the last stone wins.
    Normal,
    /// Whoever cannot move wins: taking the last stone loses.
    Misere,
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

/// A board with its rules. It is not checked until it becomes a [`Game`](crate::Game).
///
/// Deserialising is lenient, as a client must be: unknown fields are skipped and an unknown variant
/// becomes [`Board::Unknown`]. [`Position::read`] is the strict way in.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[schemars(description = "A board with its rules.")]
pub struct Position {
    /// The variant, and what is left to play with.
    #[serde(flatten)]
    pub board: Board,
    /// What becomes of the player who has no move.
    pub ending: Ending,
}

impl Position {
    /// A position of plain Nim.
    pub fn nim(heaps: impl Into<Vec<u64>>, ending: Ending) -> Self {
        Self { board: Board::Nim(Nim { heaps: heaps.into() }), ending }
    }

    /// Reads a position from JSON, refusing any variant or field that it does not know.
    pub fn read(value: &Value) -> Result<Self, BadPosition> {
        Self::read_with(value, Extras::Refuse).map_err(BadPosition)
    }

    fn read_with(value: &Value, extras: Extras) -> Result<Self, String> {
        let mut fields = Fields::new("position", value, extras)?;
        let board = match Board::read(&mut fields) {
            Err(_) if extras == Extras::Ignore => {
                let mut rest = value.as_object().cloned().unwrap_or_default();
                rest.remove("ending");
                Board::Unknown(rest)
            }
            board => board?,
        };
        let ending = fields.value("ending")?;
        let ending =
            Ending::deserialize(ending).ok().filter(|_| ending.is_string()).ok_or_else(|| {
                format!("\"ending\" must be \"normal\" or \"misere\", not {}.", excerpt(ending))
            })?;
        fields.finish()?;
        Ok(Self { board, ending })
    }
}

impl Default for Position {
    /// Nim 3-5-7, misère.
    fn default() -> Self {
        Self::nim([3, 5, 7], Ending::Misere)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read_with(&Value::deserialize(deserializer)?, Extras::Ignore)
            .map_err(de::Error::custom)
    }
}
