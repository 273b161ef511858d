//! Each player's progress in the course and the quiz.

use rusqlite::{Connection, OptionalExtension, params};

use super::error::RawError;
use super::players;
use crate::model::{PlayerId, Progress};

pub(super) fn find(db: &Connection, player: PlayerId) -> Result<Progress, RawError> {
    let mut select = db.prepare_cached("SELECT state FROM progress WHERE player = ?")?;
    match select.query_row([player.0], |row| row.get::<_, String>(0)).optional()? {
        Some(state) => Ok(serde_json::from_str(&state)?),
        None => Ok(Progress::default()),
    }
}

/// Changes a player's progress. Once that is worth keeping, they are no longer a guest.
pub(super) fn change<T>(
    db: &Connection,
    player: PlayerId,
    change: impl FnOnce(&mut Progress) -> T,
) -> Result<T, RawError> {
    let mut progress = find(db, player)?;
    let result = change(&mut progress);

    db.prepare_cached("INSERT OR REPLACE INTO progress (player, state) VALUES (?, ?)")?
        .execute(params![player.0, serde_json::to_string(&progress)?])?;
    if progress.is_worth_keeping() {
        players::keep(db, player)?;
    }
    Ok(result)
}
