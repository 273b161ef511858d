//! Past games, a page at a time.

use bon::Builder;
use nimatron_engine::{Move, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Cause, Listing, Outcome};

/// Which page of whose finished games.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct HistoryQuery {
    /// The player's name; by default, your own.
    pub name: Option<String>,
    /// The code of a tournament, whose games are then listed in place of a player's.
    pub tournament: Option<String>,
    /// The `next` of the page before.
    pub before: Option<String>,
    /// The most games to list: 20 by default, and at most 100.
    pub limit: Option<u64>,
}

/// A page of a player's finished games, the latest to end first.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct History {
    /// The player's name, or the tournament's.
    pub name: String,
    /// The games.
    pub games: Vec<PastGame>,
    /// If there are more: what to send as `before`.
    pub next: Option<String>,
}

/// The games that ended while a player had no connection. Each is reported once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Missed {
    /// Up to 10 of them, the latest first.
    pub games: Vec<PastGame>,
}

/// A finished game in a history.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct PastGame {
    /// Which game it was.
    #[serde(flatten)]
    pub listing: Listing,
    /// The seat of the player whose history this is. In a tournament's, it is 0.
    pub seat: usize,
    /// How many moves were made.
    pub ply: u64,
    /// Who won, and why.
    pub result: Outcome,
    /// Why it was called off or forfeited.
    pub cause: Option<Cause>,
    /// When it ended, in Unix time.
    pub ended_at_ms: u64,
}

/// Which page of a game's moves.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct MovesQuery {
    /// The game's code.
    pub game: String,
    /// How many moves to skip.
    pub from: Option<u64>,
    /// The most moves to list: by default, and at most, 1,000. A page of large positions has fewer.
    pub limit: Option<u64>,
}

/// A page of a game's moves.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Moves {
    /// The game's code.
    pub game: String,
    /// The moves, in order.
    pub moves: Vec<PastMove>,
    /// If there are more: what to send as `from`.
    pub next: Option<u64>,
}

/// A move in a game's record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct PastMove {
    /// How many moves had been made, this one included.
    pub ply: u64,
    /// Who moved.
    pub seat: usize,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// The position after it.
    pub position: Position,
    /// How long the turn took.
    pub spent_ms: u64,
}
