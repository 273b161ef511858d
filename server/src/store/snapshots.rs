//! Saves snapshots of long games, so that no replay has far to go. A short game has none.

use rusqlite::params;

use super::database::Database;
use super::error::RawError;
use super::replay::Replay;
use crate::model::RoomId;

/// The events from one snapshot to the next. The first comes after as many, or up to twice that.
pub(super) const INTERVAL: u64 = 512;

/// The most events that a commit replays for one snapshot.
const LONGEST_REPLAY: u64 = 4 * INTERVAL;

/// Each game has its own moments, so that games which keep pace do not all burden the same commit.
pub(super) fn is_due(game: RoomId, event_count: u64) -> bool {
    event_count >= INTERVAL && (event_count + game.0).is_multiple_of(INTERVAL)
}

/// Saves the snapshot that is due after this many events, all of which must be filed.
pub(super) fn add(database: &Database, game: RoomId, event_count: u64) -> Result<(), RawError> {
    match Replay::near_end(database, game)? {
        Some(replay) if event_count <= replay.table.event_count + LONGEST_REPLAY => {
            save_all_due(database, replay)
        }
        _ => Ok(()),
    }
}

/// Saves the snapshots of all the long games in a store of format 1, which had none.
pub(super) fn add_to_old_games(database: &Database) -> Result<(), RawError> {
    let mut select = database.db.prepare("SELECT DISTINCT game FROM runs WHERE until >= ?")?;
    for game in select.query_map([INTERVAL], |row| row.get(0).map(RoomId))? {
        let added = Replay::from_start(database, game?).and_then(|replay| match replay {
            Some(replay) => save_all_due(database, replay),
            None => Ok(()),
        });
        match added {
            // One damaged game must not cost the host the store. It is reported when it is read.
            Ok(()) | Err(RawError::Damaged(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn save_all_due(database: &Database, mut replay: Replay) -> Result<(), RawError> {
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
