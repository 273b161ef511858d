//! What anyone may know about a player.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{PastGame, Rating, SeatKind};

/// Whose profile.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ProfileQuery {
    /// The player's name; by default, your own.
    pub name: Option<String>,
}

/// A player's rating and recent results.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Profile {
    /// Their name.
    pub name: String,
    /// `human` or `bot`.
    pub kind: SeatKind,
    /// Whether they may be challenged.
    pub challenges: bool,
    /// Their rating, once they have one.
    pub rating: Option<Rating>,
    /// Their last 20 rated matches, the latest first.
    pub matches: Vec<PastMatch>,
    /// For a player other than you: how they have done in your games of two.
    pub against_you: Option<HeadToHead>,
    /// Their last 10 games, as in a `history`.
    pub games: Vec<PastGame>,
}

/// A rated match, as it went for one of its players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct PastMatch {
    /// The code of its second leg.
    pub game: String,
    /// The other player's name.
    pub opponent: String,
    /// How many of its two games the player won.
    pub won: u64,
    /// The player's rating before it.
    pub rating_before: u64,
    /// The player's rating after it.
    pub rating_after: u64,
    /// When it ended, in Unix time.
    pub ended_at_ms: u64,
}

/// One player's results against another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct HeadToHead {
    /// Games won.
    pub won: u64,
    /// Games lost.
    pub lost: u64,
}
