//! Rated matches, and the leaderboard that they make.

use bon::Builder;
use nimatron_engine::Accuracy;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::is_false;

/// Which leg of a rated match a game is. A match is one deal, played from both seats.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Rated {
    /// 1 or 2. The second leg starts by itself when the first has a winner.
    pub leg: u64,
    /// The code of the tournament that the match belongs to.
    pub tournament: Option<String>,
    /// That tournament's name.
    pub tournament_name: Option<String>,
    /// The time that each player has for their first move. It is taken from their clock as usual.
    pub first_move_ms: Option<u64>,
}

/// The best 100 of each kind, the highest rated first.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Leaderboard {
    /// People.
    pub people: Vec<Rating>,
    /// Programs.
    pub bots: Vec<Rating>,
    /// Your own rating, once you have one.
    pub you: Option<Rating>,
}

/// A player's Glicko-2 rating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Rating {
    /// Their rank among their own kind, from 1.
    pub rank: u64,
    /// Their name.
    pub name: String,
    /// Everyone starts at 1500.
    pub rating: u64,
    /// How uncertain the rating is: one standard deviation.
    pub deviation: u64,
    /// Too uncertain to mean much yet.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub provisional: bool,
    /// Rated matches played.
    pub matches: u64,
    /// Won positions kept, in those matches.
    pub accuracy: Accuracy,
}
