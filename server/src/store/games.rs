//! Games in the store, which are rebuilt from their events.

use std::ops::ControlFlow;

use nimatron_protocol::Move;
use rusqlite::Connection;

use super::database::Database;
use super::error::RawError;
use super::journal::Journal;
use super::players;
use super::replay::Replay;
use crate::model::{GameEvent, RoomId, Table};

/// One move of a stored game.
pub(crate) struct Turn {
    pub seat: usize,
    pub played: Move,
    /// All the time that it took, including what was charged at a hint or a stop.
    pub spent_ms: u64,
}

pub(super) fn add(db: &Connection, game: RoomId) -> Result<(), RawError> {
    db.prepare_cached("INSERT INTO games (id) VALUES (?)")?.execute([game.0])?;
    Ok(())
}

pub(super) fn has_ended(db: &Connection, game: RoomId) -> Result<bool, RawError> {
    let mut select =
        db.prepare_cached("SELECT 1 FROM games WHERE id = ? AND ended_at_ms NOT NULL")?;
    Ok(select.exists([game.0])?)
}

pub(super) fn unfinished(database: &Database, journal: &Journal) -> Result<Vec<Table>, RawError> {
    let mut tables = Vec::new();
    for (game, event_count) in journal.live() {
        let table = Replay::near_end(database, game)?.map(Replay::finish).transpose()?;
        let is_live = |table: &Table| table.result.is_none() && table.event_count == event_count;
        let Some(mut table) = table.filter(is_live) else {
            let code = database.codes.code(game);
            let why = format!("game {code}: its events do not fit its status");
            return Err(RawError::Damaged(why));
        };
        players::update_names(&database.db, table.players_mut())?;
        tables.push(table);
    }
    tables.sort_by_key(|table| table.id);
    Ok(tables)
}

/// A game as its last event leaves it.
pub(super) fn find(database: &Database, game: RoomId) -> Result<Option<Table>, RawError> {
    let found =
        Replay::near_end(database, game).and_then(|replay| replay.map(Replay::finish).transpose());
    let Some(mut table) = unless_deleted(database, game, found)? else { return Ok(None) };
    database.read(|db| players::update_names(db, table.players_mut()))?;
    Ok(Some(table))
}

/// Shows `visit` each move after this ply, with the table that it leaves, until `visit` breaks off.
/// Returns the table as it then is.
pub(super) fn turns(
    database: &Database,
    game: RoomId,
    from: u64,
    visit: impl FnMut(Turn, &Table) -> ControlFlow<()>,
) -> Result<Option<Table>, RawError> {
    let found = Replay::near(database, game, from)
        .and_then(|replay| replay.map(|replay| visit_turns(replay, from, visit)).transpose());
    unless_deleted(database, game, found)
}

fn visit_turns(
    mut replay: Replay,
    from: u64,
    mut visit: impl FnMut(Turn, &Table) -> ControlFlow<()>,
) -> Result<Table, RawError> {
    loop {
        let earlier_ms = replay.table.turn_ms;
        let Some(event) = replay.step()? else { return Ok(replay.table) };
        if let GameEvent::Moved { seat, played, spent_ms } = event
            && replay.table.ply > from
        {
            let turn = Turn { seat, played, spent_ms: earlier_ms + spent_ms };
            if visit(turn, &replay.table).is_break() {
                return Ok(replay.table);
            }
        }
    }
}

/// The sweep may delete a game while it is replayed. What was then found of it means nothing.
fn unless_deleted(
    database: &Database,
    game: RoomId,
    found: Result<Option<Table>, RawError>,
) -> Result<Option<Table>, RawError> {
    let exists = database.read(|db| {
        Ok(db.prepare_cached("SELECT 1 FROM games WHERE id = ?")?.exists([game.0])?)
    })?;
    if exists { found } else { Ok(None) }
}
