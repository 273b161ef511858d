//! Which connections watch which rooms.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use crate::model::{ConnectionId, RoomId};

/// A game's seated players hear of it through their seats, so they are not subscribed to it.
#[derive(Default)]
pub(super) struct Subscriptions {
    by_room: HashMap<RoomId, BTreeSet<ConnectionId>>,
    by_connection: HashMap<ConnectionId, BTreeSet<RoomId>>,
}

impl Subscriptions {
    pub fn watchers(&self, room: RoomId) -> impl Iterator<Item = ConnectionId> {
        self.by_room.get(&room).into_iter().flatten().copied()
    }

    pub fn contains(&self, connection: ConnectionId, room: RoomId) -> bool {
        self.by_room.get(&room).is_some_and(|watchers| watchers.contains(&connection))
    }

    /// How many rooms a connection watches.
    pub fn count(&self, connection: ConnectionId) -> usize {
        self.by_connection.get(&connection).map_or(0, BTreeSet::len)
    }

    pub fn add(&mut self, connection: ConnectionId, room: RoomId) {
        self.by_room.entry(room).or_default().insert(connection);
        self.by_connection.entry(connection).or_default().insert(room);
    }

    pub fn remove(&mut self, connection: ConnectionId, room: RoomId) {
        remove_pair(&mut self.by_room, room, connection);
        remove_pair(&mut self.by_connection, connection, room);
    }

    pub fn remove_connection(&mut self, connection: ConnectionId) {
        for room in self.by_connection.remove(&connection).unwrap_or_default() {
            remove_pair(&mut self.by_room, room, connection);
        }
    }

    pub fn remove_room(&mut self, room: RoomId) {
        for connection in self.by_room.remove(&room).unwrap_or_default() {
            remove_pair(&mut self.by_connection, connection, room);
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.by_room.len() + self.by_connection.len()
    }
}

/// Takes a value out of a key's set, and drops the set once it is empty.
fn remove_pair<K: Eq + Hash, V: Ord>(sets: &mut HashMap<K, BTreeSet<V>>, key: K, value: V) {
    if let Entry::Occupied(mut set) = sets.entry(key) {
        set.get_mut().remove(&value);
        if set.get().is_empty() {
            set.remove();
        }
    }
}
