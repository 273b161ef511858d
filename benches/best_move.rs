//! `cargo bench --bench best_move`: how long `hard` takes over a move, at the largest legal sizes.
#![allow(missing_docs, clippy::unwrap_used)]

use criterion::{Criterion, criterion_group, criterion_main};
use nimatron_engine::{Budget, Game, Level, MAX_NUMBER, Position};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// A position, with no ending yet, to time a move in.
struct Case {
    name: &'static str,
    players: usize,
    position: Value,
}

fn case(name: &'static str, players: usize, position: Value) -> Case {
    Case { name, players, position }
}

fn cases(rng: &mut SmallRng) -> Vec<Case> {
    let mut heaps = |count: usize| -> Vec<u64> {
        (0..count).map(|_| rng.random_range(MAX_NUMBER / 2..=MAX_NUMBER)).collect()
    };
    let takes = Vec::from_iter(1..=1000);
    // The rows have many sizes, so that few can be passed over as like an earlier one.
    let every_size: Vec<u64> =
        (1..=260).flat_map(|pins| [pins, pins]).chain([MAX_NUMBER - 4]).collect();

    vec![
        case("nim, 3 heaps", 2, json!({"variant": "nim", "heaps": heaps(3)})),
        case("nim, 3-5-7", 2, json!({"variant": "nim", "heaps": [3, 5, 7]})),
        case(
            "nim, 3 heaps, lost",
            2,
            json!({"variant": "nim", "heaps": [1000, 2000, 1000 ^ 2000]}),
        ),
        case("nim, 1000 heaps", 2, json!({"variant": "nim", "heaps": heaps(1000)})),
        case("nim, 1000 heaps, 3 players", 3, json!({"variant": "nim", "heaps": heaps(1000)})),
        case(
            "subtraction",
            2,
            json!({"variant": "subtraction", "heaps": heaps(100), "takes": takes}),
        ),
        case("greedy", 2, json!({"variant": "greedy", "heaps": vec![MAX_NUMBER; 99]})),
        case(
            "fibonacci",
            2,
            json!({"variant": "fibonacci", "heaps": heaps(1), "limit": MAX_NUMBER}),
        ),
        case("wythoff", 2, json!({"variant": "wythoff", "heaps": heaps(2)})),
        case("kayles", 2, json!({"variant": "kayles", "heaps": heaps(1000)})),
        case("kayles, every size", 2, json!({"variant": "kayles", "heaps": every_size})),
        case("octal", 2, json!({"variant": "octal", "code": "0.137", "heaps": heaps(1000)})),
        case("moore", 2, json!({"variant": "moore", "heaps": heaps(100), "k": 50})),
        case(
            "count, 20 players",
            20,
            json!({"variant": "count", "target": MAX_NUMBER, "step": 1_000_000, "said": 0}),
        ),
    ]
}

fn best_move(criterion: &mut Criterion) {
    let rng = &mut SmallRng::seed_from_u64(1);
    for Case { name, players, mut position } in cases(rng) {
        for ending in ["normal", "misere"] {
            position["ending"] = ending.into();
            let game = Game::new(Position::read(&position).unwrap()).unwrap();
            // This ending is searched, which no budget allows at this size.
            if (name, ending) == ("octal", "misere") {
                continue;
            }
            criterion.bench_function(&format!("{name}, {ending}"), |timer| {
                timer.iter(|| {
                    game.choose(Level::Hard, players, rng, &mut Budget::default()).unwrap()
                });
            });
        }
    }
}

criterion_group!(benches, best_move);
criterion_main!(benches);
