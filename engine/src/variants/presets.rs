//! Well-known games, by name.

use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Ending::{Misere, Normal};
use crate::{
    Board, Count, Ending, Fibonacci, Game, Greedy, Kayles, Moore, Nim, Position, Subtraction, Sum,
    Wythoff,
};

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
        let heap_count = rng.random_range(3..=11);
        let dealt = (0..heap_count).map(|_| rng.random_range(3..=11)).collect();

        let count_to_21 = Count { target: 21, step: 3, said: 0, opening: Some(1) };
        let count_to_100 = Count { target: 100, step: 10, said: 0, opening: None };
        let thai_21 = Subtraction { heaps: vec![21], takes: vec![1, 2, 3] };
        let take_1_3_4 = Subtraction { heaps: vec![9, 12, 15], takes: vec![1, 3, 4] };
        let fibonacci = |limit| Fibonacci { heaps: vec![20], limit };
        let parts = vec![
            Nim { heaps: vec![3, 5] }.into(),
            Subtraction { heaps: vec![10], takes: vec![1, 2, 3] }.into(),
            Kayles { heaps: vec![7] }.into(),
        ];

        vec![
            Self::new("classic", "Classic 3-5-7", Nim { heaps: vec![3, 5, 7] }, Misere),
            Self::new("marienbad", "Marienbad", Nim { heaps: vec![1, 3, 5, 7] }, Misere),
            Self::new("3-4-5", "3-4-5", Nim { heaps: vec![3, 4, 5] }, Normal),
            Self::new("random", "Random heaps", Nim { heaps: dealt }, Normal),
            Self::new("21", "21", count_to_21, Misere),
            Self::new("100", "100", count_to_100, Normal),
            Self::new("thai-21", "Thai 21", thai_21, Normal),
            Self::new("1-3-4", "Take 1, 3 or 4", take_1_3_4, Normal),
            Self::new("greedy", "Greedy Nim", Greedy { heaps: vec![3, 5, 5, 6, 8] }, Normal),
            Self::new("fibonacci", "Fibonacci Nim", fibonacci(19), Normal),
            Self::new("fibonacci-misere", "Fibonacci Nim, misère", fibonacci(4), Misere),
            Self::new("wythoff", "Wythoff's game", Wythoff { heaps: vec![9, 13] }, Normal),
            Self::new("kayles", "Kayles", Kayles { heaps: vec![4, 11] }, Normal),
            Self::new("moore", "Moore's Nim", Moore { heaps: vec![3, 5, 6, 7], k: 2 }, Normal),
            Self::new("sum", "Three games at once", Sum { parts }, Normal),
        ]
    }

    fn new(name: &str, title: &str, board: impl Into<Board>, ending: Ending) -> Self {
        let game = Game::new(Position { board: board.into(), ending }).expect("presets are sound");
        Self {
            name: name.into(),
            title: title.into(),
            rules: game.rules_text(),
            max_players: game.max_players(),
            position: game.position().clone(),
        }
    }
}
