//! Well-known games, by name.

use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
        let dealt: Vec<u64> =
            (0..rng.random_range(3..=11)).map(|_| rng.random_range(3..=11)).collect();
        let (normal, misere) = (Ending::Normal, Ending::Misere);
        let subtraction =
            |heaps: &[u64], takes: &[u64]| Subtraction { heaps: heaps.into(), takes: takes.into() };
        let parts = vec![
            Nim { heaps: vec![3, 5] }.into(),
            subtraction(&[10], &[1, 2, 3]).into(),
            Kayles { heaps: vec![7] }.into(),
        ];
        vec![
            Self::new("classic", "Classic 3-5-7", Nim { heaps: vec![3, 5, 7] }, misere),
            Self::new("marienbad", "Marienbad", Nim { heaps: vec![1, 3, 5, 7] }, misere),
            Self::new("3-4-5", "3-4-5", Nim { heaps: vec![3, 4, 5] }, normal),
            Self::new("random", "Random heaps", Nim { heaps: dealt }, normal),
            Self::new("21", "21", Count { target: 21, step: 3, said: 0, opening: Some(1) }, misere),
            Self::new(
                "100",
                "100",
                Count { target: 100, step: 10, said: 0, opening: None },
                normal,
            ),
            Self::new("thai-21", "Thai 21", subtraction(&[21], &[1, 2, 3]), normal),
            Self::new("1-3-4", "Take 1, 3 or 4", subtraction(&[9, 12, 15], &[1, 3, 4]), normal),
            Self::new("greedy", "Greedy Nim", Greedy { heaps: vec![3, 5, 5, 6, 8] }, normal),
            Self::new(
                "fibonacci",
                "Fibonacci Nim",
                Fibonacci { heaps: vec![20], limit: 19 },
                normal,
            ),
            Self::new(
                "fibonacci-misere",
                "Fibonacci Nim, misère",
                Fibonacci { heaps: vec![20], limit: 4 },
                misere,
            ),
            Self::new("wythoff", "Wythoff's game", Wythoff { heaps: vec![9, 13] }, normal),
            Self::new("kayles", "Kayles", Kayles { heaps: vec![4, 11] }, normal),
            Self::new("moore", "Moore's Nim", Moore { heaps: vec![3, 5, 6, 7], k: 2 }, normal),
            Self::new("sum", "Three games at once", Sum { parts }, normal),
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
