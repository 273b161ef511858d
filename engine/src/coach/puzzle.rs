//! Quiz questions that get harder.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{BadPosition, Budget, Ending, Game, Position};

/// How many positions are drawn in search of a lost one, which some levels do not have.
const MOST_TRIES: usize = 500;

/// What the positions of one level are like.
struct Difficulty {
    heaps: usize,
    largest: u64,
    has_misere: bool,
}

const LEVELS: [Difficulty; 10] = [
    Difficulty { heaps: 2, largest: 4, has_misere: false },
    Difficulty { heaps: 2, largest: 9, has_misere: false },
    Difficulty { heaps: 3, largest: 3, has_misere: false },
    Difficulty { heaps: 3, largest: 7, has_misere: false },
    Difficulty { heaps: 3, largest: 3, has_misere: true },
    Difficulty { heaps: 4, largest: 7, has_misere: true },
    Difficulty { heaps: 3, largest: 15, has_misere: true },
    Difficulty { heaps: 5, largest: 15, has_misere: true },
    Difficulty { heaps: 4, largest: 31, has_misere: true },
    Difficulty { heaps: 6, largest: 63, has_misere: true },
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

    /// Within a release, the same arguments give the same puzzle. A level out of range is taken as
    /// the nearest.
    pub fn new(variant: &str, level: u64, seed: u64) -> Result<Self, BadPosition> {
        let index = level.clamp(1, Self::TOP_LEVEL) as usize - 1;
        let Difficulty { heaps, largest, has_misere } = LEVELS[index];
        let rng = &mut StdRng::seed_from_u64(seed);

        let ending = if has_misere && rng.random() { Ending::Misere } else { Ending::Normal };
        let ask = if rng.random_ratio(1, 3) { Ask::WhoWins } else { Ask::WinningMove };
        // Most deals are won, so "yes" would pass most questions unless lost ones were sought out.
        let wants_won = ask == Ask::WinningMove || rng.random();

        let mut tries = 0;
        let game = loop {
            let position = Position::draw(variant, ending, heaps..=heaps, 1..=largest, rng)?;
            let game = Game::new(position)?;
            tries += 1;

            let is_as_wanted = game.mover_wins(2, &mut Budget::default()) == Ok(wants_won);
            let gives_up = !wants_won && tries > MOST_TRIES;
            if is_as_wanted || gives_up {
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
