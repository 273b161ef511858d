//! The room that each request with a nonce has led to.

use super::connection::Connection;
use super::error::RawError;
use super::value::params;
use crate::model::{RequestKind, RetryKey, RoomId};

/// A key keeps its first room, unless that has been deleted.
pub(super) fn save(db: &Connection, key: RetryKey, room: RoomId) {
    db.execute(
        "INSERT INTO retry_keys (room, key) VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET room = ?1
         WHERE EXISTS (SELECT 1 FROM deleted_rooms WHERE id = retry_keys.room)",
        params![room, as_text(key)],
    );
}

pub(super) async fn find(db: &Connection, key: RetryKey) -> Result<Option<RoomId>, RawError> {
    let sql = "SELECT room FROM retry_keys
        WHERE key = ?1 AND NOT EXISTS (SELECT 1 FROM deleted_rooms WHERE id = room)";
    db.query(sql, params![as_text(key)]).value().await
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
