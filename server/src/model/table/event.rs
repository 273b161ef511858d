//! The events of a game. They are a stored format, so change them only with a migration.

use nimatron_protocol::{Cause, CauseKind, Move, Outcome, Reason};
use serde::{Deserialize, Serialize};

use super::Setup;
use crate::model::Player;

/// Something that happened at a table. Events hold outcomes, so replay needs no clock or dice.
///
/// `spent_ms` is the time to take off the clock of the seat that was to move.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameEvent {
    /// Always the first, and only the first.
    Created(Box<Setup>),
    /// A player took an open seat.
    Sat {
        seat: usize,
        player: Player,
    },
    /// A player left before the start, and the seat is open again.
    Stood {
        seat: usize,
    },
    /// The game has begun while a player is away, so it waits for them.
    Held,
    /// All its players have been here at once, and the clocks start.
    Released,
    Moved {
        seat: usize,
        #[serde(rename = "move")]
        played: Move,
        spent_ms: u64,
    },
    /// A seat is out of the game.
    Dropped {
        seat: usize,
        reason: Reason,
        forfeit: Option<CauseKind>,
        spent_ms: u64,
    },
    /// A seat had help from the coach.
    Hinted {
        seat: usize,
        spent_ms: u64,
    },
    /// The server stopped in good order.
    Paused {
        spent_ms: u64,
    },
    Ended {
        result: Outcome,
        cause: Option<Cause>,
        at_ms: u64,
    },
}
