//! Well-known games, by name.

use rand::Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::rules::Named;
use crate::{Board, Game, Position};

/// A named starting position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Preset {
    /// One word that stays the same, for programs and flags.
    pub name: String,
    /// What to call it on a screen.
    pub title: String,
    /// The rules in a sentence or two.
    pub rules: String,
    /// Where the game starts.
    pub position: Position,
    /// The most players that it seats.
    pub max_players: usize,
}

impl Preset {
    /// Every preset. The first of each variant is its usual game; `random` is dealt from `rng`.
    pub fn all(rng: &mut dyn Rng) -> Vec<Self> {
        let mut games = Board::presets(rng);
        // The games that most people know come first.
        games.sort_by_key(|game| !matches!(game.board, Board::Nim(_) | Board::Count(_)));
        games.into_iter().map(Self::new).collect()
    }

    fn new(Named { name, title, board, ending }: Named<Board>) -> Self {
        let game = Game::new(Position { board, ending }).expect("presets are sound");
        Self {
            name: name.into(),
            title: title.into(),
            rules: game.rules_text(),
            max_players: game.max_players(),
            position: game.position().clone(),
        }
    }
}
