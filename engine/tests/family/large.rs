//! Positions near 2^53, where only the formulas reach.

use nimatron_engine::{Budget, Game, Level, MAX_NUMBER, Move, Period};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use crate::{ENDINGS, game, mover_wins};

fn size() -> impl Strategy<Value = u64> {
    prop_oneof![3 => MAX_NUMBER - 1000..=MAX_NUMBER, 3 => 0..=MAX_NUMBER, 1 => 0..30_u64]
}

fn board() -> impl Strategy<Value = Value> {
    let heaps = || vec(size(), 1..12);
    let on_heaps =
        |variant| heaps().prop_map(move |heaps| json!({"variant": variant, "heaps": heaps}));

    let subtraction = (heaps(), vec(1..14_u64, 1..5)).prop_map(
        |(heaps, takes)| json!({"variant": "subtraction", "heaps": heaps, "takes": takes}),
    );
    let greedy = (heaps(), 1..4_usize)
        .prop_map(|(heaps, times)| json!({"variant": "greedy", "heaps": heaps.repeat(times)}));
    let fibonacci = (size(), size())
        .prop_map(|(size, limit)| json!({"variant": "fibonacci", "heaps": [size], "limit": limit}));
    let wythoff = vec(size(), 2).prop_map(|heaps| json!({"variant": "wythoff", "heaps": heaps}));
    let moore = (heaps(), 1..14_u64)
        .prop_map(|(heaps, k)| json!({"variant": "moore", "heaps": heaps, "k": k}));
    let count = (size(), size()).prop_map(|(target, step)| {
        json!({"variant": "count", "target": target, "step": step.max(1), "said": target / 7})
    });
    let sum = (on_heaps("nim"), size()).prop_map(|(nim, size)| {
        let subtraction = json!({"variant": "subtraction", "heaps": [size], "takes": [2, 4, 7]});
        json!({"variant": "sum", "parts": [nim, subtraction]})
    });

    let nim = on_heaps("nim");
    let kayles = on_heaps("kayles");
    prop_oneof![nim, subtraction, greedy, fibonacci, wythoff, kayles, moore, count, sum]
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Checks that the verdicts on a game and on the positions after it fit together.
pub fn assert_consistent(game: &Game, rng: &mut StdRng) {
    let budget = || Budget::new(1_000_000);
    let is_won = |game: &Game| game.mover_wins(2, &mut budget()).unwrap();

    let found = game.analyse(&mut budget()).unwrap();
    assert_eq!(found.mover_wins && !game.is_over(), !found.winning_moves.is_empty());
    assert_eq!(game.explain(2, &mut budget()).unwrap().mover_wins, found.mover_wins);
    for played in &found.winning_moves {
        assert!(!is_won(&game.after(played).unwrap()), "{played}");
    }

    let chosen = game.choose(Level::Hard, 2, rng, &mut budget()).unwrap();
    let Some(winning) = chosen.filter(|_| found.mover_wins) else {
        return;
    };
    let lost = game.after(&winning).unwrap();
    assert!(!is_won(&lost), "{winning}");
    for level in [Level::Easy, Level::Hard] {
        if let Some(reply) = lost.choose(level, 2, rng, &mut budget()).unwrap() {
            assert!(is_won(&lost.after(&reply).unwrap()), "{winning}, then {reply}");
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_winning_move_leaves_a_lost_position_and_no_move_from_there_does(
        board in board(),
        seed: u64,
    ) {
        let rng = &mut StdRng::seed_from_u64(seed);
        for ending in ENDINGS {
            assert_consistent(&game(&board, ending), rng);
        }
    }
}

#[test]
fn wythoff_is_exact_where_floating_point_is_not() {
    let wins = |heaps: [u64; 2]| {
        mover_wins(&game(&json!({"variant": "wythoff", "heaps": heaps}), "normal"))
    };
    let losing_pairs = [[165_580_140, 267_914_295], [5_566_755_282_872_654, 9_007_199_254_740_990]];
    for [low, high] in losing_pairs {
        assert!(!wins([low, high]));
        assert!(wins([low + 1, high + 1]));
    }
}

#[test]
fn late_and_long_periods_are_found() {
    for (takes, start, length) in [
        (json!([1, 2, 3]), 0, 4),
        (json!([2, 4, 7]), 8, 3),
        (json!([3, 4, 8, 9, 10, 12]), 144, 31),
        (json!([8, 32, 97, 129]), 1559, 32_073),
    ] {
        let game = game(&json!({"variant": "subtraction", "heaps": [], "takes": takes}), "normal");
        let table = game.tabulate(5, &mut Budget::default()).unwrap().unwrap();
        assert_eq!(table.period, Some(Period { start, length }));
    }
}

#[test]
fn a_game_has_outgrown_just_when_its_position_would_be_refused() {
    let kayles = |heaps: &[u64]| json!({"variant": "kayles", "heaps": heaps});
    let sum = |one: &Value, other: Value| json!({"variant": "sum", "parts": [one, other]});
    let takes: Vec<u64> = (1..=171).step_by(2).collect();
    // This has 7,998 ranges, and 8,000 are allowed.
    let wide = json!({"variant": "subtraction", "heaps": vec![MAX_NUMBER; 93], "takes": takes});
    let greedy = json!({"variant": "greedy", "heaps": [5, 3, 3, 3]});
    // Each row has 16 ranges.
    let many_ranges =
        json!({"variant": "octal", "code": "0.7777777777777777", "heaps": vec![99; 500]});
    let knock = |at| Move::Knock { heap: 0, take: 1, at };
    let take = |take| Move::Take { heap: 0, take };

    for (board, harmless, outgrowing) in [
        (kayles(&[3; 1000]), knock(0), knock(1)),
        (many_ranges, knock(0), knock(40)),
        (sum(&kayles(&[3; 999]), kayles(&[3])), knock(0).in_part(1), knock(1).in_part(1)),
        (sum(&wide, kayles(&[9])), knock(0).in_part(1), knock(4).in_part(1)),
        (sum(&wide, greedy), take(1).in_part(1), take(3).in_part(1)),
    ] {
        for (played, expected) in [(harmless, false), (outgrowing, true)] {
            let after = game(&board, "normal").after(&played).unwrap();
            assert_eq!(Game::new(after.position().clone()).is_err(), expected, "{played:?}");
            assert_eq!(after.has_outgrown(), expected, "{played:?}");
        }
    }
}
