//! Two players, on every small position.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use nimatron_engine::{Budget, Level, Move, Options};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use crate::brute::{Oracle, Successor, list, successors};
use crate::{ENDINGS, game, heaps, methods, mover_wins};

/// Checks that the engine and the brute force agree on each board.
fn agree(boards: impl IntoIterator<Item = Value>) {
    let mut oracle = Oracle::default();
    let rng = &mut StdRng::seed_from_u64(1);
    let mut count = 0;
    for board in boards {
        let successors = successors(&board);
        for ending in ENDINGS {
            agree_on_wins(&board, ending, &successors, &mut oracle, rng);
            methods::confirm(&board, ending, 2, &mut oracle);
        }
        agree_on_moves(&board, &successors, rng);
        count += 1;
    }
    assert!(count > 50);
}

fn agree_on_wins(
    board: &Value,
    ending: &str,
    successors: &[Successor],
    oracle: &mut Oracle,
    rng: &mut StdRng,
) {
    let truth = oracle.truth(board);
    let wins: Vec<&Value> = successors
        .iter()
        .filter(|next| !oracle.truth(&next.after).mover_wins(ending, 2))
        .map(|next| &next.played)
        .collect();

    let game = game(board, ending);
    let found = game.analyse(&mut Budget::default()).unwrap();
    assert_eq!(found.mover_wins, truth.mover_wins(ending, 2), "{board} {ending}");
    assert_eq!(found.grundy, (ending == "normal").then_some(truth.grundy), "{board} {ending}");
    assert_eq!(json!(found.winning_moves), json!(wins[..wins.len().min(100)]), "{board} {ending}");
    assert_eq!(found.more, wins.len() > 100, "{board} {ending}");

    let options = game.options(&mut Budget::default()).unwrap();
    for (option, next) in options.options.iter().zip(successors).take(Options::MAX_MOVES) {
        let expected = json!({"move": next.played, "wins": wins.contains(&&next.played)});
        assert_eq!(json!(option), expected, "{board} {ending}");
    }
    assert_eq!(options.more, successors.len() > Options::MAX_MOVES);

    let chosen = json!(game.choose(Level::Hard, 2, rng, &mut Budget::default()).unwrap());
    let is_legal = successors.iter().any(|next| next.played == chosen);
    assert!(successors.is_empty() || is_legal, "{board} {ending}: {chosen}");
    assert!(wins.is_empty() || wins.contains(&&chosen), "{board} {ending}: {chosen}");
}

fn agree_on_moves(board: &Value, successors: &[Successor], rng: &mut StdRng) {
    let game = game(board, "normal");
    assert_eq!(game.is_over(), successors.is_empty(), "{board}");

    let legal = game.legal();
    for Successor { played, after } in successors {
        let played = Move::read(played).unwrap();
        assert_eq!(json!(game.after(&played).unwrap().position().board), *after);
        assert_eq!(legal.iter().filter(|range| range.contains(&played)).count(), 1);
    }

    for played in (0..4).filter_map(|_| game.random_move(rng)) {
        assert!(successors.iter().any(|next| next.played == json!(played)), "{board}: {played}");
    }
}

/// Every board of a variant with the further fields in `rules`, for each of some shapes: a number
/// of heaps and their largest size.
fn boards_of(variant: &str, shapes: &[(usize, u64)], rules: Value) -> Vec<Value> {
    let mut boards = Vec::new();
    for &(count, most) in shapes {
        for mut heaps in heaps(count, most) {
            // Rising order alone would hide a mix-up of heaps.
            let turn = heaps.iter().sum::<u64>() as usize % count;
            heaps.rotate_left(turn);

            let mut board = rules.clone();
            board["variant"] = json!(variant);
            board["heaps"] = json!(heaps);
            boards.push(board);
        }
    }
    boards
}

#[test]
fn nim() {
    agree(boards_of("nim", &[(4, 7), (6, 3)], json!({})));
}

#[test]
fn subtraction_with_every_set_within_1_to_6() {
    let takes =
        |set: u32| (1..=6).rev().filter(|take| set >> (take - 1) & 1 == 1).collect::<Vec<u64>>();
    agree((1..64).flat_map(|set| {
        boards_of("subtraction", &[(1, 70), (2, 9), (3, 4)], json!({"takes": takes(set)}))
    }));
}

#[test]
fn subtraction_on_three_longer_rows() {
    agree(boards_of("subtraction", &[(3, 9)], json!({"takes": [1, 2, 3]})));
}

