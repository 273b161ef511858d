//! The tasks that a teacher sets a class, and a pupil's answers to them.

use bon::Builder;
use nimatron_engine::{Mistake, Move, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{ErrorCode, Refusal, Strict, is_false};

/// What a task wants of a pupil.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TaskAsk {
    /// A `move` that wins, or `mover_wins` as false if there is none.
    WinningMove,
    /// Whether the player to move wins, as `mover_wins`.
    WhoWins,
    /// A win against `hard`, in the game that `play_task` begins. The pupil gets the winning seat.
    BeatComputer,
    /// A step of the course, worked through with `lesson` and `attempt`.
    Lesson,
    /// A question from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A task as a teacher writes it.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct NewTask {
    /// What it wants.
    pub ask: TaskAsk,
    /// Its position, unless it is a `lesson`.
    #[builder(into)]
    pub position: Option<Strict<Position>>,
    /// For a `lesson`: the name of the step.
    pub step: Option<String>,
}

/// A set of tasks for every pupil of a class that you teach.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Assign {
    /// The class's code.
    pub class: String,
    /// The tasks, in order.
    pub tasks: Vec<NewTask>,
    /// What to call the set.
    pub title: Option<String>,
    /// The set is for after the lesson, so pupils' screens do not turn to it.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub homework: bool,
    /// Makes a retry safe.
    pub nonce: Option<u64>,
}

impl Assign {
    /// The most tasks in a set.
    pub const MAX_TASKS: usize = 200;

    /// Checks that a set can have this many tasks.
    pub fn check_size(tasks: usize) -> Result<(), Refusal> {
        let why = format!("A set has 1 to {} tasks, and this has {tasks}.", Self::MAX_TASKS);
        match tasks {
            0 => Err(Refusal::new(ErrorCode::BadMessage, why)),
            1..=Self::MAX_TASKS => Ok(()),
            _ => Err(Refusal::new(ErrorCode::LimitReached, why)),
        }
    }
}

/// What a task asks, with no word of its answer.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Problem {
    /// What it wants.
    pub ask: TaskAsk,
    /// Its position, unless it is a `lesson`.
    pub position: Option<Position>,
    /// For a `lesson`: the name of the step.
    pub step: Option<String>,
    /// A short name for it, such as `Nim 3-5-7`.
    pub title: String,
    /// The position's rules in a sentence or two, the ending included.
    pub rules: Option<String>,
    /// What to do, as a sentence or two.
    pub question: String,
}

/// A task that a class has been set.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ClassTask {
    /// The class's code.
    pub class: String,
    /// Its number in the class, from 0.
    pub task: u64,
    /// What it asks.
    #[serde(flatten)]
    pub problem: Problem,
    /// The number of the first task of its set.
    pub set: u64,
    /// What the teacher has called that set.
    pub set_title: Option<String>,
    /// The set is for after the lesson.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub homework: bool,
    /// It takes no more answers.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub closed: bool,
    /// For a pupil who has tried it: how they have done.
    pub progress: Option<TaskResult>,
}

/// Names one of a class's tasks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct TaskRef {
    /// The class's code.
    pub class: String,
    /// The task's number.
    pub task: u64,
}

/// Some tasks take no more answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct TasksClosed {
    /// The class's code.
    pub class: String,
    /// Their numbers.
    pub tasks: Vec<u64>,
}

/// A try at a task. A pupil's latest answer, sent again, is no new try.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct TaskAnswer {
    /// The class's code.
    pub class: String,
    /// The task's number.
    pub task: u64,
    /// The answer to `winning_move`.
    #[serde(rename = "move")]
    #[builder(into)]
    pub played: Option<Strict<Move>>,
    /// The answer to `who_wins`. To `winning_move`, false says that no move wins.
    pub mover_wins: Option<bool>,
}

/// What has come of a try. It comes unasked after a try at a game or a lesson.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Answered {
    /// The class's code.
    pub class: String,
    /// The task's number.
    pub task: u64,
    /// Whether this try was right.
    pub correct: bool,
    /// The same as sentences, with the reason if the class allows help.
    pub text: String,
    /// How the pupil has done at the task, over all tries.
    pub progress: TaskResult,
}

/// How one pupil has done at one task.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct TaskResult {
    /// The task's number.
    pub task: u64,
    /// Whether the first try was right.
    pub correct: bool,
    /// How many tries they have had.
    pub tries: u64,
    /// Whether any try was right.
    pub solved: bool,
    /// They have had several tries, and none was right.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub stuck: bool,
    /// The time that they spent on it, up to their first right try.
    pub time_ms: u64,
    /// For the teacher: the answer of the first try, unless the task is a game or a lesson, or
    /// the answer is a move of more than 256 bytes.
    pub first: Option<GivenAnswer>,
    /// For the teacher: each kind of mistake that they have made at it, once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub mistakes: Vec<Mistake>,
}

/// An answer that a pupil has given. It has one of its two fields.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct GivenAnswer {
    /// A move.
    #[serde(rename = "move")]
    pub played: Option<Move>,
    /// Whether the player to move wins.
    pub mover_wins: Option<bool>,
}
