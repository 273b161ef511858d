//! No input makes the engine panic, and each refusal says why.

use nimatron_engine::{Board, Budget, Game, Level, MAX_NUMBER, Move, MoveRange, Position};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::game;

fn number(rng: &mut StdRng) -> u64 {
    *[0, 0, 1, 1, 2, 3, 5, 64, 999, MAX_NUMBER - 1, MAX_NUMBER].choose(rng).unwrap()
}

fn numbers(rng: &mut StdRng) -> Vec<u64> {
    (0..rng.random_range(0..4)).map(|_| number(rng)).collect()
}

fn board(rng: &mut StdRng, parts: usize) -> Value {
    json!({
        "variant": Board::VARIANTS.choose(rng), "ending": crate::ENDINGS.choose(rng),
        "heaps": numbers(rng), "takes": numbers(rng), "limit": number(rng), "k": number(rng),
        "target": number(rng), "step": number(rng), "said": number(rng),
        "code": format!("0.{:o}", rng.random::<u64>() >> rng.random_range(16..64)),
        "opening": rng.random_bool(0.3).then(|| number(rng)),
        "parts": (0..parts).map(|_| board(rng, 0)).collect::<Vec<_>>(),
    })
}

fn any_move(rng: &mut StdRng) -> Move {
    let heap = *[0, 1, 2, usize::MAX].choose(rng).unwrap();
    let take = *[number(rng), u64::MAX].choose(rng).unwrap();
    match rng.random_range(0..6) {
        0 => Move::Take { heap, take },
        1 => Move::Both { take },
        2 => Move::Knock { heap, take: number(rng), at: take },
        3 => Move::Takes { takes: numbers(rng) },
        4 => Move::Say { say: take },
        _ => any_move(rng).in_part(heap),
    }
}

/// The largest number anywhere in some JSON.
fn largest(value: &Value) -> u64 {
    let found = match value {
        Value::Array(items) => items.iter().map(largest).max(),
        Value::Object(fields) => fields.values().map(largest).max(),
        _ => value.as_u64(),
    };
    found.unwrap_or(0)
}

/// Asks every question about a game. Many are too hard for the budget, but none may panic.
fn ask_everything(game: &Game, rng: &mut StdRng) {
    let budget = || Budget::new(20_000);
    let players = *[0, 2, 3, 20, usize::MAX].choose(rng).unwrap();

    let _ = game.analyse(&mut budget());
    let _ = game.hint(rng.random(), players, &mut budget());
    let _ = game.hint(2, players, &mut budget());
    let _ = game.tabulate(number(rng), &mut budget());
    game.is_solved(players, &mut budget());
    game.title();
    game.rules_text();

    let explanation = game.explain(players, &mut budget()).ok();
    let sent = json!([explanation, game.legal()]);
    assert!(largest(&sent) <= MAX_NUMBER, "{sent}");

    if let Ok(Some(chosen)) = game.choose(Level::Hard, players, rng, &mut budget()) {
        assert_eq!(game.check(&chosen), Ok(()), "{game:?}");
    }
}

fn assert_ranges_agree_with_checks(game: &Game, rng: &mut StdRng) {
    let legal: Vec<MoveRange> = serde_json::from_value(json!(game.legal())).unwrap();
    assert_eq!(legal, game.legal());

    for _ in 0..8 {
        let played = any_move(rng);
        let is_in_a_range = legal.iter().any(|range| range.contains(&played));
        assert_eq!(game.after(&played).is_ok(), is_in_a_range, "{game:?} {played}");
    }
}

#[test]
fn nothing_panics_and_ranges_agree_with_checks() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut sound = 0;
    for round in 0..6000 {
        let position: Position = serde_json::from_value(board(rng, round % 4)).unwrap();
        if let Ok(game) = Game::new(position) {
            sound += 1;
            ask_everything(&game, rng);
            assert_ranges_agree_with_checks(&game, rng);
        }
    }
    assert!(sound > 3000, "{sound}");
}

