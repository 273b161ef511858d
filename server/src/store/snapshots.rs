//! Saves snapshots of long games, so that no replay has far to go. A short game has none.

use rusqlite::params;

use super::database::Database;
use super::error::RawError;
use super::replay::Replay;
use crate::model::RoomId;

/// The events from one snapshot to the next. The first comes after as many, or up to twice that.
pub(super) const INTERVAL: u64 = 512;

/// The first version of the store that has snapshots.
pub(super) const FIRST_VERSION: u32 = 3;

/// Each game has its own moments, so that games which keep pace do not all burden the same commit.
pub(super) fn is_due(game: RoomId, event_count: u64) -> bool {
    event_count >= INTERVAL && (event_count + game.0).is_multiple_of(INTERVAL)
}

/// Saves the snapshots that have fallen due since a game's latest. All its events must be filed.
pub(super) fn add(database: &Database, game: RoomId) -> Result<(), RawError> {
    let Some(mut replay) = Replay::near_end(database, game)? else { return Ok(()) };
    let mut insert = database.db.prepare_cached(
        "INSERT INTO snapshots (game, ply, until, turn_ms, state) VALUES (?, ?, ?, ?, ?)",
    )?;
    while replay.step()?.is_some() {
        let Replay { table, turn_ms, .. } = &replay;
        if is_due(table.id, table.event_count)
            && let Some(snapshot) = table.snapshot()
        {
            let state = serde_json::to_string(&snapshot)?;
            insert.execute(params![table.id.0, table.ply, table.event_count, turn_ms, state])?;
        }
    }
    Ok(())
}

/// Saves the snapshots of all the long games in a store of a version that had none.
pub(super) fn add_to_old_games(database: &Database) -> Result<(), RawError> {
    let mut select = database.db.prepare("SELECT DISTINCT game FROM runs WHERE until >= ?")?;
    let games = select.query_map([INTERVAL], |row| row.get(0).map(RoomId))?;
    let games: Vec<RoomId> = games.collect::<Result<_, _>>()?;
    if !games.is_empty() {
        tracing::info!(games = games.len(), "replaying long games, to bring the store up to date");
    }

    for game in games {
        match add(database, game) {
            // One damaged game must not cost the host the store. It is reported when it is read.
            Ok(()) | Err(RawError::Damaged(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
