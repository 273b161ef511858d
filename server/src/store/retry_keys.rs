//! The room that each request with a nonce has led to.

use rusqlite::{Connection, OptionalExtension, params};

use super::error::RawError;
use crate::model::{RequestKind, RetryKey, RoomId};

pub(super) fn save(db: &Connection, key: RetryKey, room: RoomId) -> Result<(), RawError> {
    db.prepare_cached("INSERT OR IGNORE INTO retry_keys (room, key) VALUES (?, ?)")?
        .execute(params![room.0, as_text(key)])?;
    Ok(())
}

pub(super) fn find(db: &Connection, key: RetryKey) -> Result<Option<RoomId>, RawError> {
    let mut select = db.prepare_cached("SELECT room FROM retry_keys WHERE key = ?")?;
    Ok(select.query_row([as_text(key)], |row| row.get(0).map(RoomId)).optional()?)
}

pub(super) fn delete(db: &Connection, room: RoomId) -> Result<(), RawError> {
    db.prepare_cached("DELETE FROM retry_keys WHERE room = ?")?.execute([room.0])?;
    Ok(())
}

/// This is a stored format.
fn as_text(key: RetryKey) -> String {
    let request = match key.request {
        RequestKind::Create => "create",
        RequestKind::Rematch => "rematch",
        RequestKind::Organise => "organise",
    };
    format!("{request} {} {}", key.player.0, key.nonce)
}
