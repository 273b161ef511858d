//! The host's commands, and the server's key.

use serde_json::json;

use super::rig::*;

#[test]
fn the_host_lists_players_in_pages() {
    let mut rig = Rig::new();
    let Duel { bob, game, .. } = rig.duel(&[3], json!({}));
    rig.leave(bob);
    for _ in 0..99 {
        rig.player("pupil");
    }
    let host = rig.connect();
    let list = json!({"kind": "players"});
    rig.refused(host, with(admin(list.clone()), json!({"key": "guess"})), "bad_key");
    let page = rig.ask(host, admin(list), json!({"type": "players"}));
    let bob = json!({"name": "bob", "kind": "human", "addresses": [], "games": [game]});
    assert_eq!(
        (&page["players"][0]["addresses"], &page["players"][1]),
        (&json!(["127.0.0.1"]), &bob)
    );
    let rest = admin(json!({"kind": "players", "from": page["next"]}));
    rig.ask(host, rest, json!({"players": [{"name": "pupil-99"}], "next": null}));
}

#[test]
fn a_removed_player_loses_their_games_and_their_token() {
    let mut rig = Rig::new();
    let Duel { ann, bob, .. } = rig.duel(&[3], json!({}));
    let host = rig.connect();
    rig.refused(host, remove_player("eve"), "no_such_player");
    rig.ask(host, remove_player("Bob"), json!({"type": "done"}));
    rig.hears(bob, json!({"code": "removed"}));
    assert!(rig.closed.contains(&bob));
    assert_eq!(
        rig.drain(ann).pop().unwrap()["result"],
        json!({"winners": [0], "reason": "resigned"})
    );
    rig.crash(0);
    let connection = rig.connect();
    rig.refused(connection, rig.hello_as(bob), "bad_token");
}

#[test]
fn the_host_aborts_a_game() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = rig.duel(&[3], json!({}));
    let host = rig.connect();
    let abort = admin(json!({"kind": "abort", "game": game}));
    rig.ask(host, abort.clone(), json!({"type": "done"}));
    rig.hears(ann, json!({"result": {"winners": [], "reason": "aborted"}}));
    rig.refused(host, abort, "game_over");
}

#[test]
fn a_server_key_is_needed_even_with_a_token_and_cannot_be_guessed_at_for_long() {
    let mut rig = Rig::with(|config| {
        config.key = Some("sesame".into());
        config.limits.guesses_per_address = 2;
    });
    let (ann, _) = rig.hello(json!({"key": "sesame"}));
    let connection = rig.connect();
    let hello = json!({"type": "hello", "version": 1});
    rig.refused(connection, with(hello.clone(), json!({"token": rig.token(ann)})), "bad_key");
    rig.refused(connection, with(hello.clone(), json!({"key": "barley"})), "bad_key");
    rig.refused(connection, with(hello, json!({"key": "sesame"})), "limit_reached");
    rig.wait(MINUTE);
    rig.hello(json!({"key": "sesame"}));
}

#[test]
fn what_a_removed_player_made_and_had_not_started_leaves_the_lobby() {
    for has_entered in [false, true] {
        let mut rig = Rig::new();
        let [ann, eve] = ["ann", "eve"].map(|name| rig.player(name));
        let code = rig.organise(eve);
        rig.ask(ann, about("join", &code), json!({"status": "waiting"}));
        if has_entered {
            rig.send(eve, about("join", &code));
        }
        rig.send(eve, with(create(&[3], &["open", "open"]), json!({"public": true})));
        rig.send(eve, json!({"type": "seek"}));
        let entrants = if has_entered { 2 } else { 1 };
        let full =
            json!({"seek_count": 1, "open_count": 1, "tournaments": [{"entrants": entrants}]});
        rig.drain(ann);
        rig.ask(ann, json!({"type": "lobby", "follow": false}), full);

        let host = rig.connect();
        rig.ask(host, remove_player("eve"), json!({"type": "done"}));
        rig.hears(ann, json!({"tournament": code, "aborted": true}));
        let empty = json!({"player_count": 1, "seek_count": 0, "open": [], "tournaments": null});
        rig.ask(ann, json!({"type": "lobby"}), empty);
    }
}

#[test]
fn a_tournament_that_has_started_goes_on_without_its_removed_maker() {
    let mut rig = Rig::new();
    let [ann, bob, eve] = ["ann", "bob", "eve"].map(|name| rig.player(name));
    let code = rig.organise(eve);
    rig.send(ann, about("join", &code));
    rig.send(bob, about("join", &code));
    rig.send(eve, start(&code));

    let host = rig.connect();
    rig.ask(host, remove_player("eve"), json!({"type": "done"}));
    rig.drain(ann);
    rig.ask(ann, about("watch", &code), json!({"status": "playing"}));
}

#[test]
fn a_removed_player_is_told_so_on_each_return() {
    let mut rig = Rig::new();
    let eve = rig.player("eve");
    let host = rig.connect();
    rig.send(host, remove_player("eve"));

    for _ in 0..2 {
        let back = rig.connect();
        let hello = rig.hello_as(eve);
        rig.ask(back, hello, json!({"code": "bad_token", "removed": true}));
        rig.crash(0);
    }
}

#[test]
fn a_pass_stands_for_one_key_and_spaces_around_either_do_not_count() {
    let keyed = |key: &str| Rig::with(|config| config.key = Some(key.into()));
    let mut rig = keyed("sesame");
    let pass = rig.hello(json!({"key": " sesame\n"})).1["pass"].take();
    rig.crash(0);
    assert_eq!(rig.hello(json!({"key": pass})).1["pass"], pass);

    let mut other = keyed("barley");
    let guest = other.connect();
    other.refused(guest, json!({"type": "hello", "version": 1, "key": pass}), "bad_key");
    assert!(Rig::new().hello(json!({})).1["pass"].is_null());
}

#[test]
fn an_errand_is_not_counted_as_a_player() {
    let mut rig = Rig::new();
    let (wall, _) = rig.hello(json!({"name": "wall", "errand": true}));
    rig.player("ann");
    rig.ask(
        wall,
        json!({"type": "lobby"}),
        json!({"player_count": 1, "players": [{"name": "ann"}]}),
    );
}
