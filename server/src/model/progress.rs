//! How far a player has come in the course and the quiz. It is stored whole, as JSON.

use std::collections::{BTreeMap, BTreeSet};

use nimatron_engine::{Mistake, Puzzle};
use nimatron_protocol::{self as protocol, Bookmark, ErrorCode, MAX_NUMBER, PuzzleQuery, Refusal};
use serde::{Deserialize, Serialize};

use super::Given;

/// A kind of mistake comes back after this many other puzzles.
const PUZZLES_BETWEEN: u8 = 2;

/// One player's progress. It is bounded, since only known variants and steps are ever put in it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    quizzes: BTreeMap<String, Quiz>,
    latest_variant: Option<String>,
    done_steps: BTreeSet<String>,
    /// Where the player is in each step that they have begun and not finished.
    bookmarks: BTreeMap<String, Bookmark>,
    latest_step: Option<String>,
}

/// The quiz of one variant.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Quiz {
    /// One above the hardest level that has been answered rightly.
    level: u64,
    /// The latest puzzle, until it is answered.
    unanswered: Option<PuzzleName>,
    /// The kinds of mistake that the player has made, and not since got right in practice.
    to_practise: Vec<Practice>,
}

#[derive(Serialize, Deserialize)]
struct Practice {
    mistake: Mistake,
    /// How many other puzzles come first.
    wait: u8,
}

/// All that names a puzzle.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PuzzleName {
    pub variant: String,
    pub level: u64,
    pub seed: u64,
}

pub(crate) fn check_puzzle_seed(seed: Option<u64>) -> Result<u64, Refusal> {
    seed.filter(|&seed| seed <= MAX_NUMBER).ok_or_else(|| {
        let why = format!("A puzzle has a \"seed\" of up to {MAX_NUMBER}.");
        Refusal::new(ErrorCode::BadMessage, why)
    })
}

/// Something that a player has done. Applying it twice does no more than applying it once.
pub(crate) enum ProgressChange {
    Guessed {
        puzzle: PuzzleName,
        is_correct: bool,
        mistake: Option<Mistake>,
        next_level: u64,
    },
    /// `attempt` is the try that led there, if it was wrong or finished the step.
    Studied {
        bookmark: Bookmark,
        is_done: bool,
        attempt: Option<Given>,
    },
}

impl Progress {
    /// The puzzle that a query asks for, which is noted as unanswered. A new one is made from the
    /// `random` number.
    pub fn choose_puzzle(&mut self, query: PuzzleQuery, random: u64) -> PuzzleName {
        let resumed_variant = if query.resume { self.latest_variant.take() } else { None };
        let variant = query.variant.or(resumed_variant).unwrap_or_else(|| "nim".into());
        self.latest_variant = Some(variant.clone());
        let quiz = self.quizzes.entry(variant.clone()).or_default();

        let level = query.level.map(|level| level.clamp(1, Puzzle::TOP_LEVEL));
        if query.resume
            && query.seed.is_none()
            && let Some(unanswered) = &quiz.unanswered
            && level.is_none_or(|level| level == unanswered.level)
        {
            return unanswered.clone();
        }

        let seed = query.seed.unwrap_or_else(|| Puzzle::seed(random, quiz.due_mistake()));
        let name = PuzzleName { variant, level: level.unwrap_or(quiz.level), seed };
        quiz.unanswered = Some(name.clone());
        name
    }

    pub fn apply(&mut self, change: ProgressChange) {
        match change {
            ProgressChange::Guessed { puzzle, is_correct, mistake, next_level } => {
                let quiz = self.quizzes.entry(puzzle.variant.clone()).or_default();
                if is_correct {
                    quiz.level = quiz.level.max(next_level);
                }
                if quiz.unanswered.take_if(|open| *open == puzzle).is_some() {
                    quiz.note_first_answer(Puzzle::practised_by(puzzle.seed), is_correct, mistake);
                }
            }
            ProgressChange::Studied { bookmark, is_done, .. } => {
                let step = bookmark.step.clone();
                self.latest_step = Some(step.clone());
                if is_done {
                    self.bookmarks.remove(&step);
                    self.done_steps.insert(step);
                } else {
                    self.bookmarks.insert(step, bookmark);
                }
            }
        }
    }

    /// Whether there is anything that the player would miss.
    pub fn is_worth_keeping(&self) -> bool {
        !self.done_steps.is_empty() || self.quizzes.values().any(|quiz| quiz.level > 1)
    }

    pub fn has_done(&self, step: &str) -> bool {
        self.done_steps.contains(step)
    }

    pub fn bookmark(&self, step: &str) -> Option<&Bookmark> {
        self.bookmarks.get(step)
    }

    pub fn latest_step(&self) -> Option<&str> {
        self.latest_step.as_deref()
    }

    /// What the player is told of it.
    pub fn view(&self) -> protocol::Progress {
        let level = |(variant, quiz): (&String, &Quiz)| (variant.clone(), quiz.level);
        protocol::Progress::builder()
            .levels(self.quizzes.iter().map(level).collect())
            .steps(self.done_steps.iter().cloned().collect())
            .build()
    }
}

impl Default for Quiz {
    fn default() -> Self {
        Self { level: 1, unanswered: None, to_practise: Vec::new() }
    }
}

impl Quiz {
    fn due_mistake(&self) -> Option<Mistake> {
        self.to_practise.iter().find(|practice| practice.wait == 0).map(|due| due.mistake)
    }

    /// `practised` is the kind of mistake that the puzzle was chosen for, and `made` the answer's
    /// own.
    fn note_first_answer(
        &mut self,
        practised: Option<Mistake>,
        is_correct: bool,
        made: Option<Mistake>,
    ) {
        for practice in &mut self.to_practise {
            practice.wait = practice.wait.saturating_sub(1);
        }
        self.to_practise.retain(|practice| Some(practice.mistake) != practised);

        let failed = practised.filter(|_| !is_correct);
        for mistake in failed.into_iter().chain(made) {
            self.to_practise.retain(|practice| practice.mistake != mistake);
            self.to_practise.push(Practice { mistake, wait: PUZZLES_BETWEEN });
        }
    }
}
