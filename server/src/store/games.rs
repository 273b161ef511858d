//! Games in the store: a log of events for each, and a summary once it has ended.

use rusqlite::{Connection, params};

use super::Fault;
use crate::codes::{Codes, GameId};
use crate::table::{Event, Inconsistent, Table};

pub(super) fn append(
    db: &Connection,
    game: GameId,
    number: u64,
    event: &Event,
) -> Result<(), Fault> {
    if number == 0 {
        db.prepare_cached("INSERT INTO games (id) VALUES (?)")?.execute([game.0])?;
    }
    db.prepare_cached("INSERT INTO events (game, number, event) VALUES (?, ?, ?)")?
        .execute(params![game.0, number, serde_json::to_string(event)?])?;
    Ok(())
}

pub(super) fn next_id(db: &Connection) -> Result<GameId, Fault> {
    let sql = "SELECT ifnull(max(seq) + 1, 0) FROM sqlite_sequence WHERE name IN ('games', 'tournaments')";
    Ok(GameId(db.query_row(sql, [], |row| row.get(0))?))
}

pub(super) fn unfinished(db: &Connection, codes: &Codes) -> Result<Vec<Table>, Fault> {
    let mut select = db.prepare("SELECT id FROM games WHERE ended_at_ms IS NULL ORDER BY id")?;
    let mut tables = Vec::new();
    for id in select.query_map([], |row| row.get(0).map(GameId))? {
        let id = id?;
        let table = replay(db, codes, id, |_, _| {})?.filter(|table| table.result.is_none());
        tables.push(
            table.ok_or_else(|| damaged(codes, id, "its events do not fit its status".into()))?,
        );
    }
    Ok(tables)
}

/// Rebuilds a game from its events, showing `visit` each one after the first, once applied.
pub(super) fn replay(
    db: &Connection,
    codes: &Codes,
    id: GameId,
    mut visit: impl FnMut(&Event, &Table),
) -> Result<Option<Table>, Fault> {
    let mut select =
        db.prepare_cached("SELECT number, event FROM events WHERE game = ? ORDER BY number")?;
    let mut rows = select.query([id.0])?;
    let mut replayed: Option<Table> = None;
    while let Some(row) = rows.next()? {
        let (number, json): (u64, String) = (row.get(0)?, row.get(1)?);
        let mut step = || -> Result<(), Inconsistent> {
            match (serde_json::from_str(&json)?, &mut replayed) {
                (Event::Created(setup), None) => replayed = Some(Table::new(id, codes, *setup)?),
                (event, Some(table)) if number == table.events => {
                    table.apply(&event)?;
                    visit(&event, table);
                }
                _ => return Err("an event is missing".into()),
            }
            Ok(())
        };
        step().map_err(|why| damaged(codes, id, why))?;
    }
    Ok(replayed)
}

fn damaged(codes: &Codes, id: GameId, why: Inconsistent) -> Fault {
    Fault::Damaged(format!("game {}: {why}", codes.code(id)))
}
