//! Quiz questions that get harder.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{BadPosition, Budget, Ending, Game, Position};

/// For each level: how many heaps, the largest, and whether misère comes up.
const LEVELS: [(usize, u64, bool); 10] = [
    (2, 4, false),
    (2, 9, false),
    (3, 3, false),
    (3, 7, false),
    (3, 3, true),
    (4, 7, true),
    (3, 15, true),
    (5, 15, true),
    (4, 31, true),
    (6, 63, true),
];

/// What a puzzle wants to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ask {
    /// A winning move. There is one.
    WinningMove,
    /// Whether the player to move wins.
    WhoWins,
    /// A question from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A position, and a question about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// Its rules in a sentence or two, the ending included.
    pub rules: String,
    /// The kind of answer.
    pub ask: Ask,
    /// The question, as a sentence.
    pub question: String,
}

impl Puzzle {
    /// Levels run from 1 to this.
    pub const TOP_LEVEL: u64 = LEVELS.len() as u64;

    /// Within a release, the same arguments give the same puzzle. A level out of range is taken as the nearest.
    pub fn new(variant: &str, level: u64, seed: u64) -> Result<Self, BadPosition> {
        let (heaps, largest, has_misere) = LEVELS[level.clamp(1, Self::TOP_LEVEL) as usize - 1];
        let rng = &mut StdRng::seed_from_u64(seed);
        let ending = if has_misere && rng.random() { Ending::Misere } else { Ending::Normal };
        let ask = if rng.random_ratio(1, 3) { Ask::WhoWins } else { Ask::WinningMove };
        // Most deals are won, so "yes" would pass most questions unless lost ones were sought out.
        let wants_won = ask == Ask::WinningMove || rng.random();
        let mut tries = 0;
        let game = loop {
            let game =
                Game::new(Position::draw(variant, ending, heaps..=heaps, 1..=largest, rng)?)?;
            tries += 1;
            if game.mover_wins(2, &mut Budget::default()) == Ok(wants_won)
                || !wants_won && tries > 500
            {
                break game;
            }
        };
        let question = match ask {
            Ask::WhoWins => "It is your move. Can you force a win?",
            _ => "It is your move. Find one that wins.",
        };
        Ok(Self {
            position: game.position().clone(),
            rules: game.rules_text(),
            ask,
            question: question.into(),
        })
    }
}
