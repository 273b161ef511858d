//! How much of the limits a game takes up.

use nimatron_engine::{Board, Game};

/// A welcome sends all of a player's states at once, and they must fit in an outbox. So a game
/// counts again for each time that its state is this large.
const USUAL_STATE_BYTES: usize = 24 * 1024;

/// The memory of each seat past two, with its player's name.
const SEAT_BYTES: usize = 512;

/// A game is aborted once play has left more rows than this.
const MOST_ROWS: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footprint {
    /// How many games it counts as, towards a player's limit.
    pub weight: usize,
    /// About how much memory it takes while it is unfinished.
    pub bytes: usize,
    /// The size of its first position, as that is saved.
    pub position_bytes: usize,
}

impl Footprint {
    /// A game of a few heaps, such as any that the server deals.
    pub const SMALL: Self = Self { weight: 1, bytes: 3 * 1024, position_bytes: 0 };

    /// A table and its state have two positions, the start and the present one, and the rules.
    pub fn of(start: &Game, seats: usize) -> Self {
        let json = serde_json::to_string(start.position()).expect("a position is plain data");
        let numbers_a_position = json.matches(',').count();
        let split_rows = most_rows(&start.position().board) as usize;
        let numbers = 2 * numbers_a_position + split_rows;
        let seat_bytes = SEAT_BYTES * seats.saturating_sub(2);
        let rules_bytes = start.rules_text().len();
        Self {
            weight: 1 + (2 * json.len() + rules_bytes) / USUAL_STATE_BYTES,
            bytes: Self::SMALL.bytes + numbers * size_of::<u64>() + rules_bytes + seat_bytes,
            position_bytes: json.len(),
        }
    }
}

/// How many rows play can make of those that split. Each takes a pin and a gap.
fn most_rows(board: &Board) -> u64 {
    let rows = match board {
        Board::Sum(sum) => sum.parts.iter().map(most_rows).sum(),
        _ if board.has_pins() => board.heaps().iter().map(|pins| pins.div_ceil(2)).sum(),
        _ => 0,
    };
    MOST_ROWS.min(rows)
}

#[cfg(test)]
mod tests {
    use nimatron_engine::Position;
    use serde_json::json;

    use super::*;

    fn bytes(variant: &str, seats: usize) -> usize {
        let position = json!({"variant": variant, "ending": "normal", "heaps": [5000]});
        Footprint::of(&Game::new(Position::read(&position).unwrap()).unwrap(), seats).bytes
    }

    #[test]
    fn seats_count_and_so_do_the_rows_that_play_can_lead_to() {
        assert!(bytes("nim", 2) < 4000);
        assert!(bytes("nim", 20) > 12_000);
        assert!(bytes("kayles", 2) > 11_000);
    }
}
