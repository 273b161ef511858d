//! How a program did.

use nimatron_engine::Accuracy;
use serde::Serialize;

use super::category::Weights;
use super::habits::Habit;
use super::mistake::Counterexample;
use super::paper::Paper;
use super::score::CategoryScore;
use super::scorecard::Scorecard;
use crate::Problem;

/// How a program did.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The weighted mean of the categories, from 0 to 100.
    pub score: u64,
    /// The parts of the score.
    pub categories: Vec<CategoryScore>,
    /// It was given every position, kept every won one, and had a legal move in every lost one.
    pub perfect: bool,
    /// Why it could not be run, or else why it first failed to move.
    pub problem: Option<Problem>,
    /// Of the positions that it got wrong, one with the fewest stones.
    pub counterexample: Option<Counterexample>,
    /// How many positions it was given.
    pub positions: u64,
    /// How many more it would have been given, had it been quicker and never failed to move.
    pub untried: u64,
    /// It was too slow to be given every position within the time limit.
    pub sampled: bool,
    /// The grading was stopped before its end, and what was untried counts as wrong.
    pub partial: bool,
    /// Won positions kept.
    pub accuracy: Accuracy,
    /// Positions in which it gave no legal move.
    pub failures: u64,
    /// The median time of an answer, in microseconds.
    pub median_move_us: u64,
    /// The longest; often the first, which includes the program's start.
    pub slowest_move_us: u64,
    /// The usual mistakes that its answers show.
    pub habits: Vec<Habit>,
}

impl Grade {
    /// The grade of a program that could not be given any position.
    pub fn zero(paper: &Paper, weights: &Weights, problem: Problem) -> Self {
        Self {
            categories: Scorecard::new(paper, None).scores(weights),
            problem: Some(problem),
            untried: paper.size(),
            ..Self::default()
        }
    }

    /// Whether it made even one legal move.
    pub fn has_moved(&self) -> bool {
        self.failures < self.positions
    }
}
