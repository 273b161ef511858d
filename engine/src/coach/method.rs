//! A method is the steps by which a person can judge a position, and find its winning move.
//!
//! Each step is data: what is to be done, and what comes of doing it here. An explanation's
//! sentences and its move both come from those steps, so the two cannot disagree. The tests in
//! `tests/family/methods` carry out each step for themselves.

use serde::Serialize;
use serde_json::{Value, json};

use crate::{Figure, Move};

/// One thing to work out, or one rule to apply.
pub(crate) trait Step: ToJson {
    /// The step, as a learner reads it.
    fn sentence(&self) -> String;

    /// The move, if this is the step that arrives at it.
    fn played(&self) -> Option<Move> {
        None
    }

    /// If this is the rule that says which positions lose: such a position, to follow "That
    /// leaves".
    fn loss(&self) -> Option<String> {
        None
    }
}

/// Lets a step of any kind be read as JSON.
pub(crate) trait ToJson {
    fn to_json(&self) -> Value;
}

impl<T: Serialize> ToJson for T {
    fn to_json(&self) -> Value {
        json!(self)
    }
}

/// The steps for one position, and their figures.
#[derive(Default)]
pub(crate) struct Method {
    /// In misère, the step that says how the ending changes the method.
    pub twist: Option<Box<dyn Step>>,
    /// Whether that change matters in this very position.
    pub is_twisted_now: bool,
    /// The steps that say who wins.
    pub verdict: Vec<Box<dyn Step>>,
    /// The steps that find a winning move. There are none unless there is one.
    pub finding: Vec<Box<dyn Step>>,
    /// The game of a sum that the steps are about, if they are about only one.
    pub part: Option<usize>,
    pub figures: Vec<Figure>,
}

impl Method {
    /// Adds a step towards the verdict.
    pub fn add_to_verdict(&mut self, step: impl Step + 'static) {
        self.verdict.push(Box::new(step));
    }

    /// Puts a step before all those towards the verdict.
    pub fn begin_with(&mut self, step: impl Step + 'static) {
        self.verdict.insert(0, Box::new(step));
    }

    /// Adds a step towards the move.
    pub fn add_to_finding(&mut self, step: impl Step + 'static) {
        self.finding.push(Box::new(step));
    }

    /// Says how misère changes the method here.
    pub fn twist_now(&mut self, step: impl Step + 'static) {
        self.twist_later(step);
        self.is_twisted_now = true;
    }

    /// Says how misère will change the method, later in the game.
    pub fn twist_later(&mut self, step: impl Step + 'static) {
        self.twist = Some(Box::new(step));
    }

    /// The move that the steps arrive at.
    pub fn played(&self) -> Option<Move> {
        let played = self.finding.last()?.played()?;
        Some(match self.part {
            Some(part) => played.in_part(part),
            None => played,
        })
    }

    /// What a lost position is like by this method's rule.
    pub fn loss(&self) -> Option<String> {
        self.verdict.iter().find_map(|step| step.loss())
    }
}

/// The sentence of each step.
pub(crate) fn sentences(steps: &[Box<dyn Step>]) -> Vec<String> {
    steps.iter().map(|step| step.sentence()).collect()
}
