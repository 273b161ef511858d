//! Makes sure that a request which makes a room makes only one, however often it is sent.
//!
//! The store keeps each request's [`RetryKey`] with the room that it led to, and a look-up there sees
//! every key that was saved before it began. A key that is saved while a look-up of it is out is
//! noted here, until that look-up is over.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::caller::Caller;
use super::context::Context;
use super::event::Handled;
use super::jobs::NextStep;
use crate::model::{Record, RetryKey, RoomId, StoreJob};

#[derive(Default)]
pub(super) struct Retries {
    look_ups: HashMap<RetryKey, LookUps>,
}

/// The look-ups of one key that are out.
#[derive(Default)]
struct LookUps {
    count: usize,
    /// The room that the key has led to meanwhile.
    room: Option<RoomId>,
}

impl Retries {
    /// Asks the store for a key. What it finds must go to [`Retries::end_look_up`].
    pub fn look_up(
        &mut self,
        context: &mut Context,
        caller: &Caller,
        key: RetryKey,
        next: NextStep,
    ) -> Handled {
        self.look_ups.entry(key).or_default().count += 1;
        context.defer_to_store(caller, StoreJob::FindRetryKey(key), next)
    }

    /// The room that a key has led to by now, given what the store found.
    pub fn end_look_up(&mut self, key: RetryKey, stored: Option<RoomId>) -> Option<RoomId> {
        let Entry::Occupied(mut look_ups) = self.look_ups.entry(key) else { return stored };
        let room = look_ups.get().room;
        look_ups.get_mut().count -= 1;
        if look_ups.get().count == 0 {
            look_ups.remove();
        }
        room.or(stored)
    }

    /// Has a key saved, in the same commit as what its request has done.
    pub fn save(&mut self, context: &mut Context, key: RetryKey, room: RoomId) {
        if let Some(look_ups) = self.look_ups.get_mut(&key) {
            look_ups.room = Some(room);
        }
        context.output.save(Record::RetryKey { key, room });
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.look_ups.len()
    }
}
