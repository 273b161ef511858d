//! Each pupil's tries at each task.

use std::ops::Range;

use nimatron_protocol::TaskResult;
use rusqlite::{Connection, OptionalExtension, Params, params};

use crate::model::{JobOutput, PlayerId, PupilTry, RoomId, Tries};
use crate::store::error::RawError;

pub(in crate::store) fn add_try(db: &Connection, new: PupilTry) -> Result<JobOutput, RawError> {
    let PupilTry { class, pupil, task, marked, time_ms } = new;
    let mut select = db.prepare_cached("SELECT tries FROM answers WHERE pupil = ? AND task = ?")?;
    let earlier: Option<String> = select.query_row([pupil.0, task], |row| row.get(0)).optional()?;

    let (tries, is_new) = match earlier {
        None => (Tries::new(marked, time_ms), true),
        Some(json) => {
            let mut tries: Tries = serde_json::from_str(&json)?;
            let is_new = tries.add(marked, time_ms);
            (tries, is_new)
        }
    };
    if is_new {
        db.prepare_cached("REPLACE INTO answers (pupil, task, class, tries) VALUES (?, ?, ?, ?)")?
            .execute(params![pupil.0, task, class.0, serde_json::to_string(&tries)?])?;
    }
    Ok(JobOutput::Tried { result: tries.result(task), is_new })
}

/// How a pupil has done at those of these tasks that they have tried.
pub(in crate::store) fn of_pupil(
    db: &Connection,
    pupil: PlayerId,
    tasks: Range<u64>,
) -> Result<Vec<TaskResult>, RawError> {
    let sql =
        "SELECT task, tries FROM answers WHERE pupil = ? AND task >= ? AND task < ? ORDER BY task";
    results(db, sql, [pupil.0, tasks.start, tasks.end])
}

/// The same at the open tasks.
pub(in crate::store) fn at_open_tasks(
    db: &Connection,
    pupil: PlayerId,
) -> Result<Vec<TaskResult>, RawError> {
    let sql = "SELECT answers.task, tries FROM answers
        JOIN tasks ON tasks.class = answers.class AND number = answers.task
        WHERE pupil = ? AND is_open";
    results(db, sql, [pupil.0])
}

/// How each pupil who has tried a task has done at it.
pub(in crate::store) fn of_task(
    db: &Connection,
    class: RoomId,
    task: u64,
) -> Result<Vec<TaskResult>, RawError> {
    results(db, "SELECT task, tries FROM answers WHERE class = ? AND task = ?", [class.0, task])
}

fn results(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<TaskResult>, RawError> {
    let mut select = db.prepare_cached(sql)?;
    let mut rows = select.query(params)?;
    let mut results = Vec::new();
    while let Some(row) = rows.next()? {
        let tries: Tries = serde_json::from_str(&row.get::<_, String>("tries")?)?;
        results.push(tries.result(row.get("task")?));
    }
    Ok(results)
}
