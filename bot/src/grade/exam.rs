//! The positions that a program is tried on.

use nimatron_engine::{BadPosition, Ending, Game, MAX_NUMBER, Position};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

/// Small positions are added a size at a time, until a variant and ending has this many.
const SMALL_POSITIONS: usize = 2500;
const SMALL_STONES: u64 = 100;

/// The large positions take turns at these numbers of heaps and bounds on a heap.
const SHAPES: [(usize, usize, u64); 6] =
    [(5, 9, 2), (3, 6, 12), (2, 12, 100), (2, 6, 10_000), (2, 6, 1 << 30), (2, 6, MAX_NUMBER)];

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
        let (variants, endings) = (vec!["nim".into()], vec![Ending::Normal, Ending::Misere]);
        Self { variants, endings, large: 300, max_heap: MAX_NUMBER, seed: 1 }
    }
}

/// Positions to answer, each with a move.
#[derive(Clone, Debug)]
pub struct Paper {
    /// The fewest stones first.
    pub(super) small: Vec<Game>,
    /// In the same order. A failure here is worth shrinking.
    pub(super) large: Vec<Game>,
}

impl Paper {
    /// One position alone.
    pub fn single(position: Position) -> Result<Self, BadPosition> {
        Ok(Self { small: vec![Game::start(position, 2)?], large: Vec::new() })
    }

    /// How many positions there are.
    pub fn size(&self) -> u64 {
        (self.small.len() + self.large.len()) as u64
    }
}

impl Exam {
    /// Every small position, then the drawn ones. It fails on an unknown variant.
    pub fn paper(&self) -> Result<Paper, BadPosition> {
        let (mut small, mut large) = (Vec::new(), Vec::new());
        for variant in &self.variants {
            for &ending in &self.endings {
                let mut rng = StdRng::seed_from_u64(self.seed);
                // Even with none to draw, a wrong name must not pass for an empty exam.
                Position::deal(variant, ending, &mut rng)?;
                let enough = small.len() + SMALL_POSITIONS;
                for stones in 1..=SMALL_STONES {
                    if small.len() < enough {
                        small.extend(Position::all(variant, ending, stones));
                    }
                }
                for &(fewest, most, size) in SHAPES.iter().cycle().take(self.large) {
                    let sizes = 1..=size.min(self.max_heap);
                    large.push(Position::draw(variant, ending, fewest..=most, sizes, &mut rng)?);
                }
            }
        }
        Ok(Paper { small: in_order(small), large: in_order(large) })
    }
}

fn in_order(positions: Vec<Position>) -> Vec<Game> {
    let mut games: Vec<Game> =
        positions.into_iter().filter_map(|position| Game::start(position, 2).ok()).collect();
    games.sort_by_cached_key(|game| game.position().board.stones());
    games
}

/// Positions like this one with a heap gone or smaller, the fewest stones first.
pub(super) fn smaller(position: &Position) -> Vec<Game> {
    let (whole, mut found) = (json!(position), Vec::new());
    let parts = whole["parts"].as_array().map_or(0, Vec::len);
    for board in (0..parts).map(|part| format!("/parts/{part}")).chain([String::new()]) {
        let mut replace = |field: &str, value: Value| {
            let mut changed = whole.clone();
            if let Some(place) = changed.pointer_mut(&format!("{board}/{field}")) {
                *place = value;
                found.extend(Position::read(&changed));
            }
        };
        let field = |name: &str| whole.pointer(&format!("{board}/{name}"));
        for target in field("target").and_then(Value::as_u64).into_iter().flat_map(below) {
            replace("target", target.into());
        }
        let heaps = field("heaps").and_then(Value::as_array).cloned().unwrap_or_default();
        for (index, size) in heaps.iter().enumerate() {
            replace("heaps", [&heaps[..index], &heaps[index + 1..]].concat().into());
            for size in size.as_u64().into_iter().flat_map(below) {
                replace(&format!("heaps/{index}"), size.into());
            }
        }
    }
    found.retain(|other| other.board.stones() < position.board.stones());
    found.dedup();
    in_order(found)
}

/// Numbers under `size`, ever closer to it, as a search by halves would try them.
fn below(size: u64) -> impl Iterator<Item = u64> {
    let gaps = std::iter::successors(Some(size / 2), |gap| Some(gap / 2));
    [1].into_iter().chain(gaps.take_while(|&gap| gap > 0).map(move |gap| size - gap))
}
