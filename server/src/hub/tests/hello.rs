//! Signing in, and a player's several connections.

use serde_json::json;

use super::rig::*;
use crate::hub::Input;

#[test]
fn a_taken_name_or_its_look_alike_gets_a_suffix() {
    let mut rig = Rig::new();
    for (asked, given) in [
        ("ann", "ann"),
        ("ann", "ann-2"),
        ("ann-3", "ann-3"),
        ("АNN", "АNN-4"),
        ("ann-2", "ann-2-2"),
    ] {
        assert_eq!(rig.hello(json!({"name": asked})).1["name"], given);
    }
    assert_eq!(rig.hello(json!({})).1["name"], "guest");
}

#[test]
fn a_token_is_the_same_player_on_any_number_of_connections() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    let (twin, welcome) = rig.hello(json!({"token": rig.token(ann), "name": "other"}));
    assert_fits(&welcome, json!({"name": "ann", "games": [game]}));
    rig.hears(twin, json!({"type": "state", "you": 0}));
    rig.ask(
        twin,
        with(take(&game, 0, 0, 1), json!({"id": "m"})),
        json!({"type": "moved", "re": "m"}),
    );
    for connection in [ann, bob] {
        rig.hears(connection, json!({"type": "moved", "re": null}));
    }
    rig.leave(twin);
    rig.hears_nothing(bob);
}

#[test]
fn refusals_of_a_message_come_in_their_order() {
    let mut rig = Rig::new();
    let connection = rig.connect();
    let hello = json!({"type": "hello", "version": 1});
    rig.refused(connection, json!({"type": "dance", "id": -1}), "unknown_type");
    rig.refused(connection, json!([1]), "bad_message");
    rig.refused(connection, json!({"type": "join"}), "bad_message");
    rig.refused(connection, json!({"type": "ping", "id": 1.5}), "bad_message");
    rig.refused(connection, json!({"type": "analyse", "position": 7}), "hello_first");
    rig.refused(connection, with(hello.clone(), json!({"token": "x", "name": ""})), "bad_token");
    rig.refused(connection, with(hello.clone(), json!({"name": ""})), "bad_name");
    rig.ask(connection, with(hello.clone(), json!({"future": 1})), json!({"type": "welcome"}));
    rig.refused(connection, hello, "bad_message");
    rig.refused(connection, json!({"type": "hello", "version": 2}), "bad_message");
    assert!(rig.closed.is_empty());
}

#[test]
fn the_version_is_checked_first_and_ends_the_connection() {
    let mut rig = Rig::new();
    let connection = rig.connect();
    let hello = json!({"type": "hello", "version": 2, "name": 5, "id": 1});
    rig.ask(connection, hello, json!({"code": "unsupported_version", "supported": [1], "re": 1}));
    assert!(rig.closed.contains(&connection));
}

#[test]
fn requests_are_answered_in_order_even_behind_a_look_up() {
    let mut rig = Rig::new();
    let connection = rig.connect();
    let requests = [
        json!({"type": "hello", "version": 1}),
        json!({"type": "ping"}),
        json!({"type": "analyse", "position": nim(&[1, 2])}),
        json!({"type": "cancel"}),
    ];
    rig.send_together(connection, &requests);
    for kind in ["welcome", "pong", "analysis", "cancelled"] {
        rig.hears(connection, json!({"type": kind}));
    }
}

#[test]
fn a_connection_has_thirty_seconds_to_say_hello() {
    let mut rig = Rig::new();
    let mute = rig.connect();
    let _ann = rig.player("ann");
    rig.wait(29_999);
    rig.hears_nothing(mute);
    rig.wait(DAY);
    rig.hears(mute, json!({"code": "limit_reached"}));
    assert_eq!(rig.closed, [mute].into());
}

#[test]
fn every_connection_of_a_player_hears_that_they_got_up() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    let game = rig.make(ann, create(&[3], &["open", "open"]));
    rig.make(bob, about("join", &game));
    let phone = rig.again(bob);
    rig.hears(phone, json!({"you": 0}));
    rig.make(bob, about("resign", &game));
    rig.hears(phone, json!({"type": "state", "you": null}));
    rig.hears_nothing(bob);
}

#[test]
fn a_long_name_that_was_given_a_suffix_is_accepted_back() {
    let mut rig = Rig::new();
    let name = "x".repeat(32);
    rig.player(&name);
    let (_, welcome) = rig.hello(json!({"name": name}));
    let (_, again) = rig.hello(json!({"name": welcome["name"], "token": welcome["token"]}));
    assert_eq!(again["name"], format!("{name}-2"));
}

#[test]
fn however_large_a_players_games_are_their_welcome_fits_in_an_outbox() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    for _ in 0..200 {
        rig.send(ann, create(&[(1 << 53) - 1; 1000], &["me", "open"]));
    }
    assert_eq!(rig.drain(ann).last().unwrap()["code"], "limit_reached");
    let again = rig.again(ann);
    let bytes: usize = rig.drain(again).iter().map(|state| state.to_string().len()).sum();
    assert!((1 << 20..crate::Limits::default().outbox_bytes * 3 / 4).contains(&bytes), "{bytes}");
}

#[test]
fn only_players_on_the_servers_machine_hear_of_its_new_address() {
    let mut rig = Rig::new();
    let host = rig.player("host");
    let friend = rig.player_at(address(1));
    let stranger = rig.connect();

    for address in [Some("10.0.0.2:7357"), None] {
        for _ in 0..2 {
            rig.input(Input::LanAddress(address.map(String::from)));
        }
        rig.hears(host, json!({"type": "address", "address": address}));
        for connection in [host, friend, stranger] {
            rig.hears_nothing(connection);
        }
    }
}
