//! A task that a class has been set. This is a stored format.

use nimatron_engine::Game;
use nimatron_protocol::{ClassTask, ErrorCode, Position, Problem, Refusal, TaskAsk};
use serde::{Deserialize, Serialize};

use crate::model::json_bytes;

/// The most that the position of a task or a round may take up as JSON.
const MOST_POSITION_BYTES: usize = 512;

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AssignedTask {
    pub number: u64,
    pub question: Question,
    /// The number of the first task of its set.
    pub set: u64,
    pub set_title: Option<String>,
    pub homework: bool,
    /// When it was set, in Unix time.
    pub at_ms: u64,
}

/// What a task asks. Each position is known to be sound, and to be solved within a budget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    WinningMove(Position),
    WhoWins(Position),
    BeatComputer { position: Position, pupil_starts: bool },
    Lesson { step: String, title: String },
}

impl AssignedTask {
    /// The task in the protocol's terms. `class` is its class's code.
    pub fn view(&self, class: &str) -> ClassTask {
        ClassTask::builder()
            .class(class)
            .task(self.number)
            .problem(self.question.problem())
            .set(self.set)
            .maybe_set_title(self.set_title.clone())
            .homework(self.homework)
            .build()
    }
}

impl Question {
    /// Checks that a position is small enough to send to a whole class.
    pub fn check_position(position: &Position) -> Result<(), Refusal> {
        if json_bytes(position) > MOST_POSITION_BYTES {
            let why = "This position is too large for a class. Use fewer rows.";
            return Err(Refusal::new(ErrorCode::BadPosition, why));
        }
        Ok(())
    }

    pub fn game(&self) -> Option<Game> {
        match self {
            Self::WinningMove(position)
            | Self::WhoWins(position)
            | Self::BeatComputer { position, .. } => Game::new(position.clone()).ok(),
            Self::Lesson { .. } => None,
        }
    }

    /// The name of its step of the course, if it is one.
    pub fn step(&self) -> Option<&str> {
        match self {
            Self::Lesson { step, .. } => Some(step),
            _ => None,
        }
    }

    pub fn problem(&self) -> Problem {
        let (ask, question) = match self {
            Self::WinningMove(_) => {
                (TaskAsk::WinningMove, "It is your move. Find one that wins, if there is one.")
            }
            Self::WhoWins(_) => (TaskAsk::WhoWins, "It is your move. Can you force a win?"),
            Self::BeatComputer { pupil_starts: true, .. } => {
                (TaskAsk::BeatComputer, "Beat the computer from here. You move first.")
            }
            Self::BeatComputer { pupil_starts: false, .. } => {
                (TaskAsk::BeatComputer, "Beat the computer from here. It moves first.")
            }
            Self::Lesson { .. } => (TaskAsk::Lesson, "Work through this step of the course."),
        };
        let game = self.game();
        let title = match self {
            Self::Lesson { title, .. } => title.clone(),
            _ => game.as_ref().map(Game::title).unwrap_or_default(),
        };

        Problem::builder()
            .ask(ask)
            .maybe_position(game.as_ref().map(|game| game.position().clone()))
            .maybe_step(self.step())
            .title(title)
            .maybe_rules(game.as_ref().map(Game::rules_text))
            .question(question)
            .build()
    }
}
