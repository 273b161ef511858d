//! Makes sure that a request which makes a room makes only one, however often it is sent.
//!
//! A room's [`RetryKey`] is in memory while the room is live, and in the store after that. It
//! leaves memory only when the store says that it has it. Since store jobs finish in order, a key
//! that the store did not find, and that is not in memory when that result comes, is a new one.

use foldhash::HashMap;

use super::context::Context;
use super::jobs::Pending;
use super::rooms::Room;
use crate::model::{RetryKey, RoomId, StoreJob};

#[derive(Default)]
pub(super) struct Retries {
    rooms: HashMap<RetryKey, RoomId>,
}

impl Retries {
    pub fn find(&self, key: RetryKey) -> Option<RoomId> {
        self.rooms.get(&key).copied()
    }

    pub fn room_opened(&mut self, room: &Room) {
        if let Some(key) = room.retry_key() {
            self.rooms.insert(key, room.id());
        }
    }

    pub fn room_ended(&mut self, context: &mut Context, room: &Room) {
        let Some(key) = room.retry_key() else { return };
        if room.keeps_retry_key() {
            let job = StoreJob::SaveRetryKey { key, room: room.id() };
            context.start_store_job(job, Pending::RetryKey(key));
        } else {
            self.forget(key);
        }
    }

    pub fn forget(&mut self, key: RetryKey) {
        self.rooms.remove(&key);
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.rooms.len()
    }
}
