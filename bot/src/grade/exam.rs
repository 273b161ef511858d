//! The positions that a program is tried on.

use std::ops::RangeInclusive;

use nimatron_engine::{BadPosition, Ending, Game, MAX_NUMBER, Position};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::paper::Paper;

/// Small positions are added a size at a time, until a variant and ending has this many.
const SMALL_POSITIONS: usize = 2500;
const SMALL_STONES: u64 = 100;

const TRIAL_POSITIONS: usize = 4;

/// How many heaps a drawn position has, and the most stones in each.
struct Shape {
    heaps: RangeInclusive<usize>,
    largest: u64,
}

/// The large positions take turns at these shapes.
const SHAPES: [Shape; 6] = [
    Shape { heaps: 5..=9, largest: 2 },
    Shape { heaps: 3..=6, largest: 12 },
    Shape { heaps: 2..=12, largest: 100 },
    Shape { heaps: 2..=6, largest: 10_000 },
    Shape { heaps: 2..=6, largest: 1 << 30 },
    Shape { heaps: 2..=6, largest: MAX_NUMBER },
];

/// What to try a program on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exam {
    /// The variants, by name.
    pub variants: Vec<String>,
    /// The endings.
    pub endings: Vec<Ending>,
    /// How many large positions to draw for each variant and ending.
    pub large: usize,
    /// The most stones in a drawn heap.
    pub max_heap: u64,
    /// The same seed draws the same positions.
    pub seed: u64,
}

impl Default for Exam {
    /// Nim, with both endings and heaps of any size.
    fn default() -> Self {
        Self {
            variants: vec!["nim".into()],
            endings: vec![Ending::Normal, Ending::Misere],
            large: 300,
            max_heap: MAX_NUMBER,
            seed: 1,
        }
    }
}

impl Exam {
    /// Every small position, then the drawn ones. It fails on an unknown variant.
    pub fn paper(&self) -> Result<Paper, BadPosition> {
        let mut small = Vec::new();
        let mut large = Vec::new();
        for variant in &self.variants {
            for &ending in &self.endings {
                large.extend(self.large_positions(variant, ending)?);
                small.extend(small_positions(variant, ending));
            }
        }
        Ok(Paper::new(games_by_size(small), games_by_size(large)))
    }

    /// A few dealt positions, which show whether a program plays at all.
    pub fn trial(&self) -> Result<Paper, BadPosition> {
        let mut rng = StdRng::seed_from_u64(self.seed);
        let mut positions = Vec::new();
        for variant in &self.variants {
            for &ending in self.endings.iter().cycle().take(TRIAL_POSITIONS) {
                positions.push(Position::deal(variant, ending, &mut rng)?);
            }
        }
        Ok(Paper::new(games_by_size(positions), Vec::new()))
    }

    fn large_positions(&self, variant: &str, ending: Ending) -> Result<Vec<Position>, BadPosition> {
        let mut rng = StdRng::seed_from_u64(self.seed);
        // Even with none to draw, a wrong name must not pass for an empty exam.
        Position::deal(variant, ending, &mut rng)?;

        let mut positions = Vec::new();
        for shape in SHAPES.iter().cycle().take(self.large) {
            let sizes = 1..=shape.largest.min(self.max_heap);
            positions.push(Position::draw(variant, ending, shape.heaps.clone(), sizes, &mut rng)?);
        }
        Ok(positions)
    }
}

fn small_positions(variant: &str, ending: Ending) -> Vec<Position> {
    let mut positions = Vec::new();
    for stones in 1..=SMALL_STONES {
        if positions.len() >= SMALL_POSITIONS {
            break;
        }
        positions.extend(Position::all(variant, ending, stones));
    }
    positions
}

/// Those of the positions from which a game can start, the fewest stones first.
pub(super) fn games_by_size(positions: Vec<Position>) -> Vec<Game> {
    let mut games: Vec<Game> =
        positions.into_iter().filter_map(|position| Game::start(position, 2).ok()).collect();
    games.sort_by_cached_key(|game| game.position().board.stones());
    games
}
