//! Help and teaching: analysis, legal moves, hints, reviews and the quiz.

use bon::Builder;
use nimatron_engine::{
    Accuracy, Analysis, Explanation, Hint, Mark, Mistake, Move, MoveRange, Position, Puzzle,
    Refutation,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{PastMove, Strict, is_false};

/// A position to solve. During one's own game, this counts as a hint.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Analyse {
    /// The position.
    #[builder(into)]
    pub position: Strict<Position>,
    /// Play this first, and answer about the position that it leaves, explained.
    #[serde(rename = "move")]
    #[builder(into)]
    pub played: Option<Strict<Move>>,
    /// Explain the position.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub explain: bool,
    /// How many play, for the explanation; by default, two. The rest is always about two.
    pub players: Option<usize>,
}

/// The verdict on a position.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Analysed {
    /// Who wins, and how.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// With `move` or `explain`: the position that was solved.
    pub position: Option<Position>,
    /// With `move` or `explain`: why.
    pub explanation: Option<Explanation>,
}

/// A position to ask about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PositionRef {
    /// The position.
    pub position: Strict<Position>,
}

impl PositionRef {
    /// This position.
    pub fn new(position: Position) -> Self {
        Self { position: position.into() }
    }
}

/// What may be done in a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct LegalMoves {
    /// Every legal move, as ranges.
    pub legal: Vec<MoveRange>,
    /// The rules in a sentence or two, the ending included.
    pub rules: String,
}

/// Which hint, in which game.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct HintQuery {
    /// The game's code.
    pub game: String,
    /// 1 (the default): won or lost. 2: where to move. 3: the move, and why.
    pub step: Option<u8>,
}

/// Help with one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Hinted {
    /// The game's code.
    pub game: String,
    /// The turn that it is about.
    pub ply: u64,
    /// The help.
    #[serde(flatten)]
    pub hint: Hint,
}

/// A page of a finished game's moves, marked, with the totals of the whole game.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Review {
    /// The game's code.
    pub game: String,
    /// The moves, in order.
    pub moves: Vec<MarkedMove>,
    /// If there are more: what to send as `from`.
    pub next: Option<u64>,
    /// For each seat, the won positions that it kept.
    pub accuracy: Vec<Accuracy>,
    /// In a game of two: the `ply` of the game's last mistake, if its player went on to lose.
    pub decisive: Option<u64>,
}

/// A move in a review.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct MarkedMove {
    /// The move.
    #[serde(flatten)]
    pub past: PastMove,
    /// What it did to its player's chances.
    pub mark: Mark,
    /// After a mistake: what would have won.
    pub better: Option<Move>,
}

/// Names a puzzle. On one release of the server, the same three fields give the same one.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct PuzzleQuery {
    /// By default, `nim`.
    pub variant: Option<String>,
    /// From 1 to the answer's `top_level`; by default, the player's level in the variant.
    pub level: Option<u64>,
    /// By default, a new one.
    pub seed: Option<u64>,
    /// With no `seed`: give the player's unanswered puzzle again, if it fits the other fields. The
    /// `variant` is then by default that of their latest puzzle.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub resume: bool,
}

/// A quiz question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Posed {
    /// Its name, with every field filled in, to send back in a `guess`.
    pub puzzle: PuzzleQuery,
    /// The hardest level.
    pub top_level: u64,
    /// The position and the question.
    #[serde(flatten)]
    pub posed: Puzzle,
    /// Every legal move, as ranges.
    pub legal: Vec<MoveRange>,
}

/// An answer to a puzzle. With neither `move` nor `mover_wins`, it gives up.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Guess {
    /// The puzzle's `puzzle`.
    pub puzzle: PuzzleQuery,
    /// The answer to `winning_move`.
    #[serde(rename = "move")]
    #[builder(into)]
    pub played: Option<Strict<Move>>,
    /// The answer to `who_wins`.
    pub mover_wins: Option<bool>,
}

/// Whether a guess was right, and why.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Solution {
    /// Whether it was right.
    pub correct: bool,
    /// The same, as sentences.
    pub text: String,
    /// The kind of mistake that a wrong guess was, where that can be told.
    pub mistake: Option<Mistake>,
    /// How a losing move is beaten: the one that was guessed, or after a wrong "yes" an example.
    pub refutation: Option<Refutation>,
    /// The reasoning behind the puzzle's position.
    pub explanation: Explanation,
    /// The level to try next: one up after a right answer, and the same after a wrong one.
    pub next_level: u64,
}
