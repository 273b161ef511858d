//! Rebuilds games from their events: first the runs that are filed, then those in the journal.

use rusqlite::Connection;

use super::error::RawError;
use super::journal::{self, Journal};
use crate::model::{Codes, GameEvent, Inconsistent, RoomId, Table};

pub(super) fn add(db: &Connection, game: RoomId) -> Result<(), RawError> {
    db.prepare_cached("INSERT INTO games (id) VALUES (?)")?.execute([game.0])?;
    Ok(())
}

pub(super) fn unfinished(
    db: &Connection,
    codes: &Codes,
    journal: &Journal,
) -> Result<Vec<Table>, RawError> {
    let mut tables = Vec::new();
    for (id, unfiled) in journal.live() {
        let mut replay = Replay { codes, id, table: None, visit: |_: &GameEvent, _: &Table| {} };
        replay.apply_filed(db)?;
        replay.apply_run(&unfiled.events, unfiled.until)?;
        let table = replay.table.filter(|table| table.result.is_none());
        let Some(table) = table else {
            return Err(damaged(codes, id, "its events do not fit its status".into()));
        };
        tables.push(table);
    }
    tables.sort_by_key(|table| table.id);
    Ok(tables)
}

/// Rebuilds a game from its events, showing `visit` each one after the first, once applied.
pub(super) fn replay(
    db: &Connection,
    codes: &Codes,
    id: RoomId,
    visit: impl FnMut(&GameEvent, &Table),
) -> Result<Option<Table>, RawError> {
    // One view of the store: meanwhile, events may move from the journal to a run.
    let _snapshot = db.unchecked_transaction()?;
    let mut replay = Replay { codes, id, table: None, visit };
    replay.apply_filed(db)?;
    let mut live = db.prepare_cached("SELECT 1 FROM games WHERE id = ? AND ended_at_ms IS NULL")?;
    if live.exists([id.0])? {
        let unfiled = journal::unfiled(db, id, replay.event_count())?;
        replay.apply_run(&unfiled.events, unfiled.until)?;
    }
    Ok(replay.table)
}

/// A game on its way from its first event to its last.
struct Replay<'a, V> {
    codes: &'a Codes,
    id: RoomId,
    table: Option<Table>,
    visit: V,
}

impl<V: FnMut(&GameEvent, &Table)> Replay<'_, V> {
    fn apply_filed(&mut self, db: &Connection) -> Result<(), RawError> {
        let mut select =
            db.prepare_cached("SELECT events, until FROM runs WHERE game = ? ORDER BY until")?;
        let mut rows = select.query([self.id.0])?;
        while let Some(row) = rows.next()? {
            self.apply_run(&row.get::<_, String>(0)?, row.get(1)?)?;
        }
        Ok(())
    }

    /// Applies a run, after which the game must have had `until` events.
    fn apply_run(&mut self, events: &str, until: u64) -> Result<(), RawError> {
        let applied = if self.event_count() + events.lines().count() as u64 == until {
            events.lines().try_for_each(|json| self.apply(json))
        } else {
            Err("an event is missing".into())
        };
        applied.map_err(|why| damaged(self.codes, self.id, why))
    }

    fn apply(&mut self, json: &str) -> Result<(), Inconsistent> {
        match (serde_json::from_str(json)?, &mut self.table) {
            (GameEvent::Created(setup), None) => {
                self.table = Some(Table::new(self.id, self.codes, *setup)?);
            }
            (_, None) => return Err("it was never created".into()),
            (event, Some(table)) => {
                table.apply(&event)?;
                (self.visit)(&event, table);
            }
        }
        Ok(())
    }

    fn event_count(&self) -> u64 {
        self.table.as_ref().map_or(0, |table| table.event_count)
    }
}

fn damaged(codes: &Codes, id: RoomId, why: Inconsistent) -> RawError {
    RawError::Damaged(format!("game {}: {why}", codes.code(id)))
}
