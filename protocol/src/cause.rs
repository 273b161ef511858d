//! Why a game was called off, or given up on a player's behalf.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// What lies behind a result's `reason`, where that is `aborted`, or where a player has
/// forfeited.
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Cause {
    /// What happened.
    pub kind: CauseKind,
    /// The seat that it is about, if it is about one.
    pub seat: Option<usize>,
}

impl Cause {
    /// A cause of this kind, which may be about one seat.
    pub fn new(kind: CauseKind, seat: Option<usize>) -> Self {
        Self { kind, seat }
    }
}

impl From<CauseKind> for Cause {
    fn from(kind: CauseKind) -> Self {
        Self::new(kind, None)
    }
}

/// What can call a game off, or forfeit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CauseKind {
    /// A player for whom a seat was kept has said no.
    Declined,
    /// The game's maker has called it off.
    Cancelled,
    /// Its seats were not all taken in time.
    Unanswered,
    /// A player, or everyone, stayed away.
    Absent,
    /// It reached the limit on moves or rows.
    TooLong,
    /// The host has called it off.
    Host,
    /// The server needed the room.
    ServerFull,
    /// Its tournament was called off, or its time is up.
    Tournament,
    /// A program failed to make a legal move: the AI, or a bot's, which forfeits.
    ProgramFailed,
    /// The host has removed a player, who forfeits.
    Removed,
    /// A player has withdrawn from the tournament or been removed, and forfeits.
    Withdrew,
    /// The teacher of its class has called it off, or has removed a pupil, who forfeits.
    Teacher,
    /// A player in a tournament has not made a first move in time, and forfeits the match.
    NoFirstMove,
    /// A tournament's organiser has dropped a player, who forfeits. The match is not rated.
    Dropped,
    /// A cause from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
