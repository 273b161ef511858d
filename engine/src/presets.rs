//! Well-known games, by name.

use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Ending, Position};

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
        let dealt: Vec<u64> =
            (0..rng.random_range(3..=11)).map(|_| rng.random_range(3..=11)).collect();
        vec![
            Self::new("classic", "Classic 3-5-7", Position::default()),
            Self::new("marienbad", "Marienbad", Position::nim([1, 3, 5, 7], Ending::Misere)),
            Self::new("3-4-5", "3-4-5", Position::nim([3, 4, 5], Ending::Normal)),
            Self::new("random", "Random heaps", Position::nim(dealt, Ending::Normal)),
        ]
    }

    fn new(name: &str, title: &str, position: Position) -> Self {
        let rules = position.board.rules();
        Self {
            name: name.into(),
            title: title.into(),
            rules: rules.describe(position.ending),
            max_players: rules.max_players(),
            position,
        }
    }
}
