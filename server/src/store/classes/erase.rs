//! Deletes a pupil or a class, so that no name, answer or line of chat is left in the file.
//!
//! Their games go too. Those hold no names, so the sweep can delete them at its own pace.

use rusqlite::Connection;

use super::pupils;
use crate::model::{PlayerId, RoomId};
use crate::store::error::RawError;

pub(super) fn pupil(db: &Connection, class: RoomId, pupil: PlayerId) -> Result<(), RawError> {
    db.execute("DELETE FROM class_chat WHERE class = ? AND pupil = ?", [class.0, pupil.0])?;
    pupils_between(db, [pupil.0; 2])
}

pub(super) fn class(db: &Connection, class: RoomId) -> Result<(), RawError> {
    for sql in [
        "DELETE FROM class_chat WHERE class = ?",
        "DELETE FROM tasks WHERE class = ?",
        "INSERT INTO deleted_rooms SELECT id FROM tournaments WHERE class = ?",
        "DELETE FROM entrants WHERE tournament IN (SELECT id FROM tournaments WHERE class = ?)",
        "DELETE FROM tournaments WHERE class = ?",
        "INSERT INTO deleted_rooms VALUES (?)",
        "DELETE FROM classes WHERE id = ?",
    ] {
        db.execute(sql, [class.0])?;
    }
    pupils_between(db, pupils::range(class))
}

fn pupils_between(db: &Connection, range: [u64; 2]) -> Result<(), RawError> {
    db.execute("INSERT INTO erased_pupils VALUES (?, ?)", range)?;
    db.execute("DELETE FROM answers WHERE pupil BETWEEN ? AND ?", range)?;
    db.execute("DELETE FROM pupils WHERE id BETWEEN ? AND ?", range)?;
    Ok(())
}
