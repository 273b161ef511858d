//! Reads how a class has done, a page at a time.

use std::collections::HashMap;
use std::ops::Range;

use nimatron_protocol::{Assign, PupilResults, Refusal, Results, TaskTotals, Tasks};

use crate::model::{PlayerId, RoomId, json_bytes, totals};
use crate::store::{Reader, StoredTask};

/// A page of pupils is no larger than this, unless it has only one.
const PAGE_BYTES: usize = 384 * 1024;

const PAGE_TASKS: usize = 200;

/// A page of tasks also ends once it has added up this many results.
const PAGE_RESULTS: usize = 10_000;

/// A pupil's level goes by no more than this many of the latest tasks.
const LEVEL_TASKS: u64 = 100;

pub(super) fn by_pupil(
    reader: &Reader,
    class: RoomId,
    set: Option<u64>,
    from: u64,
) -> Result<Results, Refusal> {
    let tasks = match set {
        Some(set) => tasks_of_set(reader, class, set)?,
        None => 0..reader.task_count(class)?,
    };

    let mut page = Results::builder().class(reader.codes().code(class)).pupils(Vec::new()).build();
    let mut bytes = 0;
    for pupil in reader.pupils(class)?.into_iter().filter(|one| one.id.pupil_number() >= from) {
        let answers = reader.pupil_results(pupil.id, tasks.clone())?;
        let results = PupilResults::builder()
            .pupil(pupil.id.pupil_number())
            .name(pupil.name.text)
            .totals(totals(&answers))
            .answers(answers)
            .build();
        bytes += json_bytes(&results);
        if bytes > PAGE_BYTES && !page.pupils.is_empty() {
            page.next = Some(results.pupil);
            break;
        }
        page.pupils.push(results);
    }
    Ok(page)
}

fn tasks_of_set(reader: &Reader, class: RoomId, set: u64) -> Result<Range<u64>, Refusal> {
    let following = reader.tasks(class, set, Assign::MAX_TASKS)?;
    let count = following.iter().filter(|stored| stored.task.set == set).count();
    Ok(set..set + count as u64)
}

pub(super) fn by_task(reader: &Reader, class: RoomId, from: u64) -> Result<Tasks, Refusal> {
    let code = reader.codes().code(class);
    let mut page = Tasks::builder().class(&code).tasks(Vec::new()).build();
    let mut result_count = 0;
    for StoredTask { task, is_open } in reader.tasks(class, from, PAGE_TASKS + 1)? {
        if page.tasks.len() == PAGE_TASKS || result_count >= PAGE_RESULTS {
            page.next = Some(task.number);
            break;
        }
        let results = reader.task_results(class, task.number)?;
        result_count += results.len();
        let mut view = task.view(&code);
        view.closed = !is_open;
        page.tasks.push(TaskTotals::builder().task(view).totals(totals(&results)).build());
    }
    Ok(page)
}

/// How many of the latest tasks each pupil had right at the first try.
pub(super) fn levels(reader: &Reader, class: RoomId) -> Result<HashMap<PlayerId, u64>, Refusal> {
    let count = reader.task_count(class)?;
    let mut levels = HashMap::new();
    for pupil in reader.pupils(class)? {
        let results = reader.pupil_results(pupil.id, count.saturating_sub(LEVEL_TASKS)..count)?;
        levels.insert(pupil.id, totals(&results).right_first);
    }
    Ok(levels)
}
