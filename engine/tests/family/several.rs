//! Three or more players, under the preference rule.

use itertools::iproduct;
use nimatron_engine::{Budget, Level, Mark};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use crate::brute::{Oracle, successors};
use crate::{ENDINGS, game, heaps, methods};

/// Small boards, each with a move, of the variants that seat more than two.
fn boards() -> Vec<Value> {
    let mut boards = Vec::new();
    for heaps in [heaps(4, 7), heaps(7, 3)].concat() {
        boards.push(json!({"variant": "nim", "heaps": heaps}));
    }
    for takes in [json!([1, 2]), json!([1, 2, 3]), json!([2, 5])] {
        for heaps in [heaps(1, 40), heaps(2, 6)].concat() {
            boards.push(json!({"variant": "subtraction", "heaps": heaps, "takes": takes}));
        }
    }
    for target in 1..=30 {
        boards.push(
            json!({"variant": "count", "target": target, "step": 3, "said": 0, "opening": 1}),
        );
    }
    for said in 0..30 {
        boards.push(json!({"variant": "count", "target": 30, "step": 4, "said": said}));
    }
    boards.retain(|board| !successors(board).is_empty());
    boards
}

#[test]
fn the_coachs_method_leads_to_the_verdict_and_to_a_winning_move() {
    let mut oracle = Oracle::default();
    for (board, ending, players) in iproduct!(boards(), ENDINGS, 3..=5) {
        methods::confirm(&board, ending, players, &mut oracle);
    }
}

#[test]
fn hard_brings_about_the_last_mover_that_it_likes_best() {
    let mut oracle = Oracle::default();
    let rng = &mut StdRng::seed_from_u64(1);
    for board in boards() {
        let truth = oracle.truth(&board);
        let successors = successors(&board);

        for (ending, players) in iproduct!(ENDINGS, 3..=6) {
            let game = game(&board, ending);
            let budget = &mut Budget::default();
            let wins = truth.mover_wins(ending, players);
            assert_eq!(game.mover_wins(players, budget), Ok(wins), "{board} {ending} {players}");

            let chosen = game.choose(Level::Hard, players, rng, budget).unwrap().unwrap();
            let next = successors.iter().find(|next| next.played == json!(chosen)).unwrap();
            let last_mover = (oracle.truth(&next.after).last_mover(ending, players) + 1) % players;
            assert_eq!(last_mover, truth.last_mover(ending, players), "{board} {ending} {players}");

            let mark = if wins { Mark::Kept } else { Mark::Lost };
            assert_eq!(game.judge(&chosen, players, budget), mark);
        }
    }
}

#[test]
fn twenty_one_falls_to_the_known_seat() {
    let board = json!({"variant": "count", "target": 21, "step": 3, "said": 0, "opening": 1});
    let rng = &mut StdRng::seed_from_u64(1);
    // The losing seat, counting from 1, for 2 to 20 players.
    let losers = [1, 1, 1, 4, 3, 2, 1].into_iter().chain([9; 12]);

    for (players, loser) in (2..=20).zip(losers) {
        let mut game = game(&board, "misere");
        let mut plies = 0;
        while let Some(played) =
            game.choose(Level::Hard, players, rng, &mut Budget::default()).unwrap()
        {
            game.play(&played).unwrap();
            plies += 1;
        }
        assert_eq!((plies - 1) % players + 1, loser, "{players} players");
    }
}

#[test]
fn a_game_is_called_solved_only_if_it_is() {
    let solved = |board, players| game(&board, "misere").is_solved(players, &mut Budget::default());
    assert!(solved(json!({"variant": "nim", "heaps": vec![1_u64 << 52; 1000]}), 3));
    assert!(solved(json!({"variant": "nim", "heaps": vec![11; 11]}), 20));
    assert!(!solved(json!({"variant": "nim", "heaps": vec![11; 60]}), 20));
    assert!(!solved(json!({"variant": "subtraction", "heaps": [5000, 5000], "takes": [1, 2]}), 3));

    let kayles = |pins| {
        let nim = json!({"variant": "nim", "heaps": [3]});
        json!({"variant": "sum", "parts": [{"variant": "kayles", "heaps": [pins]}, nim]})
    };
    assert!(solved(kayles(12), 2));
    assert!(!solved(kayles(5000), 2));
}
