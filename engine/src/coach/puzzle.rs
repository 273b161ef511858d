//! Quiz questions that get harder.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{BadPosition, Budget, Ending, Game, MAX_NUMBER, Mistake, Move, Options, Position};

/// How many positions are drawn in search of a kind that a level may not have.
const MOST_TRIES: usize = 500;

/// The steps that the search for a puzzle with one kind of mistake may take.
const PRACTICE_STEPS: u64 = 1_000_000;

/// The seeds fall into four equal ranges, which are for these kinds of mistake.
const PRACTISED: [Option<Mistake>; 4] =
    [None, Some(Mistake::OtherEnding), Some(Mistake::WrongRow), Some(Mistake::WrongCount)];

const SEEDS_OF_A_KIND: u64 = (MAX_NUMBER + 1) / PRACTISED.len() as u64;

/// What the positions of one level are like.
struct Difficulty {
    heaps: usize,
    largest: u64,
    has_misere: bool,
}

/// The positions for practice in [`Mistake::OtherEnding`], at any level.
const ENDGAME: Difficulty = Difficulty { heaps: 3, largest: 4, has_misere: true };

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
    /// In a puzzle that was chosen for one kind of mistake: a sentence that says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practice: Option<String>,
}

impl Puzzle {
    /// Levels run from 1 to this.
    pub const TOP_LEVEL: u64 = LEVELS.len() as u64;

    /// Within a release, the same arguments give the same puzzle. A level out of range is taken as
    /// the nearest. Every puzzle has a wrong answer.
    pub fn new(variant: &str, level: u64, seed: u64) -> Result<Self, BadPosition> {
        if let Some(mistake) = Self::practised_by(seed)
            && let Some(puzzle) = Self::practising(mistake, variant, level, seed)?
        {
            return Ok(puzzle);
        }

        let mut dealer = Dealer::new(variant, level, seed);
        let wants_move = dealer.rng.random_ratio(2, 3);
        let can_go_wrong = |game: &Game| !losing_moves(game, &mut Budget::default()).is_empty();
        if wants_move && let Some(game) = dealer.find(can_go_wrong)? {
            return Ok(Self::of(&game, Ask::WinningMove));
        }

        // Most deals are won, so "yes" would pass most questions unless lost ones were sought out.
        let wants_won = dealer.rng.random();
        let found = dealer.find(|game| game.mover_wins(2, &mut Budget::default()) == Ok(wants_won));
        let game = match found? {
            Some(game) => game,
            None => dealer.deal()?,
        };
        Ok(Self::of(&game, Ask::WhoWins))
    }

    /// Makes any number into the seed of a puzzle in which a kind of mistake can be made, if the
    /// variant has one, or with no kind, of an ordinary puzzle. The kind is in the seed's top
    /// bits, so that a seed still names the whole puzzle.
    pub fn seed(number: u64, practised: Option<Mistake>) -> u64 {
        let kind = PRACTISED.iter().position(|&kind| kind == practised).unwrap_or(0) as u64;
        kind * SEEDS_OF_A_KIND + number % SEEDS_OF_A_KIND
    }

    /// The kind of mistake that a seed asks for, if any.
    pub fn practised_by(seed: u64) -> Option<Mistake> {
        *PRACTISED.get((seed / SEEDS_OF_A_KIND) as usize)?
    }

    /// A puzzle in which this kind of mistake can be made, if one is found.
    fn practising(
        mistake: Mistake,
        variant: &str,
        level: u64,
        seed: u64,
    ) -> Result<Option<Self>, BadPosition> {
        // The other ending's move differs only near the end of a game, so its puzzles are small.
        let mut dealer = Dealer::new(variant, level, seed);
        if mistake == Mistake::OtherEnding {
            dealer.difficulty = &ENDGAME;
        }

        let mut budget = Budget::new(PRACTICE_STEPS);
        let found = dealer.find(|game| {
            let mut moves = losing_moves(game, &mut budget).into_iter();
            moves.any(|played| game.mistake(&played, &mut budget) == Some(mistake))
        })?;
        let skill = match mistake {
            Mistake::OtherEnding => "minding who makes the last move",
            Mistake::WrongRow => "choosing where to move",
            _ => "choosing how many to take",
        };
        let practice = Some(format!("This one is practice in {skill}."));
        Ok(found.map(|game| Self { practice, ..Self::of(&game, Ask::WinningMove) }))
    }

    fn of(game: &Game, ask: Ask) -> Self {
        let question = match ask {
            Ask::WhoWins => "It is your move. Can you force a win?",
            _ => "It is your move. Find one that wins.",
        };
        Self {
            position: game.position().clone(),
            rules: game.rules_text(),
            ask,
            question: question.into(),
            practice: None,
        }
    }
}

/// The moves that throw a win away. A lost position has none.
fn losing_moves(game: &Game, budget: &mut Budget) -> Vec<Move> {
    let Ok(Options { mover_wins: true, options, .. }) = game.options(budget) else {
        return Vec::new();
    };
    options.into_iter().filter(|option| !option.wins).map(|option| option.played).collect()
}

/// Draws the positions of one variant and level, all with the same ending.
struct Dealer<'a> {
    variant: &'a str,
    difficulty: &'static Difficulty,
    ending: Ending,
    rng: StdRng,
}

impl<'a> Dealer<'a> {
    fn new(variant: &'a str, level: u64, seed: u64) -> Self {
        let difficulty = &LEVELS[level.clamp(1, Puzzle::TOP_LEVEL) as usize - 1];
        let mut rng = StdRng::seed_from_u64(seed);
        let is_misere = difficulty.has_misere && rng.random();
        let ending = if is_misere { Ending::Misere } else { Ending::Normal };
        Self { variant, difficulty, ending, rng }
    }

    fn deal(&mut self) -> Result<Game, BadPosition> {
        let &Difficulty { heaps, largest, .. } = self.difficulty;
        let Self { variant, ending, rng, .. } = self;
        Game::new(Position::draw(variant, *ending, heaps..=heaps, 1..=largest, rng)?)
    }

    /// The first of a bounded number of deals that is as wanted.
    fn find(
        &mut self,
        mut is_wanted: impl FnMut(&Game) -> bool,
    ) -> Result<Option<Game>, BadPosition> {
        for _ in 0..MOST_TRIES {
            let game = self.deal()?;
            if is_wanted(&game) {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }
}
