//! What goes into the hub.

use crate::model::{ConnectionEvent, ConnectionId, JobResult, RoomId};

/// The time, by two clocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    /// The monotonic clock, which decides everything. It never goes back.
    pub mono_ms: u64,
    /// The wall clock, which only dates the records. It may jump.
    pub unix_ms: u64,
}

/// A turn in a game with a clock.
#[derive(Clone)]
pub(crate) struct TimedTurn {
    pub(super) game: RoomId,
    /// How many events the game had had when the turn began.
    pub(super) event_count: u64,
}

pub(crate) enum Input {
    Connection(ConnectionId, ConnectionEvent),
    JobDone(JobResult),
    /// The messages that begin these turns have been sent, so their clocks can start.
    Announced(Vec<TimedTurn>),
    /// This machine has a new address on its network, or none.
    LanAddress(Option<String>),
    /// Nothing has happened, but time has passed.
    Tick,
    /// The last input that has any effect.
    Stop,
}
