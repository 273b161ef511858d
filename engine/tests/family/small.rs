//! Two players, on every small position.

use nimatron_engine::{Budget, Level, Move};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use crate::brute::{Oracle, options};
use crate::{ENDINGS, game, heaps};

fn agree(boards: impl IntoIterator<Item = Value>) {
    let (mut oracle, rng, mut count) = (Oracle::default(), &mut StdRng::seed_from_u64(1), 0);
    for board in boards {
        let (truth, options) = (oracle.truth(&board), options(&board));
        let after: Vec<_> = options.iter().map(|(_, after)| oracle.truth(after)).collect();
        for ending in ENDINGS {
            let game = game(&board, ending);
            let wins = options.iter().zip(&after).filter(|(_, after)| !after.mover_wins(ending, 2));
            let wins: Vec<&Value> = wins.map(|((played, _), _)| played).collect();
            let found = game.analyse(&mut Budget::default()).unwrap();
            assert_eq!(
                (found.mover_wins, found.grundy, json!(found.winning_moves), found.more),
                (
                    truth.mover_wins(ending, 2),
                    (ending == "normal").then_some(truth.grundy),
                    json!(wins[..wins.len().min(100)]),
                    wins.len() > 100
                ),
                "{board} {ending}"
            );
            let chosen = json!(game.choose(Level::Hard, 2, rng, &mut Budget::default()).unwrap());
            assert!(wins.is_empty() || wins.contains(&&chosen), "{board} {ending}: {chosen}");
            assert!(
                options.is_empty() || options.iter().any(|(played, _)| *played == chosen),
                "{board}"
            );
            let explained = game.explain(2, &mut Budget::default()).unwrap();
            assert_eq!(json!(explained.winning.map(|winning| winning.played)), json!(wins.first()));
        }
        let game = game(&board, "normal");
        assert_eq!(game.is_over(), options.is_empty(), "{board}");
        let legal = game.legal();
        for (played, after) in &options {
            let played = Move::read(played).unwrap();
            assert_eq!(json!(game.after(&played).unwrap().position().board), *after);
            assert_eq!(legal.iter().filter(|range| range.contains(&played)).count(), 1);
        }
        for played in (0..4).filter_map(|_| game.random_move(rng)) {
            assert!(options.iter().any(|(known, _)| *known == json!(played)), "{board}: {played}");
        }
        count += 1;
    }
    assert!(count > 50);
}

fn on(variant: &str, shapes: &[(usize, u64)], extra: Value) -> Vec<Value> {
    let board = |mut heaps: Vec<u64>| {
        // Rising order alone would hide a mix-up of heaps.
        let turn = heaps.iter().sum::<u64>() as usize % heaps.len();
        heaps.rotate_left(turn);
        let mut board = extra.clone();
        (board["variant"], board["heaps"]) = (json!(variant), json!(heaps));
        board
    };
    shapes.iter().flat_map(|&(count, most)| heaps(count, most)).map(board).collect()
}

#[test]
fn nim() {
    agree(on("nim", &[(4, 7), (6, 3)], json!({})));
}

#[test]
fn subtraction_with_every_set_within_1_to_6() {
    let takes =
        |set: u32| (1..=6).rev().filter(|take| set >> (take - 1) & 1 == 1).collect::<Vec<u64>>();
    agree((1..64).flat_map(|set| {
        on("subtraction", &[(1, 70), (2, 9), (3, 4)], json!({"takes": takes(set)}))
    }));
}

#[test]
fn greedy() {
    agree(on("greedy", &[(4, 7), (7, 3)], json!({})));
}

#[test]
fn fibonacci() {
    agree((0..=36).flat_map(|limit| on("fibonacci", &[(1, 35)], json!({"limit": limit}))));
}

#[test]
fn wythoff() {
    agree(on("wythoff", &[(2, 30)], json!({})));
}

#[test]
fn kayles() {
    let pins = |board: &Value| {
        board["heaps"].as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>()
    };
    agree(on("kayles", &[(4, 18)], json!({})).into_iter().filter(|board| pins(board) <= 18));
}

/// The patterns name rows of up to 25, past what the search on JSON reaches in good time.
#[test]
fn misere_kayles_on_every_position_of_up_to_40_pins() {
    type Known = std::collections::HashMap<Vec<u8>, bool>;
    fn wins(rows: Vec<u8>, known: &mut Known) -> bool {
        if let Some(&won) = known.get(&rows) {
            return won;
        }
        let mut won = rows.is_empty();
        for (row, &pins) in
            rows.iter().enumerate().filter(|&(row, pins)| rows.get(row + 1) != Some(pins))
        {
            for take in 1..=pins.min(2) {
                for left in 0..=(pins - take) / 2 {
                    let mut after =
                        [&rows[..row], &[left, pins - take - left], &rows[row + 1..]].concat();
                    after.retain(|&pins| pins > 0);
                    after.sort_unstable();
                    won |= !wins(after, known);
                }
            }
        }
        *known.entry(rows).or_insert(won)
    }
    let mut known = Known::new();
    wins(vec![40], &mut known);
    assert!(known.len() > 30_000, "{}", known.len());
    for (rows, won) in known {
        let game = game(&json!({"variant": "kayles", "heaps": rows}), "misere");
        assert_eq!(game.mover_wins(2, &mut Budget::default()), Ok(won), "{rows:?}");
    }
}

#[test]
fn moore() {
    agree((1..=4).flat_map(|k| on("moore", &[(3, 6), (4, 4), (6, 2)], json!({"k": k}))));
}

#[test]
fn count() {
    let mut boards = Vec::new();
    for (target, step) in (0..=22).flat_map(|target| (1..=5).map(move |step| (target, step))) {
        let board =
            |said| json!({"variant": "count", "target": target, "step": step, "said": said});
        boards.extend((0..=target.min(2)).map(board));
        boards.extend((1..=step.min(target)).map(|opening| {
            let mut board = board(0);
            board["opening"] = json!(opening);
            board
        }));
    }
    agree(boards);
}

#[test]
fn sums_of_every_two_variants() {
    let parts = [
        json!({"variant": "nim", "heaps": [1, 1]}),
        json!({"variant": "nim", "heaps": [0]}),
        json!({"variant": "nim", "heaps": [3, 2]}),
        json!({"variant": "subtraction", "heaps": [6, 1], "takes": [2, 4, 7]}),
        json!({"variant": "greedy", "heaps": [3, 2, 3]}),
        json!({"variant": "fibonacci", "heaps": [7], "limit": 2}),
        json!({"variant": "wythoff", "heaps": [2, 3]}),
        json!({"variant": "kayles", "heaps": [5]}),
        json!({"variant": "moore", "heaps": [1, 2, 2], "k": 2}),
        json!({"variant": "moore", "heaps": [1, 3], "k": 1}),
        json!({"variant": "count", "target": 6, "step": 3, "said": 0, "opening": 1}),
        json!({"variant": "count", "target": 7, "step": 2, "said": 2}),
    ];
    agree(parts.iter().flat_map(|one| {
        parts.iter().map(move |other| json!({"variant": "sum", "parts": [one, other]}))
    }));
}
