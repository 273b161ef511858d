//! A class's results as CSV. Tasks are numbered from 1 here, as people see them.

use nimatron_protocol::{
    ExportBy, Exported, PupilResults, Refusal, TaskResult, TaskTotals, Totals,
};
use serde::Serialize;
use serde_json::json;

use super::results;
use crate::model::RoomId;
use crate::store::Reader;

const TOTALS: &str = "answered,right_first,solved,tries,seconds,other_ending,wrong_row,wrong_count";
const TASK: &str = "task,set,position,ending,ask";
const ANSWER: &str = "name,task,right_first,solved,tries,seconds,first_answer,mistakes";

/// A page of pupils who have answered little would otherwise make far more CSV than it holds.
const PAGE_CELLS: u64 = 200_000;

/// A name is repeated on each of its rows. A page ends once those take up this much.
const PAGE_NAME_BYTES: usize = 64 * 1024;

type Row = Vec<String>;

struct Page {
    headings: Row,
    rows: Vec<Row>,
    next: Option<u64>,
}

pub(super) fn export(
    reader: &Reader,
    class: RoomId,
    by: ExportBy,
    from: Option<u64>,
) -> Result<Exported, Refusal> {
    let page = match by {
        ExportBy::Task => by_task(reader, class, from.unwrap_or(0))?,
        ExportBy::Answer => by_answer(reader, class, from.unwrap_or(0))?,
        _ => by_pupil(reader, class, from.unwrap_or(0))?,
    };
    let headings = from.is_none().then_some(page.headings);
    let csv = nimatron_sheets::csv_text(headings.into_iter().chain(page.rows));
    Ok(Exported::builder().csv(csv).maybe_next(page.next).build())
}

fn by_pupil(reader: &Reader, class: RoomId, from: u64) -> Result<Page, Refusal> {
    let task_count = reader.task_count(class)?;
    let results = results::by_pupil(reader, class, None, from)?;
    let most_rows = (PAGE_CELLS / task_count.max(1)) as usize;

    let mut headings = headings(&["name", TOTALS]);
    headings.extend((1..=task_count).map(|number| format!("task {number}")));
    let rows =
        results.pupils.iter().take(most_rows).map(|one| pupil_row(one, task_count)).collect();
    let next = results.pupils.get(most_rows).map(|left_out| left_out.pupil).or(results.next);
    Ok(Page { headings, rows, next })
}

/// A task's cell has 1 if the first try was right, 0 if it was wrong, and nothing if there was none.
fn pupil_row(pupil: &PupilResults, task_count: u64) -> Row {
    let mut marks = vec![String::new(); task_count as usize];
    for answer in &pupil.answers {
        if let Some(mark) = marks.get_mut(answer.task as usize) {
            *mark = flag(answer.correct);
        }
    }
    [vec![pupil.name.clone()], totals_cells(&pupil.totals), marks].concat()
}

fn by_task(reader: &Reader, class: RoomId, from: u64) -> Result<Page, Refusal> {
    let tasks = results::by_task(reader, class, from)?;
    let rows = tasks.tasks.iter().map(task_row).collect();
    Ok(Page { headings: headings(&[TASK, TOTALS]), rows, next: tasks.next })
}

fn task_row(TaskTotals { task, totals, .. }: &TaskTotals) -> Row {
    let about = vec![
        (task.task + 1).to_string(),
        task.set_title.clone().unwrap_or_default(),
        task.problem.title.clone(),
        wire_name(&task.problem.position.as_ref().map(|position| position.ending)),
        wire_name(&task.problem.ask),
    ];
    [about, totals_cells(totals)].concat()
}

fn by_answer(reader: &Reader, class: RoomId, from: u64) -> Result<Page, Refusal> {
    let results = results::by_pupil(reader, class, None, from)?;
    let mut page = Page { headings: headings(&[ANSWER]), rows: Vec::new(), next: results.next };
    let mut bytes = 0;
    for pupil in &results.pupils {
        if bytes >= PAGE_NAME_BYTES {
            page.next = Some(pupil.pupil);
            break;
        }
        bytes += pupil.name.len() * pupil.answers.len();
        page.rows.extend(pupil.answers.iter().map(|answer| answer_row(&pupil.name, answer)));
    }
    Ok(page)
}

fn answer_row(name: &str, answer: &TaskResult) -> Row {
    let first = answer.first.as_ref().map(|first| match (&first.played, first.mover_wins) {
        (Some(played), _) => played.to_string(),
        (None, Some(true)) => "can win".into(),
        (None, _) => "cannot win".into(),
    });
    vec![
        name.into(),
        (answer.task + 1).to_string(),
        flag(answer.correct),
        flag(answer.solved),
        answer.tries.to_string(),
        seconds(answer.time_ms).to_string(),
        first.unwrap_or_default(),
        Vec::from_iter(answer.mistakes.iter().map(wire_name)).join(" "),
    ]
}

fn totals_cells(totals: &Totals) -> Row {
    let &Totals { answered, right_first, solved, tries, time_ms, .. } = totals;
    let counts = [answered, right_first, solved, tries, seconds(time_ms)];
    let mistakes = [totals.other_ending, totals.wrong_row, totals.wrong_count];
    counts.iter().chain(&mistakes).map(u64::to_string).collect()
}

fn headings(lists: &[&str]) -> Row {
    lists.iter().flat_map(|list| list.split(',')).map(String::from).collect()
}

fn flag(is_set: bool) -> String {
    u8::from(is_set).to_string()
}

/// Whole numbers read the same in a spreadsheet of any language.
fn seconds(ms: u64) -> u64 {
    ms / 1000
}

fn wire_name(value: &impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().into()
}
