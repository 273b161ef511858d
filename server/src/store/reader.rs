//! Reads the store, beside its writer.

use std::ops::{ControlFlow, Range};

use nimatron_protocol::{
    ClassChat, Leaderboard, PastGame, Profile, SavedSet, SavedSets, TaskResult, Tournaments,
};
use rusqlite::Connection;

use super::classes::tasks::StoredTask;
use super::classes::{answers, chat, pupils, tasks};
use super::database::Database;
use super::error::{RawError, StoreError};
use super::games::Turn;
use super::reviews::Judged;
use super::{
    games, history, players, profiles, progress, ratings, reviews, rooms, saved_sets, tournaments,
};
use crate::model::{
    Codes, FinishedRoom, NamedPlayer, PlayerId, Progress, Pupil, RoomId, Table, Tournament,
};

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
    pub fn player(&self, name: &str) -> Result<Option<NamedPlayer>, StoreError> {
        self.read(|db| players::named(db, name))
    }

    /// A player's finished games, the latest to end first.
    pub fn history(
        &self,
        player: PlayerId,
        before: Option<RoomId>,
        most: usize,
    ) -> Result<Vec<PastGame>, StoreError> {
        self.read(|db| history::of_player(db, self.codes(), player, before, most))
    }

    /// A tournament's finished games, in the same order.
    pub fn tournament_games(
        &self,
        tournament: RoomId,
        before: Option<RoomId>,
        most: usize,
    ) -> Result<Vec<PastGame>, StoreError> {
        self.read(|db| history::of_tournament(db, self.codes(), tournament, before, most))
    }

    pub fn tournament(&self, id: RoomId) -> Result<Option<Tournament>, StoreError> {
        self.read(|db| tournaments::find(db, id))
    }

    /// A page of the list of tournaments.
    pub fn tournaments(&self, before: Option<RoomId>) -> Result<Tournaments, StoreError> {
        self.read(|db| tournaments::list(db, self.codes(), before))
    }

    /// The last that was played in a game's run of rematches, which may be the game itself.
    pub fn latest_rematch(&self, game: RoomId) -> Result<RoomId, StoreError> {
        self.read(|db| history::latest_rematch(db, game))
    }

    /// The profile of the player with this name, as the `caller` is to see it.
    pub fn profile(&self, name: &str, caller: PlayerId) -> Result<Option<Profile>, StoreError> {
        self.read(|db| profiles::find(db, self.codes(), name, caller))
    }

    pub fn progress(&self, player: PlayerId) -> Result<Progress, StoreError> {
        self.read(|db| progress::find(db, player))
    }

    /// The best ratings, and the caller's own.
    pub fn leaderboard(&self, caller: PlayerId) -> Result<Leaderboard, StoreError> {
        self.read(|db| ratings::leaderboard(db, caller))
    }

    pub fn pupils(&self, class: RoomId) -> Result<Vec<Pupil>, StoreError> {
        self.read(|db| pupils::of_class(db, class))
    }

    /// How many tasks a class has been set.
    pub fn task_count(&self, class: RoomId) -> Result<u64, StoreError> {
        self.read(|db| tasks::count(db, class))
    }

    /// Up to `most` of them, in order from this number on.
    pub fn tasks(
        &self,
        class: RoomId,
        from: u64,
        most: usize,
    ) -> Result<Vec<StoredTask>, StoreError> {
        self.read(|db| tasks::page(db, class, from, most))
    }

    /// How a pupil has done at those of these tasks that they have tried.
    pub fn pupil_results(
        &self,
        pupil: PlayerId,
        tasks: Range<u64>,
    ) -> Result<Vec<TaskResult>, StoreError> {
        self.read(|db| answers::of_pupil(db, pupil, tasks))
    }

    pub fn task_results(&self, class: RoomId, task: u64) -> Result<Vec<TaskResult>, StoreError> {
        self.read(|db| answers::of_task(db, class, task))
    }

    /// The latest of a class's lines of chat that came before the one with this number.
    pub fn class_chat(&self, class: RoomId, before: u64) -> Result<ClassChat, StoreError> {
        self.read(|db| chat::page(db, self.codes(), class, before))
    }

    pub fn saved_sets(&self, player: PlayerId) -> Result<SavedSets, StoreError> {
        self.read(|db| saved_sets::titles(db, player))
    }

    pub fn saved_set(&self, player: PlayerId, title: &str) -> Result<Option<SavedSet>, StoreError> {
        self.read(|db| saved_sets::find(db, player, title))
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

    /// How many game events this connection has read since it was last asked.
    pub fn take_events_read(&self) -> u64 {
        self.database.events_read.take()
    }
}
