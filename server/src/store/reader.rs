//! Reads the store, beside its writer.

use std::ops::{ControlFlow, Range};

use nimatron_protocol::{
    ClassChat, Leaderboard, PastGame, Profile, SavedSet, SavedSets, TaskResult, Tournaments,
};

use super::classes::tasks::StoredTask;
use super::classes::{answers, chat, pupils, tasks};
use super::connection::Connection;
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
        self.read(rooms::finished(&self.database, id))
    }

    /// Shows `visit` each of a game's moves after the ply `from`, with the table that it leaves,
    /// until `visit` breaks off. Returns the table as it then is, if there is such a game.
    pub fn turns(
        &self,
        game: RoomId,
        from: u64,
        visit: impl FnMut(Turn, &Table) -> ControlFlow<()>,
    ) -> Result<Option<Table>, StoreError> {
        self.read(games::turns(&self.database, game, from, visit))
    }

    pub fn has_ended(&self, game: RoomId) -> Result<bool, StoreError> {
        Ok(self.read(games::ended_at_ms(self.db(), game))?.is_some())
    }

    /// A game's review, if it is kept, with the judgements that it has of these moves, counting from 0.
    pub fn review(&self, game: RoomId, moves: Range<usize>) -> Result<Option<Judged>, StoreError> {
        self.read(reviews::find(self.db(), &self.database.shared.unsaved_reviews, game, moves))
    }

    /// Has the writer keep the review of a whole game.
    pub fn keep_review(&self, game: RoomId, review: &Judged) -> Result<(), StoreError> {
        self.read(async { self.database.shared.unsaved_reviews.add(game, review) })
    }

    /// The player with this name, or with one that looks like it.
    pub fn player(&self, name: &str) -> Result<Option<NamedPlayer>, StoreError> {
        Ok(self.read(players::named(self.db(), name))?.map(NamedPlayer::from))
    }

    /// A player's finished games, the latest to end first.
    pub fn history(
        &self,
        player: PlayerId,
        before: Option<RoomId>,
        most: usize,
    ) -> Result<Vec<PastGame>, StoreError> {
        self.read(history::of_player(self.db(), self.codes(), player, before, most))
    }

    /// A tournament's finished games, in the same order.
    pub fn tournament_games(
        &self,
        tournament: RoomId,
        before: Option<RoomId>,
        most: usize,
    ) -> Result<Vec<PastGame>, StoreError> {
        self.read(history::of_tournament(self.db(), self.codes(), tournament, before, most))
    }

    pub fn tournament(&self, id: RoomId) -> Result<Option<Tournament>, StoreError> {
        self.read_at_one_moment(tournaments::find(self.db(), id))
    }

    /// A page of the list of tournaments.
    pub fn tournaments(&self, before: Option<RoomId>) -> Result<Tournaments, StoreError> {
        self.read_at_one_moment(tournaments::list(self.db(), self.codes(), before))
    }

    /// The last that was played in a game's run of rematches, which may be the game itself.
    pub fn latest_rematch(&self, game: RoomId) -> Result<RoomId, StoreError> {
        self.read(history::latest_rematch(self.db(), game))
    }

    /// The profile of the player with this name, as the `caller` is to see it.
    pub fn profile(&self, name: &str, caller: PlayerId) -> Result<Option<Profile>, StoreError> {
        self.read_at_one_moment(profiles::find(self.db(), self.codes(), name, caller))
    }

    pub fn progress(&self, player: PlayerId) -> Result<Progress, StoreError> {
        Ok(self.read(progress::find(self.db(), player))?.unwrap_or_default())
    }

    /// The best ratings, and the caller's own.
    pub fn leaderboard(&self, caller: PlayerId) -> Result<Leaderboard, StoreError> {
        self.read_at_one_moment(ratings::leaderboard(self.db(), caller))
    }

    pub fn pupils(&self, class: RoomId) -> Result<Vec<Pupil>, StoreError> {
        self.read(pupils::of_class(self.db(), class))
    }

    /// How many tasks a class has been set.
    pub fn task_count(&self, class: RoomId) -> Result<u64, StoreError> {
        self.read(tasks::count(self.db(), class))
    }

    /// Up to `most` of them, in order from this number on.
    pub fn tasks(
        &self,
        class: RoomId,
        from: u64,
        most: usize,
    ) -> Result<Vec<StoredTask>, StoreError> {
        self.read(tasks::page(self.db(), class, from, most))
    }

    /// How a pupil has done at those of these tasks that they have tried.
    pub fn pupil_results(
        &self,
        pupil: PlayerId,
        tasks: Range<u64>,
    ) -> Result<Vec<TaskResult>, StoreError> {
        self.read(answers::of_pupil(self.db(), pupil, tasks))
    }

    pub fn task_results(&self, class: RoomId, task: u64) -> Result<Vec<TaskResult>, StoreError> {
        self.read(answers::of_task(self.db(), class, task))
    }

    /// The latest of a class's lines of chat that came before the one with this number.
    pub fn class_chat(&self, class: RoomId, before: u64) -> Result<ClassChat, StoreError> {
        self.read(chat::page(self.db(), self.codes(), class, before))
    }

    pub fn saved_sets(&self, player: PlayerId) -> Result<SavedSets, StoreError> {
        self.read(saved_sets::titles(self.db(), player))
    }

    pub fn saved_set(&self, player: PlayerId, title: &str) -> Result<Option<SavedSet>, StoreError> {
        self.read(saved_sets::find(self.db(), player, title))
    }

    fn db(&self) -> &Connection {
        &self.database.db
    }

    fn read<T>(&self, work: impl Future<Output = Result<T, RawError>>) -> Result<T, StoreError> {
        self.db().run(work)
    }

    fn read_at_one_moment<T>(
        &self,
        work: impl Future<Output = Result<T, RawError>>,
    ) -> Result<T, StoreError> {
        self.read(self.db().at_one_moment(work))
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
        self.read(async {
            let replay = super::replay::Replay::from_start(&self.database, game).await?;
            let Some(mut replay) = replay else { return Ok(None) };
            while let Some(event) = replay.step().await? {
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
