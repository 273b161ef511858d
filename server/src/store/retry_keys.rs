//! The room that each request with a nonce has led to.

use rusqlite::{Connection, OptionalExtension, params};

use super::error::RawError;
use crate::model::{RequestKind, RetryKey, RoomId};

/// A key keeps its first room, unless that has been deleted.
pub(super) fn save(db: &Connection, key: RetryKey, room: RoomId) -> Result<(), RawError> {
    db.prepare_cached(
        "INSERT INTO retry_keys (room, key) VALUES (?1, ?2)
         ON CONFLICT DO UPDATE SET room = ?1 WHERE room IN deleted_rooms",
    )?
    .execute(params![room.0, as_text(key)])?;
    Ok(())
}

pub(super) fn find(db: &Connection, key: RetryKey) -> Result<Option<RoomId>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT room FROM retry_keys WHERE key = ? AND room NOT IN deleted_rooms",
    )?;
    Ok(select.query_row([as_text(key)], |row| row.get(0).map(RoomId)).optional()?)
}

/// This is a stored format.
fn as_text(key: RetryKey) -> String {
    let request = match key.request {
        RequestKind::Create => "create",
        RequestKind::Rematch => "rematch",
        RequestKind::Organise => "organise",
        RequestKind::OpenClass => "open_class",
    };
    format!("{request} {} {}", key.player.0, key.nonce)
}
