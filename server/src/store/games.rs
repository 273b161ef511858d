//! Games in the store, which are rebuilt from their events.

use std::ops::ControlFlow;

use nimatron_protocol::Move;

use super::connection::Connection;
use super::database::Database;
use super::error::RawError;
use super::journal::Journal;
use super::replay::{self, Replay};
use super::value::params;
use super::{join, players};
use crate::model::{GameEvent, RoomId, Table};

/// How many games are recovered side by side.
const RECOVERED_AT_ONCE: usize = 250;

/// One move of a stored game.
pub(crate) struct Turn {
    pub seat: usize,
    pub played: Move,
    /// All the time that it took, including what was charged at a hint or a stop.
    pub spent_ms: u64,
}

pub(super) fn add(db: &Connection, game: RoomId) {
    db.execute("INSERT INTO games (id) VALUES (?1)", params![game]);
}

/// When a game ended, unless it is live or is not in the store.
pub(super) async fn ended_at_ms(db: &Connection, game: RoomId) -> Result<Option<u64>, RawError> {
    db.query("SELECT ended_at_ms FROM games WHERE id = ?1", params![game]).value().await
}

pub(super) async fn unfinished(
    database: &Database,
    journal: &Journal,
) -> Result<Vec<Table>, RawError> {
    let mut tables = Vec::new();
    for games in journal.live().chunks(RECOVERED_AT_ONCE) {
        let loads = games.iter().map(|&(game, event_count)| load_live(database, game, event_count));
        tables.extend(join::all(loads).await?);
    }
    tables.sort_by_key(|table| table.id);
    Ok(tables)
}

async fn load_live(database: &Database, game: RoomId, event_count: u64) -> Result<Table, RawError> {
    let is_live = |table: &Table| table.result.is_none() && table.event_count == event_count;
    let Some(mut table) = replay::to_end(database, game).await?.filter(is_live) else {
        let code = database.codes.code(game);
        return Err(RawError::Damaged(format!("game {code}: its events do not fit its status")));
    };
    players::update_names(&database.db, table.players_mut()).await?;
    Ok(table)
}

/// A game as its last event leaves it.
pub(super) async fn find(database: &Database, game: RoomId) -> Result<Option<Table>, RawError> {
    let found = replay::to_end(database, game).await;
    let Some(mut table) = unless_deleted(&database.db, game, found).await? else { return Ok(None) };
    players::update_names(&database.db, table.players_mut()).await?;
    Ok(Some(table))
}

/// Shows `visit` each move after this ply, with the table that it leaves, until `visit` breaks off.
/// Returns the table as it then is.
pub(super) async fn turns(
    database: &Database,
    game: RoomId,
    from: u64,
    visit: impl FnMut(Turn, &Table) -> ControlFlow<()>,
) -> Result<Option<Table>, RawError> {
    let found = visit_turns(database, game, from, visit).await;
    unless_deleted(&database.db, game, found).await
}

async fn visit_turns(
    database: &Database,
    game: RoomId,
    from: u64,
    mut visit: impl FnMut(Turn, &Table) -> ControlFlow<()>,
) -> Result<Option<Table>, RawError> {
    let Some(mut replay) = Replay::near(database, game, from).await? else { return Ok(None) };
    loop {
        let earlier_ms = replay.table.turn_ms;
        let Some(event) = replay.step().await? else { return Ok(Some(replay.table)) };
        if let GameEvent::Moved { seat, played, spent_ms } = event
            && replay.table.ply > from
        {
            let turn = Turn { seat, played, spent_ms: earlier_ms + spent_ms };
            if visit(turn, &replay.table).is_break() {
                return Ok(Some(replay.table));
            }
        }
    }
}

/// The sweep may delete a game while it is replayed. What was then found of it means nothing.
async fn unless_deleted(
    db: &Connection,
    game: RoomId,
    found: Result<Option<Table>, RawError>,
) -> Result<Option<Table>, RawError> {
    let exists = db.query("SELECT 1 FROM games WHERE id = ?1", params![game]).has_rows().await;
    if exists { found } else { Ok(None) }
}
