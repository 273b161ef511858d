//! Makes sure that a request which makes a room makes only one, however often it is sent.
//!
//! The store keeps each request's [`RetryKey`] with the room that it led to. A key is in memory only
//! until the store says that it has it. Since store jobs finish in order, a key that the store did
//! not find, and that is not in memory when that result comes, is a new one.

use foldhash::HashMap;

use super::context::Context;
use super::jobs::Pending;
use crate::model::{RetryKey, RoomId, StoreJob};

#[derive(Default)]
pub(super) struct Retries {
    unsaved: HashMap<RetryKey, RoomId>,
}

impl Retries {
    /// The room of a key that is still on its way to the store.
    pub fn find_unsaved(&self, key: RetryKey) -> Option<RoomId> {
        self.unsaved.get(&key).copied()
    }

    /// Has a key saved, in the same commit as what its request has done.
    pub fn save(&mut self, context: &mut Context, key: RetryKey, room: RoomId) {
        self.unsaved.insert(key, room);
        context.start_store_job(StoreJob::SaveRetryKey { key, room }, Pending::RetryKey(key));
    }

    pub fn mark_saved(&mut self, key: RetryKey) {
        self.unsaved.remove(&key);
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.unsaved.len()
    }
}
