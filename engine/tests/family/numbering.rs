//! A game's numbering serves every position that the game can reach.

use std::collections::{HashMap, HashSet};

use nimatron_engine::{Board, Ending, Game, MAX_NUMBER, Numbering, Position};
use serde_json::{Value, json};

use crate::game;

fn numbering(board: &Value) -> Numbering {
    Numbering::new(&game(board, "normal")).unwrap()
}

/// Plays every game from a start, and checks the numbers of each position on the way. Gives the
/// actions that were ever legal.
fn check_every_position(start: Game) -> HashSet<usize> {
    let numbering = Numbering::new(&start).unwrap();
    let width = numbering.observation(&start).len();

    let mut seen: HashMap<Vec<u64>, Vec<usize>> = HashMap::new();
    let mut waiting = vec![start];
    while let Some(game) = waiting.pop() {
        let actions = numbering.legal_actions(&game);
        let moves: Vec<_> = actions.iter().map(|&it| numbering.moves()[it].clone()).collect();
        assert_eq!(Some(&moves), game.legal_moves(1000).as_ref(), "{game:?}");
        assert!(numbering.covers(&game), "{game:?}");

        let observation = numbering.observation(&game);
        let stones = game.position().board.stones();
        assert_eq!(observation.len(), width, "{game:?}");
        assert!(observation.iter().sum::<u64>() >= stones, "a heap of {game:?} is cut off");
        assert!(observation.iter().all(|&it| it <= numbering.largest_observed()), "{game:?}");

        match seen.insert(observation, actions.clone()) {
            Some(earlier) => assert_eq!(earlier, actions, "{game:?} looks like another"),
            None => waiting.extend(moves.iter().map(|played| game.after(played).unwrap())),
        }
    }
    seen.into_values().flatten().collect()
}

#[test]
fn every_variant_is_numbered_to_its_end() {
    for variant in Board::VARIANTS {
        let positions = Position::all(variant, Ending::Normal, 7);
        assert!(!positions.is_empty(), "{variant}");
        for position in positions {
            check_every_position(Game::new(position).unwrap());
        }
    }
}

#[test]
fn games_whose_moves_appear_later_are_numbered_to_their_end() {
    let boards = [
        json!({"variant": "count", "target": 9, "step": 3, "said": 0, "opening": 2}),
        json!({"variant": "fibonacci", "heaps": [12], "limit": 1}),
        json!({"variant": "fibonacci", "heaps": [5], "limit": 900}),
        json!({"variant": "kayles", "heaps": [9, 0, 2]}),
        json!({"variant": "octal", "code": "0.4", "heaps": [11]}),
        json!({"variant": "octal", "code": "0.137", "heaps": [9, 1, 10]}),
        json!({"variant": "octal", "code": "0.156", "heaps": [2, 12, 5]}),
        json!({"variant": "octal", "code": "0.3001", "heaps": [7, 2]}),
        json!({"variant": "sum", "parts": [
            {"variant": "kayles", "heaps": [5]},
            {"variant": "fibonacci", "heaps": [4], "limit": 1},
            {"variant": "greedy", "heaps": [1, 2]},
        ]}),
    ];
    for board in boards {
        check_every_position(game(&board, "misere"));
    }
}

/// A program that has learnt a game relies on these staying as they are.
#[test]
fn actions_are_in_the_order_of_their_moves() {
    let moves = |board| json!(numbering(&board).moves());
    assert_eq!(
        moves(json!({"variant": "greedy", "heaps": [1, 2]})),
        json!([{"heap": 0, "take": 1}, {"heap": 1, "take": 1}, {"heap": 1, "take": 2}])
    );
    assert_eq!(
        moves(json!({"variant": "count", "target": 5, "step": 1, "said": 3})),
        json!([{"say": 4}, {"say": 5}])
    );
    assert_eq!(
        moves(json!({"variant": "octal", "code": "0.07", "heaps": [5]})),
        json!([
            {"heap": 0, "take": 2, "at": 0},
            {"heap": 0, "take": 2, "at": 1},
            {"heap": 0, "take": 2, "at": 2},
            {"heap": 0, "take": 2, "at": 3},
            {"heap": 1, "take": 2, "at": 0},
        ])
    );
}

#[test]
fn a_game_with_too_many_actions_is_refused() {
    let most = Numbering::MAX_ACTIONS;
    assert_eq!(numbering(&json!({"variant": "nim", "heaps": [most]})).moves().len(), most);

    let boards = [
        json!({"variant": "nim", "heaps": [most, 1]}),
        json!({"variant": "kayles", "heaps": [447]}),
        json!({"variant": "moore", "heaps": vec![MAX_NUMBER; 100], "k": 50}),
        json!({"variant": "count", "target": MAX_NUMBER, "step": 1, "said": 0}),
    ];
    for board in boards {
        let refusal = Numbering::new(&game(&board, "normal")).unwrap_err().to_string();
        assert!(refusal.ends_with("it needs more than 100000 actions."), "{refusal}");
    }
    assert_eq!(numbering(&json!({"variant": "kayles", "heaps": [446]})).moves().len(), 99_681);
}

#[test]
fn a_game_that_could_outgrow_a_position_is_refused() {
    for heaps in [vec![3; 501], vec![MAX_NUMBER; 1000]] {
        let board = json!({"variant": "kayles", "heaps": heaps});
        let refusal = Numbering::new(&game(&board, "normal")).unwrap_err().to_string();
        assert!(refusal.ends_with("rows, and 1000 is the most."), "{refusal}");
    }
}

#[test]
fn in_kayles_every_action_can_be_played() {
    for heaps in [vec![9], vec![2, 0, 6], vec![5, 1, 3]] {
        let start = game(&json!({"variant": "kayles", "heaps": heaps}), "normal");
        let actions = Numbering::new(&start).unwrap().moves().len();
        assert_eq!(check_every_position(start).len(), actions, "{heaps:?}");
    }
}

#[test]
fn huge_heaps_with_few_moves_are_numbered() {
    let parts = json!([
        {"variant": "subtraction", "heaps": [MAX_NUMBER], "takes": [1, 4]},
        {"variant": "octal", "code": "0.1", "heaps": [MAX_NUMBER]},
    ]);
    let board = json!({"variant": "sum", "parts": parts});
    let numbering = numbering(&board);
    assert_eq!(numbering.moves().len(), 2);
    assert_eq!(numbering.observation(&game(&board, "normal")), [MAX_NUMBER, MAX_NUMBER]);
}

#[test]
fn a_larger_game_or_one_with_other_rules_is_not_covered() {
    let numbering = numbering(&json!({"variant": "subtraction", "heaps": [3, 5], "takes": [1, 2]}));
    let covers = |heaps: &[u64], takes: &[u64]| {
        let board = json!({"variant": "subtraction", "heaps": heaps, "takes": takes});
        numbering.covers(&game(&board, "normal"))
    };
    assert!(covers(&[5, 5], &[1, 2]));
    assert!(!covers(&[3, 6], &[1, 2]));
    assert!(!covers(&[3, 5, 0], &[1, 2]));
    assert!(!covers(&[3, 5], &[1]));

    let board = json!({"variant": "subtraction", "heaps": [3, 5], "takes": [1, 2]});
    assert!(!numbering.covers(&game(&board, "misere")));
    assert!(!numbering.covers(&game(&json!({"variant": "nim", "heaps": [1, 2]}), "normal")));
}
