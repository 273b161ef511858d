//! How a tournament's entrants stand, and what each can expect next.

use bon::Builder;
use nimatron_engine::Accuracy;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{SeatKind, is_false};

/// One entrant's results. The order is by `points`, then any `opponents_points`, then `accuracy`,
/// then the least `time_ms`. Whoever is `dropped` comes after all the others.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Standing {
    /// Their rank, from 1. Entrants who are level in everything share one.
    pub rank: u64,
    /// Their name.
    pub name: String,
    /// `human` or `bot`.
    pub kind: SeatKind,
    /// One for each game won, by forfeit too, and two for a bye in a Swiss tournament.
    pub points: u64,
    /// In a Swiss tournament: the sum of the points of those whom they have met.
    pub opponents_points: Option<u64>,
    /// In a Swiss tournament: the round in which they had a bye, if they have had one.
    pub bye: Option<u64>,
    /// Matches won.
    pub won: u64,
    /// Matches that ended level.
    pub drawn: u64,
    /// Matches lost.
    pub lost: u64,
    /// Won positions kept.
    pub accuracy: Accuracy,
    /// The time that their turns took.
    pub time_ms: u64,
    /// Their points against each entrant, in the order of the standings. It is empty where there
    /// are more than 100 entrants.
    pub against: Vec<u64>,
    /// They have left. In a round robin they forfeit each match as it comes up.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub withdrawn: bool,
    /// They are `withdrawn` by the organiser or the host, and cannot come back.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub dropped: bool,
    /// They get no new match until they join again.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub paused: bool,
}

/// Which page of a tournament's standings.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct StandingsQuery {
    /// The tournament's code.
    pub tournament: String,
    /// How many entrants to skip.
    pub from: Option<u64>,
}

/// A page of a tournament's standings.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Standings {
    /// The tournament's code.
    pub tournament: String,
    /// Up to 100 entrants, in order.
    pub standings: Vec<Standing>,
    /// If there are more: what to send as `from`.
    pub next: Option<u64>,
}

/// Where you stand in a tournament that you have entered, and what comes next for you.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Placing {
    /// The tournament's code.
    pub tournament: String,
    /// Your results, with an empty `against`.
    pub standing: Standing,
    /// What comes next.
    pub outlook: Outlook,
    /// The same in a sentence or two.
    pub text: String,
}

/// What an entrant can expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outlook {
    /// They wait for the start, an opponent or the next round. A match then begins unasked.
    Waiting,
    /// They are in a match.
    Playing,
    /// They have no opponent in this round.
    Bye,
    /// They are paused or withdrawn, and `join` brings them back.
    Out,
    /// They have no match to come, and the others play on.
    Done,
    /// The tournament is over.
    Over,
    /// An outlook from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
