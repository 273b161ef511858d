//! Deletes a pupil or a class, so that no name, answer or line of chat is left in the file.
//!
//! Their games go too. Those hold no names, so the sweep can delete them at its own pace.

use super::pupils;
use crate::model::{PlayerId, RoomId};
use crate::store::connection::Connection;
use crate::store::value::params;

pub(super) fn pupil(db: &Connection, class: RoomId, pupil: PlayerId) {
    db.execute("DELETE FROM class_chat WHERE class = ?1 AND pupil = ?2", params![class, pupil]);
    pupils_between(db, [pupil; 2]);
}

pub(super) fn class(db: &Connection, class: RoomId) {
    for sql in [
        "DELETE FROM class_chat WHERE class = ?1",
        "DELETE FROM tasks WHERE class = ?1",
        "INSERT INTO deleted_rooms SELECT id FROM tournaments WHERE class = ?1",
        "DELETE FROM entrants WHERE tournament IN (SELECT id FROM tournaments WHERE class = ?1)",
        "DELETE FROM tournaments WHERE class = ?1",
        "INSERT INTO deleted_rooms VALUES (?1)",
        "DELETE FROM classes WHERE id = ?1",
    ] {
        db.execute(sql, params![class]);
    }
    pupils_between(db, pupils::range(class));
}

fn pupils_between(db: &Connection, [first, last]: [PlayerId; 2]) {
    for sql in [
        "INSERT INTO erased_pupils VALUES (?1, ?2)",
        "DELETE FROM answers WHERE pupil BETWEEN ?1 AND ?2",
        "DELETE FROM pupils WHERE id BETWEEN ?1 AND ?2",
    ] {
        db.execute(sql, params![first, last]);
    }
}
