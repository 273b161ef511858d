//! Seats that are kept for one player: rematches and challenges.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use bon::Builder;
use nimatron_engine::Position;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Listing;

/// Room for 32 characters of any script, and a suffix.
const NAME_BYTES: usize = 160;

/// The name of a player for whom a seat is to be kept. It is held in place, so that a
/// [`SeatRequest`](crate::SeatRequest) can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct SeatName(#[schemars(with = "String")] ArrayString<NAME_BYTES>);

impl SeatName {
    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for SeatName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        ArrayString::from(name.trim()).map(Self).map_err(|_| "no name is that long".into())
    }
}

impl fmt::Display for SeatName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A seat kept for you in a new game. `join` it to accept, or `resign` it to decline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct RematchOffer {
    /// The new game's code.
    pub game: String,
    /// The code of the game that it follows.
    pub rematch_of: String,
    /// Who offers it.
    pub name: String,
}

/// A game in which someone has kept a seat for you. `join` it to accept, or `resign` it to decline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Challenge {
    /// The game, with its clock.
    #[serde(flatten)]
    pub listing: Listing,
    /// Who challenges you.
    pub name: String,
    /// Where the game starts.
    pub position: Position,
    /// The rules in a sentence or two, the ending included.
    pub rules: String,
}

/// A challenge to you, or the offer of a rematch, no longer stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct OfferEnded {
    /// The code of the game that was offered.
    pub game: String,
}
