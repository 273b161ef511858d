//! What the tests and the simulation need to see inside the hub.

use super::Hub;
use crate::hub::coach;
use crate::model::{Class, PlayerId, RoomId, Table, Tournament};

impl Hub {
    /// The live games, the oldest first.
    pub fn tables(&self) -> Vec<&Table> {
        let mut tables: Vec<&Table> = self.rooms.games.tables().collect();
        tables.sort_by_key(|table| table.id);
        tables
    }

    /// The live tournaments, the oldest first.
    pub fn tournaments(&self) -> Vec<&Tournament> {
        self.rooms.tournaments.all().collect()
    }

    pub fn classes(&self) -> Vec<&Class> {
        self.rooms.classes.all().collect()
    }

    /// The memory that games and seeks are reckoned to take.
    pub fn game_bytes(&self) -> usize {
        self.context.memory.total()
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        self.context.players.is_connected(player)
    }

    pub fn withholds_ai_move(&self, table: &Table) -> bool {
        coach::withheld(&self.context, &self.rooms.games, table).is_some()
    }

    /// When the first address that rests may go on.
    pub fn rest_ends_ms(&self) -> Option<u64> {
        self.agenda.next_ms()
    }

    pub fn next_room(&self) -> RoomId {
        self.context.next_room()
    }

    /// How many entries each component holds.
    pub fn sizes(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("agenda", self.agenda.len()),
            ("connections", self.connections.ids().len()),
            ("players", self.context.players.len()),
            ("connected players", self.context.players.connected_count()),
            ("awaited entrants", self.context.players.awaited_len()),
            ("games", self.rooms.games.len()),
            ("tournaments", self.tournaments().len()),
            ("classes", self.classes().len() + self.context.class_memory.len()),
            ("memberships", self.context.players.memberships().len()),
            ("applicants", self.context.applicants.len()),
            ("rematches", self.rooms.games.rematch_count()),
            ("retry keys", self.retries.len()),
            ("seeks", self.seeks.len()),
            ("lobby entries", self.lobby.len()),
            ("subscriptions", self.context.subscriptions.len()),
            ("holdings", self.context.memory.len() + self.rooms.tournaments.holdings_len()),
            ("timers", self.context.timers.len()),
            ("jobs", self.context.jobs.len()),
        ]
    }
}
