//! Lessons and their steps, as the files in `lessons/` describe them.

use std::sync::LazyLock;

use nimatron_engine::{Game, Position, PositionSpec};
use nimatron_protocol::TextTable;
use serde::Deserialize;
use serde_json::{Map, Value};

/// The lessons, in order.
pub(super) static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let files = [
        include_str!("lessons/one-row.toml"),
        include_str!("lessons/two-rows.toml"),
        include_str!("lessons/groups.toml"),
        include_str!("lessons/nim-sum.toml"),
        include_str!("lessons/finding-the-move.toml"),
        include_str!("lessons/misere.toml"),
        include_str!("lessons/proof.toml"),
        include_str!("lessons/final.toml"),
        include_str!("lessons/subtraction.toml"),
        include_str!("lessons/sums.toml"),
        include_str!("lessons/wythoff.toml"),
        include_str!("lessons/fibonacci.toml"),
    ];
    files.into_iter().map(|file| toml::from_str(file).expect("the lessons are tested")).collect()
});

#[derive(Deserialize)]
pub(super) struct Lesson {
    pub title: String,
    /// It comes after the course proper.
    #[serde(default)]
    pub further: bool,
    /// The game that its steps make their changes to.
    game: Position,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
pub(super) struct Step {
    /// Links and saved progress name the step by this, so it never changes.
    pub id: String,
    pub title: String,
    #[serde(flatten)]
    pub kind: Kind,
    /// Changes to the lesson's game. A `choose` step shows a board only if it has this.
    pub game: Option<Map<String, Value>>,
    /// What the step teaches, a paragraph at a time.
    pub text: Vec<String>,
    pub table: Option<TextTable>,
    /// Whether the rows are shown split into groups.
    #[serde(default)]
    pub shows_groups: bool,
    /// What to do. In a step with cells, `{}` stands for the present one.
    pub task: String,
    pub hint: String,
    /// What to say first of a wrong answer.
    pub wrong: Option<String>,
    /// What to say when the step is done.
    pub conclusion: String,
}

/// What a learner does in a step.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Kind {
    /// Chooses the right answer.
    Choose { choices: Vec<String>, right: String },
    /// Marks some positions, given by their rows, as won or lost.
    Mark {
        cells: Vec<Vec<u64>>,
        #[serde(default = "won_and_lost")]
        marks: [String; 2],
    },
    /// Gives the Grundy value of some positions, from 0 to `most`. A cell's rows are written with
    /// `between` between them, and then no board is shown.
    Value { cells: Vec<Vec<u64>>, most: u64, between: Option<String> },
    /// Makes a winning move, or `to_end` wins the game. A losing move is refuted and taken back.
    Win {
        #[serde(default)]
        to_end: bool,
        /// Whether the moves are listed, each with the nim-sum that it leaves.
        #[serde(default)]
        shows_record: bool,
        /// Whether the learner knows the coach's method by now, so that a hint may use it.
        #[serde(default)]
        shows_working: bool,
    },
    /// Tries this many different moves from one position, and sees the nim-sum that each leaves.
    TryMoves { tries: usize },
    /// Wins a game against `hard`, with no help.
    Exam,
}

fn won_and_lost() -> [String; 2] {
    ["won".into(), "lost".into()]
}

/// A step, and where it stands in the course.
#[derive(Clone, Copy)]
pub(super) struct PlacedStep {
    pub lesson: &'static Lesson,
    pub step: &'static Step,
    /// Its index in the lesson.
    pub index: usize,
}

/// Every step, in order.
pub(super) fn all_steps() -> impl Iterator<Item = PlacedStep> + Clone {
    LESSONS.iter().flat_map(|lesson| {
        lesson.steps.iter().enumerate().map(move |(index, step)| PlacedStep { lesson, step, index })
    })
}

impl PlacedStep {
    /// The step's own game.
    pub fn game(self) -> Game {
        self.lesson.game_with(self.step.game.clone().unwrap_or_default())
    }

    /// The lesson's game, on these rows.
    pub fn game_on(self, rows: &[u64]) -> Game {
        self.lesson.game_with(Map::from_iter([("heaps".into(), rows.into())]))
    }

    pub fn following(self) -> Option<Self> {
        all_steps().skip_while(|other| other.step.id != self.step.id).nth(1)
    }
}

impl Lesson {
    fn game_with(&self, changes: Map<String, Value>) -> Game {
        let mut spec = PositionSpec::default();
        spec.position = Some(self.game.clone());
        spec.changes = changes;
        spec.resolve(&[]).and_then(Game::new).expect("the lessons are tested")
    }
}
