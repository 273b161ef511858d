//! Three or more players, under the preference rule.

use nimatron_engine::{Budget, Level, Mark, Move};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;

use crate::brute::{Oracle, options};
use crate::{ENDINGS, game, heaps};

#[test]
fn hard_brings_about_the_last_mover_that_it_likes_best() {
    let mut boards = Vec::new();
    boards.extend(
        [heaps(4, 7), heaps(7, 3)]
            .concat()
            .iter()
            .map(|heaps| json!({"variant": "nim", "heaps": heaps})),
    );
    for takes in [json!([1, 2]), json!([1, 2, 3]), json!([2, 5])] {
        let shapes = [heaps(1, 40), heaps(2, 6)].concat();
        boards.extend(
            shapes
                .iter()
                .map(|heaps| json!({"variant": "subtraction", "heaps": heaps, "takes": takes})),
        );
    }
    boards.extend((1..=30).map(
        |target| json!({"variant": "count", "target": target, "step": 3, "said": 0, "opening": 1}),
    ));
    boards.extend(
        (0..30).map(|said| json!({"variant": "count", "target": 30, "step": 4, "said": said})),
    );
    let (mut oracle, rng) = (Oracle::default(), &mut StdRng::seed_from_u64(1));
    for board in boards.iter().filter(|board| !options(board).is_empty()) {
        let (truth, options) = (oracle.truth(board), options(board));
        for (ending, players) in
            ENDINGS.into_iter().flat_map(|ending| (3..=6).map(move |players| (ending, players)))
        {
            let (game, budget) = (game(board, ending), &mut Budget::default());
            let wins = truth.mover_wins(ending, players);
            assert_eq!(game.mover_wins(players, budget), Ok(wins), "{board} {ending} {players}");
            let chosen = game.choose(Level::Hard, players, rng, budget).unwrap().unwrap();
            let (_, after) = options.iter().find(|(played, _)| *played == json!(chosen)).unwrap();
            let last_mover = (oracle.truth(after).last_mover(ending, players) + 1) % players;
            assert_eq!(last_mover, truth.last_mover(ending, players), "{board} {ending} {players}");
            assert_eq!(
                game.judge(&chosen, players, budget),
                if wins { Mark::Kept } else { Mark::Lost }
            );
        }
    }
}

#[test]
fn twenty_one_falls_to_the_known_seat() {
    let start = game(
        &json!({"variant": "count", "target": 21, "step": 3, "said": 0, "opening": 1}),
        "misere",
    );
    let rng = &mut StdRng::seed_from_u64(1);
    for (players, loser) in (2..=20).zip([1, 1, 1, 4, 3, 2, 1].into_iter().chain([9; 12])) {
        let (mut game, mut said) = (start.clone(), Vec::<Move>::new());
        while let Some(played) =
            game.choose(Level::Hard, players, rng, &mut Budget::default()).unwrap()
        {
            game.play(&played).unwrap();
            said.push(played);
        }
        assert_eq!((said.len() - 1) % players + 1, loser, "{players} players");
    }
}

#[test]
fn a_game_is_called_solved_only_if_it_is() {
    let solved = |board, players| game(&board, "misere").is_solved(players, &mut Budget::default());
    assert!(solved(json!({"variant": "nim", "heaps": vec![1_u64 << 52; 1000]}), 3));
    assert!(solved(json!({"variant": "nim", "heaps": vec![11; 11]}), 20));
    assert!(!solved(json!({"variant": "nim", "heaps": vec![11; 60]}), 20));
    assert!(!solved(json!({"variant": "subtraction", "heaps": [5000, 5000], "takes": [1, 2]}), 3));
    let kayles = |pins| json!({"variant": "sum", "parts": [{"variant": "kayles", "heaps": [pins]}, {"variant": "nim", "heaps": [3]}]});
    assert!(solved(kayles(12), 2));
    assert!(!solved(kayles(5000), 2));
}
