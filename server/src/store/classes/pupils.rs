//! Pupils, with their names and who holds them.

use rusqlite::{Connection, OptionalExtension, params};

use crate::model::{FORMER_PUPIL, PlayerId, Pupil, PupilName, RoomId};
use crate::store::error::RawError;

/// The first and the last number that a pupil of a class can have.
pub(super) fn range(class: RoomId) -> [u64; 2] {
    [0, PlayerId::PUPILS_OF_A_CLASS - 1].map(|number| PlayerId::of_pupil(class, number).0)
}

pub(super) fn save(db: &Connection, pupil: &Pupil) -> Result<(), RawError> {
    db.prepare_cached("REPLACE INTO pupils (id, name, holder) VALUES (?, ?, ?)")?
        .execute(params![pupil.id.0, pupil.name.text, pupil.holder.map(|holder| holder.0)])?;
    Ok(())
}

pub(in crate::store) fn of_class(db: &Connection, class: RoomId) -> Result<Vec<Pupil>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT id, name, holder FROM pupils WHERE id BETWEEN ? AND ? ORDER BY id",
    )?;
    let pupils = select.query_map(range(class), |row| {
        Ok(Pupil {
            id: PlayerId(row.get("id")?),
            name: PupilName::new(row.get("name")?),
            holder: row.get::<_, Option<u64>>("holder")?.map(PlayerId),
        })
    })?;
    Ok(pupils.collect::<Result<_, _>>()?)
}

pub(in crate::store) fn name(db: &Connection, pupil: PlayerId) -> Result<String, RawError> {
    let mut select = db.prepare_cached("SELECT name FROM pupils WHERE id = ?")?;
    let found = select.query_row([pupil.0], |row| row.get(0)).optional()?;
    Ok(found.unwrap_or_else(|| FORMER_PUPIL.into()))
}
