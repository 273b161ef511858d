//! A game as it stood after one of its events. This is a stored format, so change it only with a
//! migration.

use nimatron_engine::Game;
use nimatron_protocol::{Cause, CauseKind, Move, Outcome, Position, Reason};
use serde::{Deserialize, Serialize};

use super::state::LatestMove;
use super::{Inconsistent, Occupant, Score, SeatState, Table};
use crate::model::RoomId;

/// The events from one snapshot to the next. The first comes after as many, or up to twice that.
pub(crate) const SNAPSHOT_INTERVAL: u64 = 512;

/// A snapshot that is to be saved, with what the store finds it by.
pub(crate) struct DueSnapshot {
    pub game: RoomId,
    pub ply: u64,
    pub event_count: u64,
    pub turn_ms: u64,
    pub state: Snapshot,
}

/// All that events change in a table. With the game's setup, it takes the place of replaying them.
#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    seats: Vec<SeatSnapshot>,
    position: Position,
    ply: u64,
    result: Option<Outcome>,
    cause: Option<Cause>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_on_hold: bool,
    event_count: u64,
    mover: usize,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
struct SeatSnapshot {
    occupant: Occupant,
    out: Option<Reason>,
    forfeit: Option<CauseKind>,
    clock_ms: u64,
    score: Score,
    hints: u64,
    has_had_help: bool,
    /// The ply that the seat's latest move answered, and that move.
    latest: Option<(u64, Move)>,
}

impl Table {
    /// The snapshot to save after the latest event, if one is due. Each game has its own moments, so
    /// that games which keep pace do not all burden the same commit.
    pub fn due_snapshot(&self) -> Option<DueSnapshot> {
        let Self { id, ply, event_count, turn_ms, .. } = *self;
        let is_its_moment = (event_count + id.0).is_multiple_of(SNAPSHOT_INTERVAL);
        if event_count < SNAPSHOT_INTERVAL || !is_its_moment {
            return None;
        }
        Some(DueSnapshot { game: id, ply, event_count, turn_ms, state: self.snapshot()? })
    }

    /// An outgrown game has no snapshot, since the engine would not take its position up again.
    /// Such a game is aborted at once, but in an older store a sum may have gone on.
    pub fn snapshot(&self) -> Option<Snapshot> {
        if self.game.has_outgrown() {
            return None;
        }
        Some(Snapshot {
            seats: self.seats.iter().cloned().map(SeatSnapshot::from).collect(),
            position: self.game.position().clone(),
            ply: self.ply,
            result: self.result.clone(),
            cause: self.cause,
            is_on_hold: self.is_on_hold,
            event_count: self.event_count,
            mover: self.mover,
        })
    }

    /// Moves on to a snapshot of the same game.
    pub fn restore(&mut self, snapshot: Snapshot, turn_ms: u64) -> Result<(), Inconsistent> {
        if snapshot.seats.len() != self.seats.len() || snapshot.mover >= self.seats.len() {
            return Err("a snapshot does not fit its seats".into());
        }
        self.game = Game::new(snapshot.position)?;
        self.seats = snapshot.seats.into_iter().map(SeatState::from).collect();
        self.ply = snapshot.ply;
        self.result = snapshot.result;
        self.cause = snapshot.cause;
        self.is_on_hold = snapshot.is_on_hold;
        self.event_count = snapshot.event_count;
        self.mover = snapshot.mover;
        self.turn_ms = turn_ms;
        Ok(())
    }
}

impl From<SeatState> for SeatSnapshot {
    fn from(seat: SeatState) -> Self {
        Self {
            occupant: seat.occupant,
            out: seat.out,
            forfeit: seat.forfeit,
            clock_ms: seat.clock_ms,
            score: seat.score,
            hints: seat.hints,
            has_had_help: seat.has_had_help,
            latest: seat.latest.map(|latest| (latest.ply, latest.played)),
        }
    }
}

impl From<SeatSnapshot> for SeatState {
    fn from(seat: SeatSnapshot) -> Self {
        Self {
            occupant: seat.occupant,
            out: seat.out,
            forfeit: seat.forfeit,
            clock_ms: seat.clock_ms,
            score: seat.score,
            hints: seat.hints,
            has_had_help: seat.has_had_help,
            latest: seat.latest.map(|(ply, played)| LatestMove { ply, played }),
        }
    }
}
