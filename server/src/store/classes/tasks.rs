//! Every task that a class has been set.

use crate::model::{AssignedTask, RoomId};
use crate::store::connection::Connection;
use crate::store::error::RawError;
use crate::store::value::params;

/// A task, open or closed.
pub(crate) struct StoredTask {
    pub task: AssignedTask,
    pub is_open: bool,
}

pub(super) fn add(db: &Connection, class: RoomId, task: &AssignedTask) -> Result<(), RawError> {
    db.execute(
        "INSERT INTO tasks (class, number, is_open, task) VALUES (?1, ?2, TRUE, ?3)",
        params![class, task.number, serde_json::to_string(task)?],
    );
    Ok(())
}

pub(super) fn close(db: &Connection, class: RoomId, number: u64) {
    let sql = "UPDATE tasks SET is_open = FALSE WHERE class = ?1 AND number = ?2";
    db.execute(sql, params![class, number]);
}

pub(super) async fn open(db: &Connection, class: RoomId) -> Result<Vec<AssignedTask>, RawError> {
    let sql = "SELECT task FROM tasks WHERE class = ?1 AND is_open ORDER BY number";
    db.query(sql, params![class]).rows().await.iter().map(|row| row.json("task")).collect()
}

/// Up to `most` of a class's tasks, in order from this number on.
pub(in crate::store) async fn page(
    db: &Connection,
    class: RoomId,
    from: u64,
    most: usize,
) -> Result<Vec<StoredTask>, RawError> {
    let sql = "SELECT task, is_open FROM tasks WHERE class = ?1 AND number >= ?2 ORDER BY number LIMIT ?3";
    let mut tasks = Vec::new();
    for row in db.query(sql, params![class, from, most]).rows().await {
        tasks.push(StoredTask { task: row.json("task")?, is_open: row.get("is_open")? });
    }
    Ok(tasks)
}

pub(in crate::store) async fn count(db: &Connection, class: RoomId) -> Result<u64, RawError> {
    let sql = "SELECT max(number) + 1 FROM tasks WHERE class = ?1";
    Ok(db.query(sql, params![class]).value().await?.unwrap_or(0))
}
