//! Making, playing and watching a game, and what is refused.

use serde_json::{Value, json};

use super::rig::*;

#[test]
fn a_game_against_the_ai_from_start_to_end() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let game = rig.make(ann, create(&[1, 2], &["me", "hard"]));
    rig.ask(
        ann,
        take(&game, 0, 1, 1),
        json!({"ply": 1, "seat": 0, "turn": 1, "position": nim(&[1, 1])}),
    );
    let reply = rig.hears(ann, json!({"type": "moved", "ply": 2, "seat": 1, "turn": 0}));
    let left = 1 - reply["move"]["heap"].as_u64().unwrap();
    rig.ask(ann, take(&game, 2, left, 1), json!({"ply": 3, "turn": null}));
    rig.hears(
        ann,
        json!({"type": "ended", "ply": 3, "result": {"winners": [0], "reason": "no_moves"}}),
    );
}

#[test]
fn in_misere_the_last_mover_loses() {
    let mut rig = Rig::new();
    let misere = json!({"position": {"variant": "nim", "ending": "misere", "heaps": [2]}});
    let Duel { ann, bob, game } = rig.duel(&[], misere);
    rig.play(&[ann, bob], take(&game, 0, 0, 2));
    rig.hears(bob, json!({"result": {"winners": [1], "reason": "no_moves"}}));
}

#[test]
fn refusals_of_a_move_come_in_their_order() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    let game = rig.make(ann, create(&[3], &["me", "open"]));
    let nonsense = |game: &Value, ply| with(take(game, ply, 0, 1), json!({"move": "x"}));
    rig.refused(ann, nonsense(&json!("nope"), 9), "no_such_game");
    rig.refused(bob, nonsense(&game, 9), "not_seated");
    rig.refused(ann, nonsense(&game, 9), "not_started");
    rig.make(bob, about("join", &game));
    rig.drain(ann);
    rig.refused(bob, nonsense(&game, 9), "stale_ply");
    rig.refused(bob, nonsense(&game, 0), "not_your_turn");
    rig.refused(ann, nonsense(&game, 0), "illegal_move");
    rig.refused(ann, take(&game, 0, 0, 4), "illegal_move");
    let misspelt = json!({"move": {"heap": 0, "take": 1, "tkae": 2}});
    rig.refused(ann, with(take(&game, 0, 0, 1), misspelt), "illegal_move");
    rig.hears_nothing(bob);
    rig.ask(
        ann,
        about("resign", &game),
        json!({"ply": 0, "result": {"winners": [1], "reason": "resigned"}}),
    );
    rig.refused(ann, nonsense(&game, 9), "game_over");
    rig.refused(ann, about("resign", &game), "game_over");
}

#[test]
fn a_retry_never_plays_twice_even_after_the_end() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    rig.play(&[ann, bob], take(&game, 0, 0, 1));
    rig.ask(ann, take(&game, 0, 0, 1), json!({"type": "state", "ply": 1}));
    rig.refused(ann, take(&game, 0, 0, 2), "stale_ply");
    rig.refused(bob, take(&game, 0, 0, 1), "stale_ply");
    rig.play(&[bob, ann], take(&game, 1, 0, 2));
    rig.hears(ann, json!({"type": "ended"}));
    rig.ask(ann, take(&game, 0, 0, 1), json!({"type": "state", "status": "over", "ply": 2}));
}

#[test]
fn whatever_is_wrong_inside_a_position_is_bad_position() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    for position in [
        nim(&[]),
        nim(&[0, 0]),
        nim(&[1 << 53]),
        nim(&[1; 1001]),
        with(nim(&[3]), json!({"heaps": [-1]})),
        with(nim(&[3]), json!({"heaps": [1.5]})),
        with(nim(&[3]), json!({"ending": "miserable"})),
        with(nim(&[3]), json!({"variant": "chess"})),
        with(nim(&[3]), json!({"takes": [1, 2]})),
        json!({"variant": "nim", "heaps": [3]}),
        json!("nim"),
    ] {
        let position = json!({"position": position});
        rig.refused(ann, with(create(&[], &["me", "open"]), position.clone()), "bad_position");
        rig.refused(ann, with(json!({"type": "seek"}), position), "bad_position");
    }
    for seats in [&["me"][..], &["me", "me"], &["me", "clever"], &["open"; 21]] {
        rig.refused(ann, create(&[3], seats), "bad_message");
    }
}

