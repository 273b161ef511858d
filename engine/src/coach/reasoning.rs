//! What a variant contributes to an explanation.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Figure;

/// How misère play differs from normal play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Twist {
    /// Whether the difference matters in this very position, and not only later.
    pub now: bool,
    /// What differs, and why.
    pub text: String,
}

/// A variant's own part of an explanation.
#[derive(Default)]
pub(crate) struct Reasoning {
    pub reasons: Vec<String>,
    pub figures: Vec<Figure>,
    pub twist: Option<Twist>,
    /// What a lost position is like, to follow "That leaves".
    pub lost: String,
}

impl Reasoning {
    /// The same reasoning, with a sentence and some figures before its own.
    pub fn starting_with(
        mut self,
        reason: impl Into<String>,
        figures: impl IntoIterator<Item = Figure>,
    ) -> Self {
        self.reasons.insert(0, reason.into());
        self.figures.splice(..0, figures);
        self
    }

    /// For a verdict that has no shorter reason than trying everything.
    pub fn searched(why: &str) -> Self {
        let reasons = vec![format!("{why}, so every line of play was searched to its end.")];
        Self { reasons, lost: "a position in which every reply loses".into(), ..Self::default() }
    }
}
