//! The hub's deadlines.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::model::{ConnectionId, PlayerId, RoomId};

/// Something that is due at a time. Those due in the same millisecond come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Timer {
    /// A game may have waited as long as it will: for a move, for a player or for its start.
    Game(RoomId),
    /// The others at a game are to be told that one of its players has come or gone.
    Presence(RoomId, PlayerId),
    /// Everyone at a game is to be sent its state, since a name in it has changed.
    Names(RoomId),
    /// A tournament may have more matches to begin, or its time may be up.
    Pairings(RoomId),
    /// A tournament has not been started in time.
    Start(RoomId),
    /// A tournament's standings are to be sent.
    Standings(RoomId),
    /// A class is to be sent to its teacher, since it has changed.
    Class(RoomId),
    /// More of a class's new tasks are to be sent.
    Tasks(RoomId),
    /// A game's players are to be told who watches it.
    Watchers(RoomId),
    /// A connection has not said `hello` in time.
    Hello(ConnectionId),
    /// The lobby is to be sent to its followers.
    Lobby,
    /// What has expired in the store is to be deleted.
    Sweep,
}

/// Each timer has at most one time, on the monotonic clock.
#[derive(Default)]
pub(super) struct Timers {
    due_ms: HashMap<Timer, u64>,
    in_order: BTreeSet<(u64, Timer)>,
}

impl Timers {
    /// Sets a timer, or moves it.
    pub fn set(&mut self, timer: Timer, at_ms: u64) {
        if let Some(old_ms) = self.due_ms.insert(timer, at_ms) {
            self.in_order.remove(&(old_ms, timer));
        }
        self.in_order.insert((at_ms, timer));
    }

    /// Sets a timer, but leaves one that is already running as it is.
    pub fn set_if_idle(&mut self, timer: Timer, at_ms: u64) {
        if !self.due_ms.contains_key(&timer) {
            self.set(timer, at_ms);
        }
    }

    /// Sets a timer, but leaves one that is due sooner as it is.
    pub fn set_no_later(&mut self, timer: Timer, at_ms: u64) {
        if self.due_ms.get(&timer).is_none_or(|&due_ms| at_ms < due_ms) {
            self.set(timer, at_ms);
        }
    }

    pub fn cancel(&mut self, timer: Timer) {
        if let Some(at_ms) = self.due_ms.remove(&timer) {
            self.in_order.remove(&(at_ms, timer));
        }
    }

    /// When the first timer is due.
    pub fn next_ms(&self) -> Option<u64> {
        self.in_order.first().map(|&(at_ms, _)| at_ms)
    }

    /// Takes out the first timer, if it is due by now.
    pub fn pop_due(&mut self, now_ms: u64) -> Option<Timer> {
        let &(_, timer) = self.in_order.first().filter(|&&(at_ms, _)| at_ms <= now_ms)?;
        self.cancel(timer);
        Some(timer)
    }

    /// How many timers run, beside the sweep's, which always does.
    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.in_order.iter().filter(|&&(_, timer)| timer != Timer::Sweep).count()
    }
}
