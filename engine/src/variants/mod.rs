//! The variants: one file each, behind one trait.

mod heaps;
mod nim;
mod nim_odds;

use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

pub use nim::Nim;

use crate::fields::{Fields, excerpt};
use crate::{Budget, Ending, Move, TooHard};

/// What a variant must be able to say. Errors are whole sentences, with heaps counted from 1.
pub(crate) trait Rules {
    fn validate(&self) -> Result<(), String>;
    fn max_players(&self) -> usize {
        2
    }
    fn title(&self) -> String;
    fn describe(&self, ending: Ending) -> String;
    fn has_move(&self) -> bool;
    fn check(&self, played: &Move) -> Result<(), String>;
    /// Plays a move that `check` has passed.
    fn apply(&mut self, played: &Move);
    fn mover_wins(&self, ending: Ending, budget: &mut Budget) -> Result<bool, TooHard>;
    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Move>, TooHard>;
    fn grundy(&self, budget: &mut Budget) -> Result<u64, TooHard>;
    fn random_move(&self, rng: &mut dyn Rng) -> Option<Move>;
    /// The move from a lost position that makes the opponent likeliest to err.
    fn resist(&self, ending: Ending, rng: &mut dyn Rng) -> Option<Move>;
}

/// A variant and what is left to play with.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(tag = "variant", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Board {
    /// Take any number from one heap.
    Nim(Nim),
    /// A variant that this version does not know, as it arrived.
    #[serde(untagged)]
    #[schemars(skip)]
    Unknown(Map<String, Value>),
}

impl Board {
    /// The name of every variant that this version knows.
    pub const VARIANTS: &[&str] = &["nim"];

    /// The variant's name on the wire.
    pub fn variant(&self) -> &str {
        match self {
            Self::Nim(_) => "nim",
            Self::Unknown(fields) => fields.get("variant").and_then(Value::as_str).unwrap_or("?"),
        }
    }

    pub(crate) fn read(fields: &mut Fields) -> Result<Self, String> {
        match fields.text("variant")? {
            "nim" => Nim::read(fields).map(Self::Nim),
            other => Err(no_such_variant(other)),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        match self {
            Self::Unknown(_) => Err(no_such_variant(self.variant())),
            known => known.rules().validate(),
        }
    }

    /// The rules of a board that `validate` has passed.
    pub(crate) fn rules(&self) -> &dyn Rules {
        static NOTHING: Nim = Nim { heaps: Vec::new() };
        match self {
            Self::Nim(board) => board,
            Self::Unknown(_) => &NOTHING,
        }
    }

    pub(crate) fn apply(&mut self, played: &Move) {
        match self {
            Self::Nim(board) => board.apply(played),
            Self::Unknown(_) => {}
        }
    }
}

fn no_such_variant(name: &str) -> String {
    format!("There is no variant {}; try {}.", excerpt(&name.into()), Board::VARIANTS.join(", "))
}
