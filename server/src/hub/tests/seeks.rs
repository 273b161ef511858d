//! Which seeks meet, and the game that they lead to.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::rig::*;

fn seek(fields: Value) -> Value {
    with(json!({"type": "seek"}), fields)
}

/// The game that a person's seek and then a bot's make, if they match.
fn outcome(person: &Value, bot: &Value, bot_first: bool) -> Option<Value> {
    let mut rig = Rig::new();
    let mut seekers = [(rig.player("ann"), person), (rig.hello(json!({"bot": true})).0, bot)];
    seekers.rotate_left(usize::from(bot_first));
    for (connection, fields) in seekers {
        rig.ask(connection, seek(fields.clone()), json!({"type": "seeking"}));
    }
    rig.drain(seekers[0].0).pop()
}

#[test]
fn seeks_match_where_what_they_name_agrees() {
    let blitz = json!({"initial_ms": 9, "increment_ms": 1});
    let slow = json!({"initial_ms": 99, "increment_ms": 0});
    let dealt = |heaps| json!({"position": nim(heaps), "dealt": true});
    for (person, bot, matches) in [
        (json!({}), json!({}), true),
        (json!({"position": nim(&[4])}), json!({}), true),
        (json!({"position": nim(&[4])}), json!({"position": nim(&[4])}), true),
        (json!({"position": nim(&[4])}), json!({"position": nim(&[5])}), false),
        (json!({"position": nim(&[4])}), json!({"variants": ["future", "nim"]}), true),
        (dealt(&[4]), dealt(&[5]), true),
        (dealt(&[4]), json!({"position": nim(&[5])}), false),
        (json!({"clock": blitz}), json!({}), true),
        (json!({"clock": blitz}), json!({"clock": blitz}), true),
        (json!({"clock": blitz}), json!({"clock": slow}), false),
        (json!({"opponent": "human"}), json!({}), false),
        (json!({"opponent": "bot"}), json!({"opponent": "human"}), true),
        (json!({}), json!({"opponent": "bot"}), false),
    ] {
        for bot_first in [false, true] {
            assert_eq!(outcome(&person, &bot, bot_first).is_some(), matches, "{person} {bot}");
        }
    }
}

#[test]
fn the_game_has_what_either_seek_named() {
    let clock = json!({"initial_ms": 9, "increment_ms": 1});
    let state = outcome(&json!({"position": nim(&[4])}), &json!({"clock": clock}), false).unwrap();
    assert_eq!((&state["position"], &state["clock"]), (&nim(&[4]), &clock));
    let default = json!({"variant": "nim", "ending": "misere", "heaps": [3, 5, 7]});
    assert_eq!(outcome(&json!({}), &json!({}), false).unwrap()["position"], default);
}

#[test]
fn the_order_of_play_is_drawn_by_lot() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    let mut seats = BTreeSet::new();
    for _ in 0..20 {
        rig.send(ann, seek(json!({})));
        rig.send(bob, seek(json!({})));
        seats.insert(rig.drain(ann)[1]["you"].as_u64());
    }
    assert_eq!(seats, [Some(0), Some(1)].into());
}

#[test]
fn a_seek_ends_when_replaced_cancelled_or_closed_and_never_meets_its_own_player() {
    let mut rig = Rig::new();
    let [ann, bob, cat, dan] = ["ann", "bob", "cat", "dan"].map(|name| rig.player(name));
    let twin = rig.again(dan);
    let wanted = seek(json!({"position": nim(&[4]), "opponent": "human"}));
    rig.send(ann, wanted.clone());
    rig.send(ann, seek(json!({"opponent": "bot"})));
    rig.send(bob, wanted.clone());
    rig.send(bob, json!({"type": "cancel"}));
    rig.send(cat, wanted.clone());
    rig.leave(cat);
    rig.send(twin, wanted.clone());
    rig.ask(dan, wanted, json!({"type": "seeking"}));
    rig.hears_nothing(dan);
    assert!(rig.hub.tables().is_empty());
}

#[test]
fn two_deals_match_only_under_the_same_rules() {
    let dealt = |variant, rules| {
        let position = with(json!({"variant": variant, "ending": "normal"}), rules);
        json!({"position": position, "dealt": true})
    };
    let subtraction = |heap, takes| dealt("subtraction", json!({"heaps": [heap], "takes": takes}));
    let moore = |heap, k| dealt("moore", json!({"heaps": [heap, 2, 3], "k": k}));
    let count = |target, step| dealt("count", json!({"target": target, "step": step, "said": 0}));
    let fibonacci = |heap, limit| dealt("fibonacci", json!({"heaps": [heap], "limit": limit}));
    let sum = |heap, takes| {
        let part = json!({"variant": "subtraction", "heaps": [heap], "takes": takes});
        dealt("sum", json!({"parts": [part, {"variant": "nim", "heaps": [heap]}]}))
    };

    for (one, other, matches) in [
        (subtraction(9, [1, 2]), subtraction(8, [2, 1]), true),
        (subtraction(9, [1, 2]), subtraction(9, [1, 3]), false),
        (moore(9, 2), moore(8, 2), true),
        (moore(9, 2), moore(9, 3), false),
        (count(20, 3), count(30, 3), true),
        (count(20, 3), count(20, 4), false),
        (fibonacci(20, 19), fibonacci(30, 29), true),
        (fibonacci(20, 4), fibonacci(30, 4), true),
        (fibonacci(20, 4), fibonacci(20, 19), false),
        (sum(9, [1, 2]), sum(8, [1, 2]), true),
        (sum(9, [1, 2]), sum(9, [1, 3]), false),
    ] {
        assert_eq!(outcome(&one, &other, false).is_some(), matches, "{one} {other}");
    }
}

#[test]
fn a_seek_that_allows_it_takes_the_last_seat_of_a_public_game_that_fits() {
    let mut rig = Rig::new();
    let [ann, bob, away] = ["ann", "bob", "away"].map(|name| rig.player(name));
    let public = |heaps, seats| with(create(heaps, seats), json!({"public": true}));
    rig.make(away, public(&[9], &["me", "open"]));
    rig.leave(away);
    rig.make(ann, create(&[9], &["me", "open"]));
    rig.make(ann, public(&[9], &["me", "open", "open"]));
    rig.make(bob, public(&[9], &["me", "open"]));
    rig.make(ann, public(&[8], &["me", "open"]));
    let fitting = rig.make(ann, public(&[9], &["me", "open"]));

    let seek = json!({"type": "seek", "position": nim(&[9]), "open_tables": true});
    for unfit in [json!({"open_tables": false}), json!({"opponent": "bot"}), clock(1000, 0)] {
        rig.ask(bob, with(seek.clone(), unfit), json!({"type": "seeking"}));
    }
    rig.ask(bob, seek, json!({"game": fitting, "status": "playing", "you": 1}));
    assert_eq!(rig.hub.counts().seeks, 0);
}

#[test]
fn a_seek_for_a_person_does_not_sit_down_with_the_ai() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    rig.make(ann, with(create(&[9], &["open", "hard"]), json!({"public": true})));
    let seek = json!({"type": "seek", "opponent": "human", "open_tables": true});
    rig.ask(bob, seek, json!({"type": "seeking"}));
}
