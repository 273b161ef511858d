//! A move as plain data.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::IllegalMove;
use crate::fields::{Extras, Fields};

/// One player's turn. Heaps count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Move {
    /// Take stones from one heap.
    Take {
        /// Which heap.
        heap: usize,
        /// How many stones.
        take: u64,
    },
    /// A move of a variant that this version does not know, as it arrived.
    #[schemars(skip)]
    Unknown(Value),
}

impl Move {
    /// Reads a move from JSON, refusing any field that it does not know. Deserialising is lenient.
    pub fn read(value: &Value) -> Result<Self, IllegalMove> {
        Self::read_with(value, Extras::Refuse).map_err(IllegalMove)
    }

    fn read_with(value: &Value, extras: Extras) -> Result<Self, String> {
        let mut fields = Fields::new("move", value, extras)?;
        let read = Self::Take { heap: fields.index("heap")?, take: fields.number("take")? };
        fields.finish()?;
        Ok(read)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        Ok(Self::read_with(&value, Extras::Ignore).unwrap_or(Self::Unknown(value)))
    }
}
