//! A move as plain data.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::fields::{Fields, UnknownFields};
use super::words::listed;
use crate::IllegalMove;

/// One player's turn. Heaps, pins and parts count from 0.
///
/// It displays as an instruction that counts from 1, such as `take 3 from row 2`.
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
    /// Wythoff's game: take the same number from both heaps.
    #[serde(serialize_with = "write_both")]
    #[schemars(with = "FromBoth<u64>")]
    Both {
        /// How many from each.
        take: u64,
    },
    /// Kayles and the octal games: knock down neighbouring pins.
    Knock {
        /// Which row.
        heap: usize,
        /// How many pins.
        take: u64,
        /// How many pins stand to their left.
        at: u64,
    },
    /// Moore's Nim: take from several heaps.
    Takes {
        /// A count for each heap.
        takes: Vec<u64>,
    },
    /// The counting game: say a number.
    Say {
        /// The number.
        say: u64,
    },
    /// A sum: move in one of its parts.
    Part {
        /// Which part.
        part: usize,
        /// The move there.
        #[serde(rename = "move")]
        played: Box<Move>,
    },
    /// A move of a variant that this version does not know, as it arrived.
    #[schemars(skip)]
    Unknown(Value),
}

// How a take from both heaps is written. A doc comment here would enter the schema.
#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
pub(crate) struct FromBoth<T> {
    /// Always true.
    both: bool,
    /// How many from each heap.
    take: T,
}

pub(crate) fn write_both<S: Serializer>(
    take: &impl Serialize,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    FromBoth { both: true, take }.serialize(serializer)
}

impl Move {
    /// Reads a move from JSON, refusing any field that it does not know. Deserialising is lenient.
    pub fn read(value: &Value) -> Result<Self, IllegalMove> {
        Self::read_with(value, UnknownFields::Refuse).map_err(IllegalMove)
    }

    fn read_with(value: &Value, unknown_fields: UnknownFields) -> Result<Self, String> {
        let mut fields = Fields::new("move", value, unknown_fields)?;
        let read = if fields.has("part") {
            let part = fields.index("part")?;
            let played = fields.value("move")?;
            Self::read_with(played, unknown_fields)?.in_part(part)
        } else if fields.has("takes") {
            Self::Takes { takes: fields.numbers("takes")? }
        } else if fields.has("say") {
            Self::Say { say: fields.number("say")? }
        } else if fields.has("both") && fields.flag("both")? {
            Self::Both { take: fields.number("take")? }
        } else {
            let heap = fields.index("heap")?;
            let take = fields.number("take")?;
            if fields.has("at") {
                Self::Knock { heap, take, at: fields.number("at")? }
            } else {
                Self::Take { heap, take }
            }
        };
        fields.finish()?;
        Ok(read)
    }

    /// This move, made in one part of a sum.
    pub fn in_part(self, part: usize) -> Self {
        Self::Part { part, played: Box::new(self) }
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        Ok(Self::read_with(&value, UnknownFields::Ignore).unwrap_or(Self::Unknown(value)))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Take { heap, take } => {
                write!(f, "take {take} from row {}", heap.saturating_add(1))
            }
            Self::Both { take } => write!(f, "take {take} from both rows"),
            Self::Knock { heap, take, at } => {
                let row = heap.saturating_add(1);
                let first = at.saturating_add(1);
                let last = at.saturating_add(*take);
                match take {
                    1 => write!(f, "knock down pin {first} of row {row}"),
                    2 => write!(f, "knock down pins {first} and {last} of row {row}"),
                    _ => write!(f, "knock down pins {first} to {last} of row {row}"),
                }
            }
            Self::Takes { takes } => {
                let each: Vec<String> = takes
                    .iter()
                    .zip(1..)
                    .filter(|(take, _)| **take > 0)
                    .map(|(take, row)| format!("{take} from row {row}"))
                    .collect();
                if each.is_empty() {
                    return f.write_str("take nothing");
                }
                write!(f, "take {}", listed(&each, "and"))
            }
            Self::Say { say } => write!(f, "say {say}"),
            Self::Part { part, played } => write!(f, "{played} in game {}", part.saturating_add(1)),
            Self::Unknown(value) => write!(f, "play {value}"),
        }
    }
}
