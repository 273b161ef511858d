//! Each pupil's tries at each task.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use nimatron_protocol::TaskResult;

use crate::model::{JobOutput, PlayerId, PupilTry, RoomId, Tries};
use crate::store::connection::{Connection, Query};
use crate::store::error::RawError;
use crate::store::value::params;

pub(in crate::store) async fn tries(
    db: &Connection,
    pupil: PlayerId,
    task: u64,
) -> Result<Option<Tries>, RawError> {
    let sql = "SELECT tries FROM answers WHERE pupil = ?1 AND task = ?2";
    db.query(sql, params![pupil, task]).json().await
}

/// Adds a try to a pupil's others, in the store and among the `loaded` ones.
pub(in crate::store) fn add_try(
    db: &Connection,
    loaded: &mut HashMap<(PlayerId, u64), Tries>,
    new: PupilTry,
) -> Result<JobOutput, RawError> {
    let PupilTry { class, pupil, task, marked, time_ms } = new;
    let (tries, is_new) = match loaded.entry((pupil, task)) {
        Entry::Vacant(entry) => (entry.insert(Tries::new(marked, time_ms)), true),
        Entry::Occupied(entry) => {
            let tries = entry.into_mut();
            let is_new = tries.add(marked, time_ms);
            (tries, is_new)
        }
    };
    if is_new {
        db.execute(
            "INSERT INTO answers (pupil, task, class, tries) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (pupil, task) DO UPDATE SET tries = excluded.tries",
            params![pupil, task, class, serde_json::to_string(tries)?],
        );
    }
    Ok(JobOutput::Tried { result: tries.result(task), is_new })
}

/// How a pupil has done at those of these tasks that they have tried.
pub(in crate::store) async fn of_pupil(
    db: &Connection,
    pupil: PlayerId,
    tasks: Range<u64>,
) -> Result<Vec<TaskResult>, RawError> {
    let sql = "SELECT task, tries FROM answers
        WHERE pupil = ?1 AND task >= ?2 AND task < ?3 ORDER BY task";
    results(db.query(sql, params![pupil, tasks.start, tasks.end])).await
}

/// The same at the open tasks.
pub(in crate::store) async fn at_open_tasks(
    db: &Connection,
    pupil: PlayerId,
) -> Result<Vec<TaskResult>, RawError> {
    let sql = "SELECT answers.task, tries FROM answers
        JOIN tasks ON tasks.class = answers.class AND number = answers.task
        WHERE pupil = ?1 AND is_open ORDER BY answers.task";
    results(db.query(sql, params![pupil])).await
}

/// How each pupil who has tried a task has done at it.
pub(in crate::store) async fn of_task(
    db: &Connection,
    class: RoomId,
    task: u64,
) -> Result<Vec<TaskResult>, RawError> {
    let sql = "SELECT task, tries FROM answers WHERE class = ?1 AND task = ?2 ORDER BY pupil";
    results(db.query(sql, params![class, task])).await
}

async fn results(answers: Query) -> Result<Vec<TaskResult>, RawError> {
    let mut results = Vec::new();
    for row in answers.rows().await {
        let tries: Tries = row.json("tries")?;
        results.push(tries.result(row.get("task")?));
    }
    Ok(results)
}