#[test]
fn greedy() {
    agree(boards_of("greedy", &[(4, 7), (7, 3)], json!({})));
}

#[test]
fn fibonacci() {
    agree((0..=36).flat_map(|limit| boards_of("fibonacci", &[(1, 35)], json!({"limit": limit}))));
}

#[test]
fn wythoff() {
    agree(boards_of("wythoff", &[(2, 30)], json!({})));
}

#[test]
fn kayles() {
    let pins = |board: &Value| list(board, "heaps").iter().sum::<u64>();
    agree(boards_of("kayles", &[(4, 18)], json!({})).into_iter().filter(|board| pins(board) <= 18));
}

#[test]
fn octal_with_every_code_of_two_digits() {
    agree((0..64).flat_map(|code| {
        boards_of("octal", &[(1, 11), (2, 5)], json!({"code": format!("0.{code:02o}")}))
    }));
}

#[test]
fn octal_with_longer_codes() {
    let codes = ["0.137", "0.007", "0.6", "0.770", "0.4025", "0.1000000000000007", "0.0604"];
    agree(
        codes
            .into_iter()
            .flat_map(|code| boards_of("octal", &[(1, 19), (3, 5)], json!({"code": code}))),
    );
}

/// Whether the mover wins misère Kayles on these rows, which are sorted and each have a pin.
fn wins_misere_kayles(rows: Vec<u8>, known: &mut HashMap<Vec<u8>, bool>) -> bool {
    if let Some(&wins) = known.get(&rows) {
        return wins;
    }

    let mut wins = rows.is_empty();
    for (row, &pins) in rows.iter().enumerate() {
        if rows.get(row + 1) == Some(&pins) {
            continue;
        }
        for take in 1..=pins.min(2) {
            for left in 0..=(pins - take) / 2 {
                let right = pins - take - left;
                let mut after = [&rows[..row], &[left, right], &rows[row + 1..]].concat();
                after.retain(|&pins| pins > 0);
                after.sort_unstable();
                wins |= !wins_misere_kayles(after, known);
            }
        }
    }
    known.insert(rows, wins);
    wins
}

/// The exceptions name rows of up to 25, past what the search on JSON reaches in good time.
#[test]
fn misere_kayles_on_every_position_of_up_to_40_pins() {
    let mut known = HashMap::new();
    wins_misere_kayles(vec![40], &mut known);
    assert!(known.len() > 30_000, "{}", known.len());

    for (rows, &wins) in &known {
        let game = game(&json!({"variant": "kayles", "heaps": rows}), "misere");
        assert_eq!(mover_wins(&game), wins, "{rows:?}");
    }

    let has_long_named_row = |rows: &Vec<u8>| rows.iter().any(|pins| [17, 20, 25].contains(pins));
    for rows in known.keys().filter(|rows| rows.len() <= 4 && has_long_named_row(rows)) {
        let board = json!({"variant": "kayles", "heaps": rows});
        let (wins, played) = methods::follow(&board, "misere", 2, &mut Oracle::default());
        assert_eq!(wins, known[rows], "{rows:?}");

        let Some(played) = played else { continue };
        let next = successors(&board).into_iter().find(|next| next.played == played).unwrap();
        let left = list(&next.after, "heaps").into_iter().filter(|&pins| pins > 0);
        assert!(!known[&left.map(|pins| pins as u8).sorted().collect_vec()], "{rows:?}");
    }
}

#[test]
fn moore() {
    agree((1..=4).flat_map(|k| boards_of("moore", &[(3, 6), (4, 4), (6, 2)], json!({"k": k}))));
}

#[test]
fn count() {
    let mut boards = Vec::new();
    for (target, step) in iproduct!(0..=22, 1..=5) {
        let board =
            |said| json!({"variant": "count", "target": target, "step": step, "said": said});
        boards.extend((0..=target.min(2)).map(board));
        for opening in 1..=step.min(target) {
            let mut with_opening = board(0);
            with_opening["opening"] = json!(opening);
            boards.push(with_opening);
        }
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
        json!({"variant": "octal", "code": "0.07", "heaps": [1, 6]}),
        json!({"variant": "moore", "heaps": [1, 2, 2], "k": 2}),
        json!({"variant": "moore", "heaps": [1, 3], "k": 1}),
        json!({"variant": "count", "target": 6, "step": 3, "said": 0, "opening": 1}),
        json!({"variant": "count", "target": 7, "step": 2, "said": 2}),
    ];
    let sum = |(one, other)| json!({"variant": "sum", "parts": [one, other]});
    agree(iproduct!(&parts, &parts).map(sum));
}
