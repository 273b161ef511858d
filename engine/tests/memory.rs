//! What a question allocates is in proportion to the position, or to the budget.
//!
//! These tests have a program of their own, since counting replaces its allocator.
#![allow(clippy::unwrap_used)]

use allocation_counter::measure;
use nimatron_engine::{
    Board, Budget, Ending, Game, Greedy, Kayles, Moore, Nim, Position, Subtraction, Sum,
};

fn misere_sum(parts: Vec<Board>) -> Position {
    Position { board: Sum { parts }.into(), ending: Ending::Misere }
}

/// Each of these takes is a range of its own. They are listed out of order.
fn odd_takes(count: u64) -> Vec<u64> {
    (0..count).rev().map(|number| 2 * number + 1).collect()
}

/// The bytes that checking a position allocates, and the verdict.
fn check(position: Position) -> (u64, Result<(), String>) {
    let mut verdict = Ok(());
    let allocated =
        measure(|| verdict = Game::new(position).map(drop).map_err(|why| why.to_string()));
    (allocated.bytes_total, verdict)
}

#[test]
fn checking_a_sum_builds_no_ranges() {
    let heaps = || vec![9; 100];
    let parts: [Board; 4] = [
        Nim { heaps: heaps() }.into(),
        Kayles { heaps: heaps() }.into(),
        Greedy { heaps: heaps() }.into(),
        Moore { heaps: heaps(), k: 2 }.into(),
    ];
    for part in parts {
        let (bytes, verdict) = check(misere_sum(vec![part.clone(); 10]));
        assert_eq!((bytes, verdict), (0, Ok(())), "{}", part.variant());
    }
}

#[test]
fn too_many_ranges_are_refused_without_being_built() {
    let part = Subtraction { heaps: vec![999; 15], takes: odd_takes(235) };
    let (bytes, verdict) = check(misere_sum(vec![part.into(); 64]));

    assert!(verdict.unwrap_err().contains("225600 separate ranges"));
    let position_bytes = 64 * (15 + 235) * 8;
    assert!(bytes < 3 * position_bytes, "{bytes} bytes");
}

#[test]
fn too_many_heaps_are_refused_before_any_part_is_checked() {
    let part = Subtraction { heaps: vec![999; 100], takes: odd_takes(80) };
    let (bytes, verdict) = check(misere_sum(vec![part.into(); 64]));

    assert_eq!(verdict.unwrap_err(), "This game allows 1000 rows, not 6400.");
    assert!(bytes < 1000, "{bytes} bytes");
}

#[test]
fn a_search_keeps_no_copies_of_takes_that_cannot_be_played() {
    const STEPS: u64 = 5_000_000;
    let takes = Vec::from_iter([1].into_iter().chain(2000..2999));
    let subtraction = |heaps| Board::from(Subtraction { heaps, takes: takes.clone() });
    let alone = Position { board: subtraction(vec![400, 400]), ending: Ending::Normal };
    let in_sum = misere_sum(vec![subtraction(vec![400, 400]), Kayles { heaps: vec![1] }.into()]);

    for (position, players) in [(alone, 3), (in_sum, 2)] {
        let game = Game::new(position).unwrap();
        let mut budget = Budget::new(STEPS);
        let allocated = measure(|| assert!(game.mover_wins(players, &mut budget).is_err()));

        assert!(budget.ran_out());
        assert!(allocated.bytes_max < STEPS / 2, "{} bytes", allocated.bytes_max);
    }
}

/// A later position of the game has all its takes, so the search must be charged for them all.
#[test]
fn takes_that_cannot_be_played_still_cost_their_steps() {
    let is_solved_in = |steps| {
        let board = Subtraction { heaps: vec![1, 2], takes: vec![1, 50, 60, 70] }.into();
        let game = Game::new(Position { board, ending: Ending::Normal }).unwrap();
        game.mover_wins(3, &mut Budget::new(steps)).is_ok()
    };
    // Each board costs 100 steps and its weight, and each of its moves 16 and that weight.
    let cost = |heaps: u64, moves: u64| 100 + (heaps + 4) + moves * (16 + heaps + 4);
    let steps = 2 * cost(2, 2) + 2 * cost(1, 1) + cost(0, 0);
    assert!(is_solved_in(steps));
    assert!(!is_solved_in(steps - 1));
}
