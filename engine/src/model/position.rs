//! A position as plain data: a board and how its game ends.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use super::fields::{Fields, UnknownFields, excerpt};
use crate::{BadPosition, Board, Ending, Nim};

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
        Self::read_with(value, UnknownFields::Refuse).map_err(BadPosition)
    }

    fn read_with(value: &Value, unknown_fields: UnknownFields) -> Result<Self, String> {
        let mut fields = Fields::new("position", value, unknown_fields)?;
        let board = match Board::read(&mut fields) {
            Err(_) if unknown_fields == UnknownFields::Ignore => {
                let mut rest = value.as_object().cloned().unwrap_or_default();
                rest.remove("ending");
                Board::Unknown(rest)
            }
            board => board?,
        };
        let ending = read_ending(fields.value("ending")?)?;
        fields.finish()?;
        Ok(Self { board, ending })
    }
}

fn read_ending(value: &Value) -> Result<Ending, String> {
    match value.as_str() {
        Some("normal") => Ok(Ending::Normal),
        Some("misere") => Ok(Ending::Misere),
        _ => Err(format!("\"ending\" must be \"normal\" or \"misere\", not {}.", excerpt(value))),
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
        let value = Value::deserialize(deserializer)?;
        Self::read_with(&value, UnknownFields::Ignore).map_err(de::Error::custom)
    }
}
