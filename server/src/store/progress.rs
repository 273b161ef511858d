//! Each player's progress in the course and the quiz.

use super::connection::Connection;
use super::error::RawError;
use super::players;
use super::value::params;
use crate::model::{PlayerId, Progress};

pub(super) async fn find(db: &Connection, player: PlayerId) -> Result<Option<Progress>, RawError> {
    db.query("SELECT state FROM progress WHERE player = ?1", params![player]).json().await
}

/// Once a player's progress is worth keeping, they are no longer a guest.
pub(super) fn save(db: &Connection, player: PlayerId, progress: &Progress) -> Result<(), RawError> {
    db.execute(
        "INSERT INTO progress (player, state) VALUES (?1, ?2)
         ON CONFLICT (player) DO UPDATE SET state = excluded.state",
        params![player, serde_json::to_string(progress)?],
    );
    if progress.is_worth_keeping() {
        players::keep(db, player);
    }
    Ok(())
}
