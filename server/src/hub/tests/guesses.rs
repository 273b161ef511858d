//! No field that takes a code is a way to try more than a few.

use serde_json::{Value, json};

use super::rig::*;

const WRONG: &str = "222222";

/// Each request that answers a real code and a wrong one differently.
fn requests(code: &Value) -> Vec<Value> {
    let about_a_game = ["watch", "join", "resign", "rematch", "hint", "moves", "review"];
    let mut requests = Vec::from(about_a_game.map(|kind| about(kind, code)));
    requests.extend([
        take(code, 0, 0, 1),
        json!({"type": "chat", "game": code, "text": "hm"}),
        start(code),
        call_off(code),
        json!({"type": "history", "before": code}),
    ]);
    requests
}

#[test]
fn after_too_many_wrong_codes_a_real_one_is_answered_like_them() {
    let mut rig = Rig::with(|config| config.limits.guesses_per_player = 2);
    let ann = rig.player("ann");
    let real = rig.make(ann, create(&[3], &["me", "open"]));

    for (wrong, real) in requests(&json!(WRONG)).into_iter().zip(requests(&real)) {
        let eve = rig.player("eve");
        for _ in 0..2 {
            assert_ne!(rig.call(eve, wrong.clone())["code"], "limit_reached");
        }
        let refusal = rig.call(eve, wrong);
        assert_eq!(refusal["code"], "limit_reached");
        assert_eq!(rig.call(eve, real), refusal);
    }
}

#[test]
fn new_players_share_their_addresses_guesses_unless_the_host_lifts_that() {
    for (per_address, last_code) in [(512, "limit_reached"), (0, "no_such_game")] {
        let mut rig = Rig::with(|config| {
            config.limits.guesses_per_address = 2;
            config.limits.connections_per_address = per_address;
        });
        for code in ["no_such_game", "no_such_game", last_code] {
            let eve = rig.player("eve");
            rig.refused(eve, about("watch", &json!(WRONG)), code);
        }
    }
}

#[test]
fn a_classmates_guesses_shut_nobody_out_of_their_own_rooms() {
    let mut rig = Rig::with(|config| config.limits.guesses_per_address = 1);
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    rig.call(ann, about("resign", &game));
    let cup = rig.organise(ann);
    let eve = rig.player("eve");
    rig.refused(eve, about("watch", &json!(WRONG)), "no_such_game");

    let rematch = rig.call(ann, about("rematch", &game))["game"].take();
    assert_eq!(rig.call(bob, about("join", &rematch))["status"], "playing");
    assert_eq!(rig.call(ann, call_off(&cup))["aborted"], true);
    rig.refused(eve, json!({"type": "history", "before": game}), "limit_reached");
}
