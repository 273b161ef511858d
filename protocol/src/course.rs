//! The course, and a player's progress in it and in the quiz.

use std::collections::BTreeMap;

use bon::Builder;
use nimatron_engine::{Columns, Move, MoveRange, Position, Refutation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Strict, is_false};

/// How far a player has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Progress {
    /// The player's quiz level in each variant that they have tried: one above the hardest that
    /// they have answered rightly.
    pub levels: BTreeMap<String, u64>,
    /// The steps of the course that they have done.
    pub steps: Vec<String>,
}

/// The lessons, and which of their steps the player has done.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Course {
    /// The lessons, in order.
    pub lessons: Vec<LessonListing>,
    /// The step to go on with, unless all are done.
    pub next: Option<String>,
}

/// A lesson in the list of lessons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct LessonListing {
    /// Its title.
    pub title: String,
    /// It is one of the further lessons, which follow the course proper.
    pub further: bool,
    /// Its steps, in order.
    pub steps: Vec<StepListing>,
}

/// A step in the list of lessons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct StepListing {
    /// The name by which requests and links know it.
    pub step: String,
    /// Its title.
    pub title: String,
    /// Whether the player has ever finished it.
    pub done: bool,
}

/// Which step to open.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct LessonQuery {
    /// Its name; by default, the course's `next`.
    pub step: Option<String>,
    /// Begin it afresh, and not where the player left it.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub again: bool,
}

/// What a player has done in a step so far. A client only sends it back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Bookmark {
    /// The step's name.
    pub step: String,
    /// Decides the lesson's replies.
    pub seed: u64,
    /// The player's moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub moves: Vec<Move>,
    /// How many of the step's questions they have answered.
    #[serde(default)]
    #[builder(default)]
    pub answered: usize,
}

/// An answer to a step: a `move` if its board has `legal` moves, and otherwise a `choice`.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Attempt {
    /// The `bookmark` of the page that is being answered.
    pub bookmark: Bookmark,
    /// The move.
    #[serde(rename = "move")]
    #[builder(into)]
    pub played: Option<Strict<Move>>,
    /// The index of one of the page's `choices`.
    pub choice: Option<usize>,
}

/// All that there is to show of a step at one moment.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct LessonPage {
    /// To send back in an `attempt`.
    pub bookmark: Bookmark,
    /// The lesson's title.
    pub lesson: String,
    /// The step's title.
    pub title: String,
    /// Which step of the lesson it is, from 1.
    pub number: usize,
    /// How many steps the lesson has.
    pub count: usize,
    /// What it teaches, a paragraph at a time.
    pub text: Vec<String>,
    /// Tables to show with the text.
    pub tables: Vec<TextTable>,
    /// A table that the player fills in. The first cell with no answer is being asked about.
    pub cells: Vec<Cell>,
    /// The board, if it has one.
    pub board: Option<LessonBoard>,
    /// What to do now or, once the step is done, what it has shown.
    pub task: String,
    /// The answers to choose from, unless the answer is a move.
    pub choices: Vec<String>,
    /// Help to show one by one, on request. Each gives more away.
    pub hints: Vec<String>,
    /// After an `attempt`: what came of it.
    pub feedback: Option<Feedback>,
    /// The step has just been finished.
    pub done: bool,
    /// The name of the step after this one, if there is one.
    pub next: Option<String>,
}

/// A table of words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TextTable {
    /// A heading for each column.
    pub headings: Vec<String>,
    /// The rows, each with a cell for each column.
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    /// A table with these headings and rows.
    pub fn new(headings: Vec<String>, rows: Vec<Vec<String>>) -> Self {
        Self { headings, rows }
    }
}

/// One cell of a table that a player fills in.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Cell {
    /// What it is about, such as `3-5`.
    pub label: String,
    /// Its answer, once the player has given that.
    pub answer: Option<String>,
}

/// The board in a step.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct LessonBoard {
    /// The position now.
    pub position: Position,
    /// The position in which the step's game began.
    pub start: Position,
    /// The ending in a few words, such as `taking the last stone wins`.
    pub goal: String,
    /// The moves that may be given as an answer, as ranges. With none, the board is a picture.
    pub legal: Vec<MoveRange>,
    /// The move that led here.
    pub last: Option<Move>,
    /// The groups to mark on the stones. One of the page's tables says the same.
    pub groups: Option<Columns>,
}

/// What came of an answer in a step.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Feedback {
    /// Whether the answer stands. An exam lets a losing move stand until its game is over.
    pub correct: bool,
    /// What happened, as sentences.
    pub text: String,
    /// A losing move and its reply, to show in place of the board until the player tries again.
    pub refutation: Option<Refutation>,
    /// What to show meanwhile in place of the page's tables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub tables: Vec<TextTable>,
}
