//! Saves snapshots of long games, so that no replay has far to go. A short game has none.

use super::connection::Connection;
use super::database::Database;
use super::error::RawError;
use super::replay::Replay;
use super::value::params;
use crate::model::{DueSnapshot, RoomId, SNAPSHOT_INTERVAL};

/// The first version of the store that has snapshots.
pub(super) const FIRST_VERSION: u32 = 3;

pub(super) fn save(db: &Connection, snapshot: &DueSnapshot) -> Result<(), RawError> {
    let DueSnapshot { game, ply, event_count, turn_ms, state } = snapshot;
    db.execute(
        "INSERT INTO snapshots (game, ply, until, turn_ms, state) VALUES (?1, ?2, ?3, ?4, ?5)",
        params![*game, *ply, *event_count, *turn_ms, serde_json::to_string(state)?],
    );
    Ok(())
}

/// Saves the snapshots of all the long games in a store of a version that had none.
pub(super) async fn add_to_old_games(database: &Database) -> Result<(), RawError> {
    let sql = "SELECT DISTINCT game FROM runs WHERE until >= ?1";
    let games: Vec<RoomId> = database.db.query(sql, params![SNAPSHOT_INTERVAL]).values().await?;
    if !games.is_empty() {
        tracing::info!(games = games.len(), "replaying long games, to bring the store up to date");
    }

    for game in games {
        match add_by_replay(database, game).await {
            // One damaged game must not cost the host the store. It is reported when it is read.
            Ok(()) | Err(RawError::Damaged(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

async fn add_by_replay(database: &Database, game: RoomId) -> Result<(), RawError> {
    let Some(mut replay) = Replay::from_start(database, game).await? else { return Ok(()) };
    while replay.step().await?.is_some() {
        if let Some(snapshot) = replay.table.due_snapshot() {
            save(&database.db, &snapshot)?;
        }
    }
    Ok(())
}
