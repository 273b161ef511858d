//! How much of the limits a game takes up.

use nimatron_engine::Game;

/// A welcome sends all of a player's states at once, and they must fit in an outbox. So a game
/// counts again for each time that its state is this large.
const USUAL_STATE_BYTES: usize = 24 * 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footprint {
    /// How many games it counts as, towards a player's limit.
    pub weight: usize,
    /// About how much memory it takes while it is unfinished.
    pub bytes: usize,
}

impl Footprint {
    /// A game of a few heaps, such as any that the server deals.
    pub const SMALL: Self = Self { weight: 1, bytes: 3 * 1024 };

    /// A table and its state have two positions, the start and the present one, and the rules.
    pub fn of(start: &Game) -> Self {
        let json = serde_json::to_string(start.position()).expect("a position is plain data");
        let numbers = json.matches(',').count();
        let rules_bytes = start.rules_text().len();
        Self {
            weight: 1 + (2 * json.len() + rules_bytes) / USUAL_STATE_BYTES,
            bytes: Self::SMALL.bytes + 2 * numbers * size_of::<u64>() + rules_bytes,
        }
    }
}
