//! Reads the store, beside its writer.

use std::path::PathBuf;

use nimatron_protocol::{Leaderboard, PastGame};
use rusqlite::Connection;

use super::error::{RawError, StoreError};
use super::{games, history, players, ratings, rooms};
use crate::model::{Codes, FinishedRoom, GameEvent, Player, PlayerId, RoomId, Table};

/// A connection to the database. Each look-up sees every commit that was made before it.
pub(crate) struct Reader {
    pub(super) db: Connection,
    pub(super) path: PathBuf,
    pub codes: Codes,
}

impl Reader {
    /// The finished room with this number, of whichever kind it is.
    pub fn finished_room(&self, id: RoomId) -> Result<Option<FinishedRoom>, StoreError> {
        self.with_db(|db| rooms::finished(db, &self.codes, id))
    }

    /// A game as its events leave it, if there is such a game. `visit` sees it after each event.
    pub fn replay(
        &self,
        id: RoomId,
        visit: impl FnMut(&GameEvent, &Table),
    ) -> Result<Option<Table>, StoreError> {
        self.with_db(|db| games::replay(db, &self.codes, id, visit))
    }

    #[cfg(test)]
    pub fn tournament(&self, id: RoomId) -> Result<Option<crate::model::Tournament>, StoreError> {
        self.with_db(|db| super::tournaments::find(db, id))
    }

    /// The player with this name, or with one that looks like it.
    pub fn player(&self, name: &str) -> Result<Option<Player>, StoreError> {
        self.with_db(|db| players::named(db, name))
    }

    /// A player's finished games, the newest first.
    pub fn history(
        &self,
        player: PlayerId,
        before: Option<RoomId>,
        most: usize,
    ) -> Result<Vec<PastGame>, StoreError> {
        self.with_db(|db| history::list(db, &self.codes, player, before, most))
    }

    /// The best ratings, and the caller's own.
    pub fn leaderboard(&self, caller: PlayerId) -> Result<Leaderboard, StoreError> {
        self.with_db(|db| ratings::leaderboard(db, caller))
    }

    /// Does some work on the database, and names its file in any error.
    pub(super) fn with_db<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, RawError>,
    ) -> Result<T, StoreError> {
        work(&self.db).map_err(|error| error.at(&self.path))
    }
}