#[test]
fn a_spectator_hears_the_game_until_they_stop_watching() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    let cat = rig.player("cat");
    rig.refused(cat, about("join", &game), "game_full");
    let lower = json!(game.as_str().unwrap().to_lowercase());
    rig.ask(cat, about("watch", &lower), json!({"type": "state", "game": game, "you": null}));
    rig.play(&[ann, bob, cat], take(&game, 0, 0, 1));
    rig.ask(cat, about("unwatch", &game), json!({"type": "done"}));
    rig.play(&[bob, ann], take(&game, 1, 0, 2));
    rig.hears_nothing(cat);
    rig.ask(cat, about("watch", &game), json!({"status": "over", "result": {"winners": [1]}}));
    rig.refused(cat, about("join", &game), "game_full");
}

#[test]
fn a_watcher_who_sits_down_hears_each_message_once() {
    let mut rig = Rig::new();
    let host = rig.player("host");
    let ann = rig.player("ann");
    let game = rig.make(host, create(&[2, 2], &["open", "hard"]));
    rig.make(ann, about("watch", &game));
    rig.ask(ann, about("join", &game), json!({"you": 0, "status": "playing"}));
    rig.hears(host, json!({"you": null, "status": "playing"}));
    rig.play(&[ann, host], take(&game, 0, 0, 1));
    assert_eq!(rig.drain(ann).len(), 1);
}

#[test]
fn a_create_with_the_same_nonce_finds_the_same_game() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let request = |nonce| with(create(&[3], &["me", "open"]), json!({"nonce": nonce}));
    let game = rig.make(ann, request(5));
    assert_eq!(rig.make(ann, request(5)), game);
    assert_ne!(rig.make(ann, request(6)), game);
}

#[test]
fn resigning_before_the_start_calls_the_game_off() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let game = rig.make(ann, create(&[3], &["me", "open"]));
    rig.ask(ann, about("resign", &game), json!({"result": {"winners": [], "reason": "aborted"}}));
}

#[test]
fn a_game_that_reaches_the_length_limit_is_aborted() {
    let mut rig = Rig::with(|config| config.limits.plies = 2);
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    rig.play(&[ann, bob], take(&game, 0, 0, 1));
    assert!(rig.play(&[bob, ann], take(&game, 1, 0, 1))["turn"].is_null());
    rig.hears(ann, json!({"ply": 2, "result": {"winners": [], "reason": "aborted"}}));
}

#[test]
fn games_seeks_and_watches_are_limited() {
    let mut rig = Rig::with(|config| config.limits.games_per_player = 2);
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    let cat = rig.player("cat");
    let games = [ann, ann, bob].map(|maker| rig.make(maker, create(&[3], &["me", "open"])));
    rig.refused(ann, create(&[3], &["me", "open"]), "limit_reached");
    rig.refused(ann, json!({"type": "seek"}), "limit_reached");
    rig.refused(ann, about("join", &games[2]), "limit_reached");
    rig.make(cat, about("watch", &games[0]));
    rig.make(cat, about("watch", &games[1]));
    rig.refused(cat, about("watch", &games[2]), "limit_reached");
}

#[test]
fn guessing_codes_stops_paying_but_own_games_go_on() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    let invite = rig.make(bob, create(&[3], &["me", "open"]));
    for _ in 0..30 {
        rig.refused(ann, about("join", &json!("AAAAAA")), "no_such_game");
    }
    rig.refused(ann, about("join", &invite), "limit_reached");
    rig.play(&[ann, bob], take(&game, 0, 0, 1));
    rig.wait(MINUTE);
    rig.make(ann, about("join", &invite));
}

#[test]
fn an_analysis_past_the_budget_says_so() {
    let mut rig = Rig::with(|config| config.limits.search_steps = 8);
    let ann = rig.player("ann");
    let analyse = |heaps| json!({"type": "analyse", "position": nim(heaps)});
    let verdict =
        json!({"mover_wins": true, "grundy": 3, "winning_moves": [{"heap": 1, "take": 1}]});
    rig.ask(ann, analyse(&[1, 2]), verdict);
    rig.refused(ann, analyse(&[1; 9]), "too_hard");
}
