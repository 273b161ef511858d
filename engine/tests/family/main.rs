//! Every variant against a brute-force search that shares no code with the engine.
#![allow(clippy::unwrap_used)]

mod brute;
mod coach;
mod hostile;
mod large;
mod several;
mod small;
mod spec;

use nimatron_engine::{Game, Position};
use serde_json::Value;

const ENDINGS: [&str; 2] = ["normal", "misere"];

fn game(board: &Value, ending: &str) -> Game {
    let mut position = board.clone();
    position["ending"] = ending.into();
    Game::new(Position::read(&position).unwrap()).unwrap()
}

/// Every list of `count` sizes up to `most`, in rising order.
fn heaps(count: usize, most: u64) -> Vec<Vec<u64>> {
    (0..count).fold(vec![vec![]], |lists, _| {
        let longer = |list: &Vec<u64>| {
            let list = list.clone();
            (list.last().copied().unwrap_or(0)..=most)
                .map(move |size| [&list[..], &[size]].concat())
        };
        lists.iter().flat_map(longer).collect()
    })
}
