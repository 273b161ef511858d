//! Pupils, with their names and who holds them.

use crate::model::{PlayerId, Pupil, PupilName, RoomId};
use crate::store::connection::{Connection, Query};
use crate::store::error::RawError;
use crate::store::value::{Row, params};

/// The first and the last number that a pupil of a class can have.
pub(super) fn range(class: RoomId) -> [PlayerId; 2] {
    [0, PlayerId::PUPILS_OF_A_CLASS - 1].map(|number| PlayerId::of_pupil(class, number))
}

pub(super) fn save(db: &Connection, pupil: &Pupil) {
    db.execute(
        "INSERT INTO pupils (id, name, holder) VALUES (?1, ?2, ?3)
         ON CONFLICT (id) DO UPDATE SET name = excluded.name, holder = excluded.holder",
        params![pupil.id, &pupil.name.text, pupil.holder],
    );
}

pub(in crate::store) async fn of_class(
    db: &Connection,
    class: RoomId,
) -> Result<Vec<Pupil>, RawError> {
    let [first, last] = range(class);
    let sql = "SELECT id, name, holder FROM pupils WHERE id BETWEEN ?1 AND ?2 ORDER BY id";
    db.query(sql, params![first, last]).rows().await.iter().map(read).collect()
}

/// Selects a pupil's name, unless they have been erased.
pub(in crate::store) fn name(db: &Connection, pupil: PlayerId) -> Query {
    db.query("SELECT name FROM pupils WHERE id = ?1", params![pupil])
}

fn read(row: &Row) -> Result<Pupil, RawError> {
    let name = PupilName::new(row.get("name")?);
    Ok(Pupil { id: row.get("id")?, name, holder: row.get("holder")? })
}
