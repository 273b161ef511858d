//! Every task that a class has been set.

use rusqlite::{Connection, params};

use crate::model::{AssignedTask, RoomId};
use crate::store::error::RawError;

/// A task, open or closed.
pub(crate) struct StoredTask {
    pub task: AssignedTask,
    pub is_open: bool,
}

pub(super) fn add(db: &Connection, class: RoomId, task: &AssignedTask) -> Result<(), RawError> {
    db.prepare_cached("INSERT INTO tasks (class, number, is_open, task) VALUES (?, ?, 1, ?)")?
        .execute(params![class.0, task.number, serde_json::to_string(task)?])?;
    Ok(())
}

pub(super) fn close(db: &Connection, class: RoomId, number: u64) -> Result<(), RawError> {
    db.prepare_cached("UPDATE tasks SET is_open = 0 WHERE class = ? AND number = ?")?
        .execute([class.0, number])?;
    Ok(())
}

pub(super) fn open(db: &Connection, class: RoomId) -> Result<Vec<AssignedTask>, RawError> {
    let mut select = db.prepare_cached("SELECT task FROM tasks WHERE class = ? AND is_open")?;
    let tasks = select.query_map([class.0], |row| row.get::<_, String>(0))?;
    tasks.map(|task| Ok(serde_json::from_str(&task?)?)).collect()
}

/// Up to `most` of a class's tasks, in order from this number on.
pub(in crate::store) fn page(
    db: &Connection,
    class: RoomId,
    from: u64,
    most: usize,
) -> Result<Vec<StoredTask>, RawError> {
    let mut select = db.prepare_cached(
        "SELECT task, is_open FROM tasks WHERE class = ? AND number >= ? ORDER BY number LIMIT ?",
    )?;
    let mut rows = select.query(params![class.0, from, most])?;
    let mut tasks = Vec::new();
    while let Some(row) = rows.next()? {
        let task = serde_json::from_str(&row.get::<_, String>("task")?)?;
        tasks.push(StoredTask { task, is_open: row.get("is_open")? });
    }
    Ok(tasks)
}

pub(in crate::store) fn count(db: &Connection, class: RoomId) -> Result<u64, RawError> {
    let mut select =
        db.prepare_cached("SELECT ifnull(max(number) + 1, 0) FROM tasks WHERE class = ?")?;
    Ok(select.query_row([class.0], |row| row.get(0))?)
}
