//! Round robins of rated matches.

use bon::Builder;
use nimatron_engine::{Accuracy, Ending};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Clock, SeatKind, Status, is_false};

/// A tournament to make. Its code then works with `join`, `watch`, `unwatch` and `resign`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Organise {
    /// What to call it.
    pub name: Option<String>,
    /// The variant that is dealt; by default, `nim`.
    pub variant: Option<String>,
    /// Without one, it is drawn with each deal.
    pub ending: Option<Ending>,
    /// By default, three minutes and two seconds a move.
    pub clock: Option<Clock>,
    /// How many times each pair meets; by default, once.
    pub cycles: Option<u64>,
    /// How many matches an entrant may be in at a time; by default, one.
    pub at_once: Option<u64>,
    /// On one release of the server, the same seed gives the same deals.
    pub seed: Option<u64>,
    /// The code of a class that you teach. Its connected pupils are entered, nobody else can see
    /// the tournament, and it changes no rating.
    pub class: Option<String>,
    /// Makes a retry safe, as in `create`.
    pub nonce: Option<u64>,
}

/// Everything about a tournament now.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Tournament {
    /// Its code.
    pub tournament: String,
    /// Its name.
    pub name: String,
    /// The name of the player who made it, and who can start it.
    pub maker: String,
    /// The code of the class that it belongs to.
    pub class: Option<String>,
    /// How far it has come.
    pub status: Status,
    /// It was called off before its end.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub aborted: bool,
    /// The variant that is dealt.
    pub variant: String,
    /// The ending, unless it is drawn with each deal.
    pub ending: Option<Ending>,
    /// Each game's time control.
    pub clock: Clock,
    /// How many matches there are in all.
    pub matches: u64,
    /// How many of them are settled.
    pub matches_done: u64,
    /// The entrants, the leader first.
    pub standings: Vec<Standing>,
    /// The codes of up to 100 games that are being played.
    pub playing: Vec<String>,
}

/// One entrant's results. The order is by `points`, then `accuracy`, then the least `time_ms`.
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
    /// One for each game won, by forfeit too.
    pub points: u64,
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
    /// Their points against each entrant, in the order of the standings.
    pub against: Vec<u64>,
    /// They have left, and forfeit each match as it comes up.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub withdrawn: bool,
}

/// A tournament in the lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct TournamentListing {
    /// Its code.
    pub tournament: String,
    /// Its name.
    pub name: String,
    /// `waiting` or `playing`.
    pub status: Status,
    /// How many have joined.
    pub entrants: usize,
}

/// Names a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TournamentRef {
    /// Its code, in either letter case.
    pub tournament: String,
}

impl TournamentRef {
    /// The tournament with this code.
    pub fn new(tournament: impl Into<String>) -> Self {
        Self { tournament: tournament.into() }
    }
}
