//! Which connections watch which rooms.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use crate::model::{ConnectionId, PlayerId, RoomId};

/// A game's seated players hear of it through their seats, so they are not subscribed to it.
#[derive(Default)]
pub(super) struct Subscriptions {
    by_room: HashMap<RoomId, Audience>,
    by_connection: HashMap<ConnectionId, BTreeSet<RoomId>>,
    /// The connections that want to be told who watches their player's games.
    told_of_watchers: HashSet<ConnectionId>,
    /// Those that want to be told of their player's placings in tournaments.
    told_of_placings: HashSet<ConnectionId>,
}

#[derive(Default)]
struct Audience {
    connections: BTreeMap<ConnectionId, PlayerId>,
    /// How many of those connections each player has.
    players: BTreeMap<PlayerId, usize>,
}

impl Subscriptions {
    /// The connections that watch a room.
    pub fn watchers(&self, room: RoomId) -> impl Iterator<Item = ConnectionId> {
        self.by_room
            .get(&room)
            .into_iter()
            .flat_map(|audience| audience.connections.keys())
            .copied()
    }

    /// The players whose connections those are, each once.
    pub fn players(&self, room: RoomId) -> impl ExactSizeIterator<Item = PlayerId> {
        self.by_room.get(&room).map(|audience| audience.players.keys()).unwrap_or_default().copied()
    }

    pub fn contains(&self, connection: ConnectionId, room: RoomId) -> bool {
        self.by_connection.get(&connection).is_some_and(|rooms| rooms.contains(&room))
    }

    /// How many rooms a connection watches.
    pub fn count(&self, connection: ConnectionId) -> usize {
        self.by_connection.get(&connection).map_or(0, BTreeSet::len)
    }

    pub fn add(&mut self, connection: ConnectionId, player: PlayerId, room: RoomId) {
        if self.by_connection.entry(connection).or_default().insert(room) {
            let audience = self.by_room.entry(room).or_default();
            audience.connections.insert(connection, player);
            *audience.players.entry(player).or_default() += 1;
        }
    }

    /// Says whether the connection was watching the room.
    pub fn remove(&mut self, connection: ConnectionId, room: RoomId) -> bool {
        let Entry::Occupied(mut rooms) = self.by_connection.entry(connection) else { return false };
        if !rooms.get_mut().remove(&room) {
            return false;
        }
        if rooms.get().is_empty() {
            rooms.remove();
        }

        if let Entry::Occupied(mut audience) = self.by_room.entry(room) {
            audience.get_mut().remove(connection);
            if audience.get().connections.is_empty() {
                audience.remove();
            }
        }
        true
    }

    pub fn tell_of_watchers(&mut self, connection: ConnectionId) {
        self.told_of_watchers.insert(connection);
    }

    pub fn is_told_of_watchers(&self, connection: ConnectionId) -> bool {
        self.told_of_watchers.contains(&connection)
    }

    pub fn tell_of_placings(&mut self, connection: ConnectionId) {
        self.told_of_placings.insert(connection);
    }

    pub fn is_told_of_placings(&self, connection: ConnectionId) -> bool {
        self.told_of_placings.contains(&connection)
    }

    /// Forgets a connection, and gives the rooms that it was watching.
    pub fn remove_connection(&mut self, connection: ConnectionId) -> BTreeSet<RoomId> {
        self.told_of_watchers.remove(&connection);
        self.told_of_placings.remove(&connection);
        let rooms = self.by_connection.get(&connection).cloned().unwrap_or_default();
        for &room in &rooms {
            self.remove(connection, room);
        }
        rooms
    }

    pub fn remove_room(&mut self, room: RoomId) {
        for connection in Vec::from_iter(self.watchers(room)) {
            self.remove(connection, room);
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.by_room.len()
            + self.by_connection.len()
            + self.told_of_watchers.len()
            + self.told_of_placings.len()
    }
}

impl Audience {
    fn remove(&mut self, connection: ConnectionId) {
        let Some(player) = self.connections.remove(&connection) else { return };
        match self.players.get_mut(&player) {
            Some(count) if *count > 1 => *count -= 1,
            _ => {
                self.players.remove(&player);
            }
        }
    }
}
