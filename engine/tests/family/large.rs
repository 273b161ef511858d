//! Positions near 2^53, where only the formulas reach.

use nimatron_engine::{Budget, Level, MAX_NUMBER, Move, Period};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use crate::{ENDINGS, game};

fn size() -> impl Strategy<Value = u64> {
    prop_oneof![3 => MAX_NUMBER - 1000..=MAX_NUMBER, 3 => 0..=MAX_NUMBER, 1 => 0..30_u64]
}

fn board() -> impl Strategy<Value = Value> {
    let heaps = || vec(size(), 1..12);
    prop_oneof![
        heaps().prop_map(|heaps| json!({"variant": "nim", "heaps": heaps})),
        (heaps(), vec(1..14_u64, 1..5)).prop_map(|(heaps, takes)| json!({"variant": "subtraction", "heaps": heaps, "takes": takes})),
        (heaps(), 1..4_usize).prop_map(|(heaps, times)| json!({"variant": "greedy", "heaps": heaps.repeat(times)})),
        (size(), size()).prop_map(|(size, limit)| json!({"variant": "fibonacci", "heaps": [size], "limit": limit})),
        vec(size(), 2).prop_map(|heaps| json!({"variant": "wythoff", "heaps": heaps})),
        heaps().prop_map(|heaps| json!({"variant": "kayles", "heaps": heaps})),
        (heaps(), 1..14_u64).prop_map(|(heaps, k)| json!({"variant": "moore", "heaps": heaps, "k": k})),
        (size(), size()).prop_map(|(target, step)| json!({"variant": "count", "target": target, "step": step.max(1), "said": target / 7})),
        (heaps(), size()).prop_map(|(heaps, size)| json!({"variant": "sum", "parts": [
            {"variant": "nim", "heaps": heaps}, {"variant": "subtraction", "heaps": [size], "takes": [2, 4, 7]},
        ]})),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_winning_move_leaves_a_lost_position_and_no_move_from_there_does(board in board(), seed: u64) {
        let (rng, budget) = (&mut StdRng::seed_from_u64(seed), || Budget::new(1_000_000));
        for game in ENDINGS.map(|ending| game(&board, ending)) {
            let found = game.analyse(&mut budget()).unwrap();
            prop_assert_eq!(found.mover_wins && !game.is_over(), !found.winning_moves.is_empty());
            let chosen = game.choose(Level::Hard, 2, rng, &mut budget()).unwrap().filter(|_| found.mover_wins);
            for played in found.winning_moves.iter().chain(&chosen) {
                let lost = game.after(played).unwrap();
                prop_assert_eq!(lost.mover_wins(2, &mut budget()), Ok(false));
                for level in [Level::Easy, Level::Hard].into_iter().filter(|_| chosen.as_ref() == Some(played)) {
                    if let Some(reply) = lost.choose(level, 2, rng, &mut budget()).unwrap() {
                        prop_assert_eq!(lost.after(&reply).unwrap().mover_wins(2, &mut budget()), Ok(true));
                    }
                }
            }
            prop_assert_eq!(game.explain(2, &mut budget()).unwrap().mover_wins, found.mover_wins);
        }
    }
}

#[test]
fn wythoff_is_exact_where_floating_point_is_not() {
    for (low, high) in
        [(165_580_140_u64, 267_914_295_u64), (5_566_755_282_872_654, 9_007_199_254_740_990)]
    {
        let wins = |heaps: [u64; 2]| {
            game(&json!({"variant": "wythoff", "heaps": heaps}), "normal")
                .mover_wins(2, &mut Budget::default())
        };
        assert_eq!((wins([low, high]), wins([low + 1, high + 1])), (Ok(false), Ok(true)));
    }
}

#[test]
fn a_long_kayles_row_lists_the_wins_that_trying_every_move_finds() {
    for (pins, other) in
        (255..280).flat_map(|pins| [1, 3, 11, 15, 27, 28].map(|other| (pins, other)))
    {
        let game = game(&json!({"variant": "kayles", "heaps": [pins, other]}), "normal");
        let rows = [pins, other];
        let every = (0..2).flat_map(|heap| {
            (1..=2)
                .flat_map(move |take| (0..rows[heap]).map(move |at| Move::Knock { heap, take, at }))
        });
        let wins = every.filter(|played| {
            game.after(played)
                .is_ok_and(|after| after.mover_wins(2, &mut Budget::default()) == Ok(false))
        });
        assert_eq!(
            game.analyse(&mut Budget::default()).unwrap().winning_moves,
            wins.take(100).collect::<Vec<_>>()
        );
    }
}

#[test]
fn kayles_values_follow_their_recurrence() {
    let mut values = vec![0_u64];
    for pins in 1..=300_usize {
        let splits = (1..=pins.min(2))
            .flat_map(|take| (0..=pins - take).map(move |left| (left, pins - take - left)));
        let options: Vec<u64> = splits.map(|(left, right)| values[left] ^ values[right]).collect();
        values.push((0..16).find(|value| !options.contains(value)).unwrap());
    }
    let table = game(&json!({"variant": "kayles", "heaps": []}), "normal")
        .tabulate(300, &mut Budget::default());
    assert_eq!(table.unwrap().unwrap().values, Some(values));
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
        assert_eq!(
            game.tabulate(5, &mut Budget::default()).unwrap().unwrap().period,
            Some(Period { start, length })
        );
    }
}
