//! Reads the store, beside its writer.

use std::ops::{ControlFlow, Range};

use nimatron_protocol::{Leaderboard, PastGame};
use rusqlite::Connection;

use super::database::Database;
use super::error::{RawError, StoreError};
use super::games::Turn;
use super::reviews::Judged;
use super::{games, history, players, ratings, reviews, rooms};
use crate::model::{Codes, FinishedRoom, Player, PlayerId, RoomId, Table};

/// A connection to the database. Each look-up sees every commit that was made before it.
pub(crate) struct Reader {
    pub(super) database: Database,
}

impl Reader {
    pub fn codes(&self) -> &Codes {
        &self.database.codes
    }

    /// The finished room with this number, of whichever kind it is.
    pub fn finished_room(&self, id: RoomId) -> Result<Option<FinishedRoom>, StoreError> {
        self.database.attempt(|| rooms::finished(&self.database, id))
    }

    /// Shows `visit` each of a game's moves after the ply `from`, with the table that it leaves,
    /// until `visit` breaks off. Returns the table as it then is, if there is such a game.
    pub fn turns(
        &self,
        game: RoomId,
        from: u64,
        visit: impl FnMut(Turn, &Table) -> ControlFlow<()>,
    ) -> Result<Option<Table>, StoreError> {
        self.database.attempt(|| games::turns(&self.database, game, from, visit))
    }

    pub fn has_ended(&self, game: RoomId) -> Result<bool, StoreError> {
        self.read(|db| games::has_ended(db, game))
    }

    /// A game's review, if it is kept, with the judgements that it has of these moves, counting from 0.
    pub fn review(&self, game: RoomId, moves: Range<usize>) -> Result<Option<Judged>, StoreError> {
        self.read(|db| reviews::find(db, &self.database.shared.unsaved_reviews, game, moves))
    }

    /// Has the writer keep the review of a whole game.
    pub fn keep_review(&self, game: RoomId, review: &Judged) -> Result<(), StoreError> {
        self.database.attempt(|| self.database.shared.unsaved_reviews.add(game, review))
    }

    /// The player with this name, or with one that looks like it.
    pub fn player(&self, name: &str) -> Result<Option<Player>, StoreError> {
        self.read(|db| players::named(db, name))
    }

    /// A player's finished games, the newest first.
    pub fn history(
        &self,
        player: PlayerId,
        before: Option<RoomId>,
        most: usize,
    ) -> Result<Vec<PastGame>, StoreError> {
        self.read(|db| history::list(db, self.codes(), player, before, most))
    }

    /// The best ratings, and the caller's own.
    pub fn leaderboard(&self, caller: PlayerId) -> Result<Leaderboard, StoreError> {
        self.read(|db| ratings::leaderboard(db, caller))
    }

    fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, RawError>,
    ) -> Result<T, StoreError> {
        self.database.attempt(|| self.database.read(work))
    }
}

#[cfg(test)]
impl Reader {
    /// Replays a game from its start, with no snapshot. `visit` sees it after each later event.
    pub fn replay(
        &self,
        game: RoomId,
        mut visit: impl FnMut(&crate::model::GameEvent, &Table),
    ) -> Result<Option<Table>, StoreError> {
        self.database.attempt(|| {
            let replay = super::replay::Replay::from_start(&self.database, game)?;
            let Some(mut replay) = replay else { return Ok(None) };
            while let Some(event) = replay.step()? {
                visit(&event, &replay.table);
            }
            Ok(Some(replay.table))
        })
    }

    pub fn tournament(&self, id: RoomId) -> Result<Option<crate::model::Tournament>, StoreError> {
        self.read(|db| super::tournaments::find(db, id))
    }

    /// How many game events this connection has read since it was last asked.
    pub fn take_events_read(&self) -> u64 {
        self.database.events_read.take()
    }
}
