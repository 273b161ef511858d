//! Making sets of tasks, and keeping them for another day.

use bon::Builder;
use nimatron_engine::Position;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{NewTask, Problem, Strict, TaskAsk};

/// Where the tasks of a draft come from.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "source", rename_all = "snake_case")]
#[non_exhaustive]
pub enum DraftQuery {
    /// Tasks as they are.
    Tasks {
        /// The tasks.
        tasks: Vec<NewTask>,
    },
    /// Positions as people type or save them, one to a line.
    Text {
        /// The lines.
        text: String,
        /// The game whose heaps each line replaces; by default, the default game.
        position: Option<Strict<Position>>,
        /// What each task wants.
        ask: TaskAsk,
    },
    /// Positions as the quiz deals them.
    Deal {
        /// The variant.
        variant: String,
        /// The quiz's level.
        level: u64,
        /// How many, up to 50. A level that has few positions may give fewer.
        count: usize,
        /// What each task wants; by default, what the quiz would ask.
        ask: Option<TaskAsk>,
    },
}

/// Tasks that have been checked and solved, to assign, save or print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Draft {
    /// The tasks, in order.
    pub tasks: Vec<DraftTask>,
}

/// A task with its answer.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct DraftTask {
    /// What it asks.
    #[serde(flatten)]
    pub problem: Problem,
    /// Its answer as a sentence, unless it is a `lesson`.
    pub solution: Option<String>,
}

/// A set that a teacher keeps. Saving one replaces any that has its title.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct SavedSet {
    /// What it is called.
    pub title: String,
    /// Its tasks.
    pub tasks: Vec<NewTask>,
}

/// Names one of your saved sets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct SetRef {
    /// What it is called.
    pub title: String,
}

/// The sets that you have saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct SavedSets {
    /// What they are called, in order.
    pub titles: Vec<String>,
}
