//! Every variant against a brute-force search that shares no code with the engine.
#![allow(clippy::unwrap_used)]

mod brute;
mod coach;
mod hostile;
mod large;
mod methods;
mod numbering;
mod octal;
mod several;
mod small;
mod spec;
mod tables;

use itertools::Itertools;
use nimatron_engine::{Budget, Game, Position};
use serde_json::Value;

const ENDINGS: [&str; 2] = ["normal", "misere"];

fn game(board: &Value, ending: &str) -> Game {
    let mut position = board.clone();
    position["ending"] = ending.into();
    Game::new(Position::read(&position).unwrap()).unwrap()
}

/// Whether the mover wins a game of two.
fn mover_wins(game: &Game) -> bool {
    game.mover_wins(2, &mut Budget::default()).unwrap()
}

/// Every list of `count` sizes up to `most`, in rising order.
fn heaps(count: usize, most: u64) -> Vec<Vec<u64>> {
    (0..=most).combinations_with_replacement(count).collect()
}
