//! The traits through which a variant gives its rules.
//!
//! Their errors are whole sentences for a player, who counts heaps from 1 and calls them rows.

use std::borrow::Cow;

use rand::Rng;

use super::changes::Changes;
use super::fields::Fields;
use crate::{Ending, Move, MoveRange};

/// How to make a variant's boards.
pub(crate) trait Variant: Sized {
    /// Reads a board from the fields of a position.
    fn read(fields: &mut Fields) -> Result<Self, String>;

    /// Its well-known games. The first is its usual game.
    fn presets(rng: &mut dyn Rng) -> Vec<Named<Self>>;

    /// Boards on these heaps under a few usual choices of rules, each quick to solve in both
    /// endings. Deals, puzzles and the grader use them. The list is empty if the variant cannot
    /// have such heaps.
    fn usual(heaps: &[u64]) -> Vec<Self>;

    /// Where those boards have no formula: the most stones with which they are quick to search.
    fn most_dealt_stones(_ending: Ending) -> Option<u64> {
        None
    }
}

/// A well-known game, from which a [`Preset`](crate::Preset) is made.
pub(crate) struct Named<B> {
    pub name: &'static str,
    pub title: &'static str,
    pub board: B,
    pub ending: Ending,
}

impl<B> Named<B> {
    pub fn new(name: &'static str, title: &'static str, board: B, ending: Ending) -> Self {
        Self { name, title, board, ending }
    }
}

/// How a variant is played.
pub(crate) trait Rules {
    /// Checks that the board describes a game. Only `heaps`, `stones`, `has_pins`, `complete` and
    /// `forget_deal` may be called before this.
    fn validate(&self) -> Result<(), String>;

    /// Whether play has led to a board that is too large for `validate`.
    fn has_outgrown(&self) -> bool {
        false
    }

    /// Whether a move knocks down pins, and so may split a row.
    fn has_pins(&self) -> bool {
        false
    }

    /// The most players that the variant seats.
    fn max_players(&self) -> usize {
        2
    }

    /// A short name for lists, such as `Nim 3-5-7`.
    fn title(&self) -> String;

    /// What a move is, in a sentence.
    fn describe(&self) -> String;

    /// What the game's last move is called.
    fn last_move(&self) -> LastMove {
        LastMove::taking("stone")
    }

    /// The size of each heap.
    fn heaps(&self) -> Cow<'_, [u64]>;

    /// How many stones are left in all.
    fn stones(&self) -> u64 {
        self.heaps().iter().fold(0, |sum, &size| sum.saturating_add(size))
    }

    /// How many numbers the board holds, which is what a copy of it costs in steps.
    fn weight(&self) -> u64 {
        self.heaps().len() as u64
    }

    /// How much of the weight is in settings that `normalise` may shorten.
    fn settings_weight(&self) -> u64 {
        0
    }

    /// Whether any move is left.
    fn has_move(&self) -> bool {
        self.heaps().iter().any(|&size| size > 0)
    }

    /// Every legal move, in the order in which winning moves are listed.
    fn legal(&self) -> Vec<MoveRange>;

    /// How many ranges `legal` gives. A variant with many heaps counts them without building them.
    fn range_count(&self) -> usize {
        self.legal().len()
    }

    /// Ranges that hold every move that is legal now or may become so. In most games, a move that
    /// is not legal now never will be. The work grows with `most_observed`, so check that first.
    fn possible_moves(&self) -> Vec<MoveRange> {
        self.legal()
    }

    /// The numbers that play changes. None of them is above the largest heap.
    fn observed(&self) -> Cow<'_, [u64]> {
        self.heaps()
    }

    /// The most numbers that `observed` may come to give.
    fn most_observed(&self) -> u64 {
        self.observed().len() as u64
    }

    /// Says whether a move is legal, and if not, why.
    fn check(&self, played: &Move) -> Result<(), String>;

    /// Plays a move that `check` has passed.
    fn apply(&mut self, played: &Move);

    /// The board that a legal move leaves.
    fn after(&self, played: &Move) -> Self
    where
        Self: Clone,
    {
        let mut after = self.clone();
        after.apply(played);
        after
    }

    /// Forgets what makes no difference to the play, such as the order of the heaps.
    fn normalise(&mut self) {}

    /// Forgets all that a random deal decides, and keeps the rules. What is left is only compared.
    fn forget_deal(&mut self);

    /// Adds what a player's changes to this board imply for its other fields.
    fn complete(&self, _changes: &mut Changes) -> Result<(), String> {
        Ok(())
    }
}

/// The words for a game's last move.
pub(crate) struct LastMove {
    /// As in "taking the last stone wins".
    pub doing: String,
    /// As in "whoever takes the last stone wins".
    pub does: String,
}

impl LastMove {
    /// For a game that ends when its last stone or pin is taken.
    pub fn taking(piece: &str) -> Self {
        Self { doing: format!("taking the last {piece}"), does: format!("takes the last {piece}") }
    }

    /// For a game that can end with stones left, or that has several kinds of move.
    pub fn of_any_kind() -> Self {
        Self { doing: "making the last move".into(), does: "makes the last move".into() }
    }
}