#[test]
fn a_sum_is_refused_by_the_number_of_its_ranges() {
    // A heap of 99 has 50 of these takes, and each is a range of its own.
    let odd_takes: Vec<u64> = (1..120).step_by(2).collect();
    let part = json!({"variant": "subtraction", "heaps": vec![99; 80], "takes": odd_takes});
    let sum = json!({"variant": "sum", "parts": [part, part]});
    assert_eq!(game(&sum, "normal").legal().len(), 8000);

    let larger = json!({"variant": "sum", "parts": [part, part, part], "ending": "normal"});
    let refusal = Position::read(&larger).and_then(Game::new).unwrap_err().to_string();
    assert!(refusal.contains("12000 separate ranges"), "{refusal}");
}

#[test]
fn a_bad_position_says_what_is_wrong() {
    for (mut board, why) in [
        (json!({"variant": "wythoff", "heaps": [1]}), "Wythoff's game has two rows, not 1."),
        (
            json!({"variant": "subtraction", "heaps": [1], "takes": []}),
            "A game has 1 to 1000 allowed takes, not 0.",
        ),
        (json!({"variant": "moore", "heaps": [1]}), "The position needs \"k\"."),
        (
            json!({"variant": "count", "target": 5, "step": 2, "said": 6}),
            "6 is past the target, 5.",
        ),
        (
            json!({"variant": "sum", "parts": [{"variant": "sum", "parts": []}]}),
            "Game 1: A sum cannot hold a sum.",
        ),
        (
            json!({"variant": "sum", "parts": [{"variant": "nim", "heaps": [], "ending": "normal"}]}),
            "Game 1: This part has no field \"ending\"; its fields are variant, heaps.",
        ),
    ] {
        board["ending"] = json!("normal");
        assert_eq!(Position::read(&board).and_then(Game::new).unwrap_err().to_string(), why);
    }
}

#[test]
fn an_illegal_move_names_the_rule() {
    for (board, played, why) in [
        (
            json!({"variant": "subtraction", "heaps": [9], "takes": [4, 1, 3]}),
            json!({"heap": 0, "take": 2}),
            "You may take 1, 3 or 4; you asked for 2.",
        ),
        (
            json!({"variant": "greedy", "heaps": [2, 5]}),
            json!({"heap": 0, "take": 1}),
            "Take from a largest row, which has 5; row 1 has 2.",
        ),
        (
            json!({"variant": "fibonacci", "heaps": [9], "limit": 2}),
            json!({"heap": 0, "take": 3}),
            "You may take at most 2; you asked for 3.",
        ),
        (
            json!({"variant": "wythoff", "heaps": [5, 2]}),
            json!({"both": true, "take": 3}),
            "Row 2 has only 2 stones; you asked for 3.",
        ),
        (
            json!({"variant": "kayles", "heaps": [4]}),
            json!({"heap": 0, "take": 2, "at": 3}),
            "Row 1 has only 4 pins; you asked for pin 5.",
        ),
        (
            json!({"variant": "octal", "code": "0.505", "heaps": [4]}),
            json!({"heap": 0, "take": 2, "at": 1}),
            "A move knocks down 1 or 3 of the pins; you asked for 2.",
        ),
        (
            json!({"variant": "octal", "code": "0.137", "heaps": [4]}),
            json!({"heap": 0, "take": 2, "at": 1}),
            "You cannot take 2 pins there. That is allowed at either end of a row.",
        ),
        (
            json!({"variant": "moore", "heaps": [1, 1, 1], "k": 2}),
            json!({"takes": [1, 1, 1]}),
            "You may take from at most 2 of the rows; you asked for 3.",
        ),
        (
            json!({"variant": "count", "target": 21, "step": 3, "said": 0, "opening": 1}),
            json!({"say": 2}),
            "You must say 1; you said 2.",
        ),
    ] {
        let played = Move::read(&played).unwrap();
        assert_eq!(game(&board, "normal").check(&played).unwrap_err().to_string(), why);
    }
}
