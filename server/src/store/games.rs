//! Games in the store: runs of events for each, and a summary once it has ended.

use rusqlite::Connection;

use super::Fault;
use super::journal::{self, Journal};
use crate::codes::{Codes, GameId};
use crate::table::{Event, Inconsistent, Table};

pub(super) fn add(db: &Connection, game: GameId) -> Result<(), Fault> {
    db.prepare_cached("INSERT INTO games (id) VALUES (?)")?.execute([game.0])?;
    Ok(())
}

pub(super) fn next_id(db: &Connection) -> Result<GameId, Fault> {
    let sql = "SELECT ifnull(max(seq) + 1, 0) FROM sqlite_sequence WHERE name IN ('games', 'tournaments')";
    Ok(GameId(db.query_row(sql, [], |row| row.get(0))?))
}

pub(super) fn unfinished(
    db: &Connection,
    codes: &Codes,
    journal: &Journal,
) -> Result<Vec<Table>, Fault> {
    let mut tables = Vec::new();
    for (id, unfiled) in journal.live() {
        let mut replay = Replay { codes, id, table: None, visit: |_: &Event, _: &Table| {} };
        replay.filed(db)?;
        replay.run(&unfiled.events, unfiled.until)?;
        let table = replay.table.filter(|table| table.result.is_none());
        tables.push(
            table.ok_or_else(|| damaged(codes, id, "its events do not fit its status".into()))?,
        );
    }
    tables.sort_by_key(|table| table.id);
    Ok(tables)
}

/// Rebuilds a game from its events, showing `visit` each one after the first, once applied.
pub(super) fn replay(
    db: &Connection,
    codes: &Codes,
    id: GameId,
    visit: impl FnMut(&Event, &Table),
) -> Result<Option<Table>, Fault> {
    // One view of the store: meanwhile, events may move from the journal to a run.
    let _snapshot = db.unchecked_transaction()?;
    let mut replay = Replay { codes, id, table: None, visit };
    replay.filed(db)?;
    let mut live = db.prepare_cached("SELECT 1 FROM games WHERE id = ? AND ended_at_ms IS NULL")?;
    if live.exists([id.0])? {
        let unfiled = journal::unfiled(db, id, replay.applied())?;
        replay.run(&unfiled.events, unfiled.until)?;
    }
    Ok(replay.table)
}

struct Replay<'a, V> {
    codes: &'a Codes,
    id: GameId,
    table: Option<Table>,
    visit: V,
}

impl<V: FnMut(&Event, &Table)> Replay<'_, V> {
    fn filed(&mut self, db: &Connection) -> Result<(), Fault> {
        let mut select =
            db.prepare_cached("SELECT events, until FROM runs WHERE game = ? ORDER BY until")?;
        let mut rows = select.query([self.id.0])?;
        while let Some(row) = rows.next()? {
            self.run(&row.get::<_, String>(0)?, row.get(1)?)?;
        }
        Ok(())
    }

    /// Applies a run, after which the game must have had `until` events.
    fn run(&mut self, events: &str, until: u64) -> Result<(), Fault> {
        let applied = if self.applied() + events.lines().count() as u64 == until {
            events.lines().try_for_each(|json| self.apply(json))
        } else {
            Err("an event is missing".into())
        };
        applied.map_err(|why| damaged(self.codes, self.id, why))
    }

    fn apply(&mut self, json: &str) -> Result<(), Inconsistent> {
        match (serde_json::from_str(json)?, &mut self.table) {
            (Event::Created(setup), None) => {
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

    fn applied(&self) -> u64 {
        self.table.as_ref().map_or(0, |table| table.events)
    }
}

fn damaged(codes: &Codes, id: GameId, why: Inconsistent) -> Fault {
    Fault::Damaged(format!("game {}: {why}", codes.code(id)))
}
