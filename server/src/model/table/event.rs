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
    /// The clock was stopped, since the server stopped in good order or the game's class was
    /// paused.
    Paused {
        spent_ms: u64,
    },
    Ended {
        result: Outcome,
        cause: Option<Cause>,
        at_ms: u64,
    },
}

impl GameEvent {
    /// Writes the JSON that is stored. Nearly all events are moves, so a move is the short list
    /// `[seat, move, spent_ms]`, and a take from one heap is `[seat, heap, take, spent_ms]`.
    pub fn write_json(&self, json: &mut Vec<u8>) -> serde_json::Result<()> {
        match self {
            Self::Moved { seat, played: Move::Take { heap, take }, spent_ms } => {
                serde_json::to_writer(json, &(seat, heap, take, spent_ms))
            }
            Self::Moved { seat, played, spent_ms } => {
                serde_json::to_writer(json, &(seat, played, spent_ms))
            }
            other => serde_json::to_writer(json, other),
        }
    }

    /// Reads it back. The first release stored a move as an object, like any other event.
    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        if !json.starts_with('[') {
            return serde_json::from_str(json);
        }
        let holds_an_object = json.contains('{');
        if holds_an_object {
            let (seat, played, spent_ms) = serde_json::from_str(json)?;
            Ok(Self::Moved { seat, played, spent_ms })
        } else {
            let (seat, heap, take, spent_ms) = serde_json::from_str(json)?;
            Ok(Self::Moved { seat, played: Move::Take { heap, take }, spent_ms })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_stored_as_a_list_and_read_as_an_object_too() {
        let cases = [
            (Move::Take { heap: 0, take: 2 }, "[1,0,2,35]", r#"{"heap":0,"take":2}"#),
            (Move::Say { say: 4 }, r#"[1,{"say":4},35]"#, r#"{"say":4}"#),
        ];
        for (played, list, move_json) in cases {
            let moved = GameEvent::Moved { seat: 1, played, spent_ms: 35 };
            let mut json = Vec::new();
            moved.write_json(&mut json).unwrap();
            assert_eq!(json, list.as_bytes());

            let object = format!(r#"{{"moved":{{"seat":1,"move":{move_json},"spent_ms":35}}}}"#);
            for stored in [list, &object] {
                assert_eq!(GameEvent::from_json(stored).unwrap(), moved);
            }
        }
    }
}
