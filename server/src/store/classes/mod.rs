//! Classes in the store: saving their changes, and loading them at a start.

pub(super) mod answers;
pub(super) mod chat;
mod erase;
pub(super) mod pupils;
pub(super) mod tasks;

use super::connection::Connection;
use super::error::RawError;
use super::join;
use super::value::{Row, params};
use crate::model::{Class, ClassRecord, RoomId};

pub(super) fn write(db: &Connection, class: RoomId, record: ClassRecord) -> Result<(), RawError> {
    match record {
        ClassRecord::Details(details) => db.execute(
            "INSERT INTO classes (id, details) VALUES (?1, ?2)
             ON CONFLICT (id) DO UPDATE SET details = excluded.details",
            params![class, serde_json::to_string(&details)?],
        ),
        ClassRecord::Pupils(changed) => changed.iter().for_each(|one| pupils::save(db, one)),
        ClassRecord::Assigned(new) => {
            new.iter().try_for_each(|task| tasks::add(db, class, task))?
        }
        ClassRecord::Closed(closed) => {
            closed.into_iter().for_each(|number| tasks::close(db, class, number))
        }
        ClassRecord::Said { game, pupil, text, at_ms } => {
            chat::add(db, class, game, pupil, &text, at_ms)
        }
        ClassRecord::PupilErased(pupil) => erase::pupil(db, class, pupil),
        ClassRecord::Erased => erase::class(db, class),
    }
    Ok(())
}

pub(super) async fn all(db: &Connection) -> Result<Vec<Class>, RawError> {
    let rows = db.query("SELECT id, details FROM classes ORDER BY id", params![]).rows().await;
    join::all(rows.iter().map(|row| read(db, row))).await
}

async fn read(db: &Connection, row: &Row) -> Result<Class, RawError> {
    let id = row.get("id")?;
    Ok(Class {
        id,
        details: row.json("details")?,
        pupils: pupils::of_class(db, id).await?.into_iter().map(|one| (one.id, one)).collect(),
        open_tasks: tasks::open(db, id).await?.into_iter().map(|one| (one.number, one)).collect(),
    })
}
