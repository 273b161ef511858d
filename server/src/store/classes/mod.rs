//! Classes in the store: saving their changes, and loading them at a start.

pub(super) mod answers;
pub(super) mod chat;
mod erase;
pub(super) mod pupils;
pub(super) mod tasks;

use rusqlite::{Connection, params};

use super::error::RawError;
use crate::model::{Class, ClassRecord, RoomId};

pub(super) fn write(db: &Connection, class: RoomId, record: ClassRecord) -> Result<(), RawError> {
    match record {
        ClassRecord::Details(details) => {
            db.prepare_cached("REPLACE INTO classes (id, details) VALUES (?, ?)")?
                .execute(params![class.0, serde_json::to_string(&details)?])?;
            Ok(())
        }
        ClassRecord::Pupils(changed) => changed.iter().try_for_each(|one| pupils::save(db, one)),
        ClassRecord::Assigned(new) => new.iter().try_for_each(|task| tasks::add(db, class, task)),
        ClassRecord::Closed(closed) => {
            closed.into_iter().try_for_each(|number| tasks::close(db, class, number))
        }
        ClassRecord::Said { game, pupil, text, at_ms } => {
            chat::add(db, class, game, pupil, &text, at_ms)
        }
        ClassRecord::PupilErased(pupil) => erase::pupil(db, class, pupil),
        ClassRecord::Erased => erase::class(db, class),
    }
}

pub(super) fn all(db: &Connection) -> Result<Vec<Class>, RawError> {
    let mut select = db.prepare("SELECT id, details FROM classes ORDER BY id")?;
    let mut rows = select.query([])?;
    let mut classes = Vec::new();
    while let Some(row) = rows.next()? {
        let id = RoomId(row.get("id")?);
        classes.push(Class {
            id,
            details: serde_json::from_str(&row.get::<_, String>("details")?)?,
            pupils: pupils::of_class(db, id)?.into_iter().map(|one| (one.id, one)).collect(),
            open_tasks: tasks::open(db, id)?.into_iter().map(|one| (one.number, one)).collect(),
        });
    }
    Ok(classes)
}
