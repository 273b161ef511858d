//! Takes a game through its events, from its start or from a snapshot.
//!
//! It reads one run at a time, and has no transaction open while it applies the events.

use super::database::Database;
use super::error::RawError;
use super::runs::{self, Run};
use super::value::params;
use crate::model::{GameEvent, Inconsistent, RoomId, Table};

/// A game on its way to its last event.
pub(super) struct Replay<'a> {
    events: Events<'a>,
    pub table: Table,
}

impl<'a> Replay<'a> {
    /// The game after its first event, if there is such a game.
    pub async fn from_start(
        database: &'a Database,
        game: RoomId,
    ) -> Result<Option<Self>, RawError> {
        let mut events = Events::new(database, game);
        let setup = match events.get(0).await? {
            Some(GameEvent::Created(setup)) => *setup,
            Some(_) => return Err(events.damaged("it was never created")),
            None => return Ok(None),
        };
        let table = Table::new(game, &database.codes, setup).map_err(|why| events.damaged(why))?;
        Ok(Some(Self { events, table }))
    }

    /// The game at its latest snapshot that is not past this ply, or else at its start.
    pub async fn near(
        database: &'a Database,
        game: RoomId,
        ply: u64,
    ) -> Result<Option<Self>, RawError> {
        let Some(mut replay) = Self::from_start(database, game).await? else { return Ok(None) };
        let latest = database.db.query(
            "SELECT state, turn_ms FROM snapshots WHERE game = ?1 AND ply <= ?2
             ORDER BY ply DESC, until DESC LIMIT 1",
            params![game, ply],
        );

        if let Some(row) = latest.row().await {
            let snapshot = row.json("state")?;
            let turn_ms = row.get("turn_ms")?;
            replay.table.restore(snapshot, turn_ms).map_err(|why| replay.events.damaged(why))?;
        }
        Ok(Some(replay))
    }

    /// Applies the next event and returns it, if there is one.
    pub async fn step(&mut self) -> Result<Option<GameEvent>, RawError> {
        let Some(event) = self.events.get(self.table.event_count).await? else { return Ok(None) };
        self.table.apply(&event).map_err(|why| self.events.damaged(why))?;
        Ok(Some(event))
    }
}

/// A game as its last event leaves it, if there is such a game.
pub(super) async fn to_end(database: &Database, game: RoomId) -> Result<Option<Table>, RawError> {
    let Some(mut replay) = Replay::near(database, game, u64::MAX).await? else { return Ok(None) };
    while replay.step().await?.is_some() {}
    Ok(Some(replay.table))
}

/// Reads a game's events in rising order: first the runs that are filed, then the open one.
struct Events<'a> {
    database: &'a Database,
    game: RoomId,
    open: Run,
    /// The run that is being read.
    run: Run,
    /// Where its next line starts, and the number of that line's event.
    offset: usize,
    next: u64,
}

impl<'a> Events<'a> {
    fn new(database: &'a Database, game: RoomId) -> Self {
        let open = database.shared.open_runs.committed(game);
        Self { database, game, open, run: Run::default(), offset: 0, next: 0 }
    }

    /// The event of this number, if the game has had it.
    async fn get(&mut self, number: u64) -> Result<Option<GameEvent>, RawError> {
        if number >= self.run.until && !self.load_run(number).await? {
            return Ok(None);
        }
        for line in self.run.events[self.offset..].split_inclusive('\n') {
            self.offset += line.len();
            self.next += 1;
            if self.next > number {
                return GameEvent::from_json(line).map(Some).map_err(|why| self.damaged(why));
            }
        }
        Err(self.damaged("an event is missing"))
    }

    /// Goes to the run that has this event, and says whether there is one.
    async fn load_run(&mut self, number: u64) -> Result<bool, RawError> {
        self.run = match runs::find(&self.database.db, self.game, number).await? {
            Some(filed) => filed,
            None if number < self.open.until => std::mem::take(&mut self.open),
            None => return Ok(false),
        };
        let count = self.run.events.lines().count() as u64;
        #[cfg(test)]
        self.database.events_read.update(|read| read + count);

        let first = self.run.until.checked_sub(count).filter(|&first| first <= number);
        self.next = first.ok_or_else(|| self.damaged("an event is missing"))?;
        self.offset = 0;
        Ok(true)
    }

    fn damaged(&self, why: impl Into<Inconsistent>) -> RawError {
        RawError::Damaged(format!("game {}: {}", self.database.codes.code(self.game), why.into()))
    }
}
