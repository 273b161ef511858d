//! A class and its tasks, for a pupil. Tasks count from 1.

use nimatron_protocol::ClassTask;

use crate::Attended;

pub(crate) const PAUSED: &str = "Your teacher has paused the class. Look up, and listen.";

/// Such as `Task 3: Nim 3-5-7 (homework)`.
pub(crate) fn task_heading(task: &ClassTask) -> String {
    let kind = if task.homework { " (homework)" } else { "" };
    format!("Task {}: {}{kind}", task.task + 1, task.problem.title)
}

/// The same, with how far the pupil has come.
pub(crate) fn task_listing(task: &ClassTask) -> String {
    match &task.progress {
        Some(progress) if progress.solved => format!("{}, solved", task_heading(task)),
        Some(_) => format!("{}, tried", task_heading(task)),
        None => task_heading(task),
    }
}

/// What a pupil who has no task to work on is waiting for.
pub(crate) fn no_task(attended: &Attended) -> String {
    let name = attended.class().you.as_deref().unwrap_or_default();
    if !attended.is_admitted() {
        format!("Waiting for your teacher to let you in as {name}.")
    } else if attended.tasks().next().is_some() {
        "You have solved every task. Wait for your teacher.".into()
    } else {
        "There is no task just now. Wait for your teacher.".into()
    }
}
