//! How a class has done, for its teacher.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{ClassTask, TaskResult};

/// Which page of a class's results.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ResultsQuery {
    /// The class's code.
    pub class: String,
    /// Only the tasks that have this `set`.
    pub set: Option<u64>,
    /// The `next` of the page before.
    pub from: Option<u64>,
}

/// A page of a class's results, by pupil.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Results {
    /// The class's code.
    pub class: String,
    /// The pupils, in the order in which they were added.
    pub pupils: Vec<PupilResults>,
    /// If there are more: what to send as `from`.
    pub next: Option<u64>,
}

/// How one pupil has done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct PupilResults {
    /// Their number in the class.
    pub pupil: u64,
    /// Their name in the class.
    pub name: String,
    /// An entry for each task that they have tried.
    pub answers: Vec<TaskResult>,
    /// Those entries, added up.
    pub totals: Totals,
}

/// Which page of a class's tasks.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct TasksQuery {
    /// The class's code.
    pub class: String,
    /// The `next` of the page before.
    pub from: Option<u64>,
}

/// A page of all the tasks that a class has been set.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Tasks {
    /// The class's code.
    pub class: String,
    /// The tasks, in order.
    pub tasks: Vec<TaskTotals>,
    /// If there are more: what to send as `from`.
    pub next: Option<u64>,
}

/// A task, and how the class has done at it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct TaskTotals {
    /// The task.
    #[serde(flatten)]
    pub task: ClassTask,
    /// Its pupils' results, added up.
    pub totals: Totals,
}

/// Some results added up: one pupil's at many tasks, or many pupils' at one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Totals {
    /// How many have at least one try.
    pub answered: u64,
    /// How many were right at the first try.
    pub right_first: u64,
    /// How many were right at any try.
    pub solved: u64,
    /// All their tries.
    pub tries: u64,
    /// All their time.
    pub time_ms: u64,
    /// How many have this kind of mistake: the answer is right under the other ending.
    pub other_ending: u64,
    /// How many have this kind: no winning move takes from the same rows.
    pub wrong_row: u64,
    /// How many have this kind: a winning move takes from the same rows, but another number.
    pub wrong_count: u64,
}

/// For a teacher who watches a class: a pupil has had a try.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Marked {
    /// The class's code.
    pub class: String,
    /// The pupil's number.
    pub pupil: u64,
    /// How they have done at that task, over all tries.
    pub progress: TaskResult,
}

/// Which page of a class's results to write for a spreadsheet.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Export {
    /// The class's code.
    pub class: String,
    /// What each row is about; by default, `pupil`.
    pub by: Option<ExportBy>,
    /// The `next` of the page before.
    pub from: Option<u64>,
}

/// What each row of an export is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExportBy {
    /// A pupil, with a column for each task.
    #[default]
    Pupil,
    /// A task.
    Task,
    /// One pupil at one task.
    Answer,
}

/// A page of CSV. The pages make one file, and only the first has the headings.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Exported {
    /// Whole rows, with no byte-order mark.
    pub csv: String,
    /// If there are more: what to send as `from`.
    pub next: Option<u64>,
}
