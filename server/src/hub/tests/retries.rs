//! What each request does when it is sent again, as after a dropped connection.

use serde_json::{Value, json};

use super::rig::*;
use crate::hub::Input;
use crate::model::ConnectionId;

/// Sends a request once more on a new connection of the same player, and returns the answer.
#[track_caller]
fn retry(rig: &mut Rig, player: ConnectionId, request: &Value, expected: Value) -> Value {
    let connection = rig.again(player);
    rig.drain(connection);
    let answer = rig.ask(connection, request.clone(), expected);
    rig.leave(connection);
    answer
}

#[test]
fn a_create_finds_its_game_after_the_end_and_after_a_crash() {
    for opponent in ["easy", "hard", "open"] {
        let mut rig = Rig::new();
        let ann = rig.player("ann");
        let request = with(create(&[3], &["me", opponent]), json!({"nonce": u64::MAX}));
        let game = rig.make(ann, request.clone());
        rig.ask(ann, about("resign", &game), json!({"type": "ended"}));

        let found = json!({"type": "state", "game": game, "status": "over", "you": 0});
        retry(&mut rig, ann, &request, found.clone());
        rig.crash(DAY);
        retry(&mut rig, ann, &request, found);
        assert_eq!(rig.hub.counts().games, 0);

        let bob = rig.player("bob");
        assert_ne!(rig.make(bob, request), game, "a nonce is its player's own");
    }
}

/// The first copy makes a game that ends at once, while the store still looks for the second's key.
#[test]
fn two_copies_of_a_create_make_one_game_however_soon_it_ends() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let twin = rig.again(ann);
    let instant = json!({"nonce": 1, "clock": {"initial_ms": 1}});
    let request = with(create(&[3], &["me", "easy"]), instant);

    rig.arrive(ann, &request);
    let first_look_up = rig.hub.take_output().records;
    rig.arrive(twin, &request);
    for result in rig.store.commit(first_look_up).unwrap() {
        rig.hub.handle(Input::JobDone(result), rig.now);
    }
    while rig.hub.work(rig.now) {}
    rig.hub.handle(Input::Announced(rig.hub.output().timed_turns.clone()), rig.now);
    rig.wait(1);

    let game = rig.hears(ann, json!({"type": "state"}))["game"].take();
    let heard = rig.drain(twin);
    assert_eq!(heard.last().unwrap()["status"], "over");
    assert!(heard.iter().all(|message| message["game"] == game), "{heard:?}");
}

#[test]
fn a_nonce_is_forgotten_with_its_game() {
    let mut rig = Rig::with(|config| config.keep_games = Some(std::time::Duration::ZERO));
    let ann = rig.player("ann");
    let request = with(create(&[3], &["me", "open"]), json!({"nonce": 5}));
    let game = rig.make(ann, request.clone());
    rig.ask(ann, about("resign", &game), json!({"type": "ended"}));
    rig.wait(DAY);
    assert_ne!(rig.make(ann, request), game);
}

#[test]
fn an_organise_finds_its_tournament_after_the_end_and_after_a_crash() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    rig.make(ann, with(create(&[3], &["me", "open"]), json!({"nonce": 5})));
    let request = json!({"type": "organise", "nonce": 5});
    let code = rig.ask(ann, request.clone(), json!({"type": "tournament"}))["tournament"].take();
    rig.send(ann, call_off(&code));

    let found = json!({"tournament": code, "aborted": true});
    retry(&mut rig, ann, &request, found.clone());
    rig.crash(0);
    retry(&mut rig, ann, &request, found);
}

fn rematch(game: &Value, nonce: u64) -> Value {
    with(about("rematch", game), json!({"nonce": nonce}))
}

#[test]
fn a_rematch_finds_the_game_that_it_offered_or_accepted() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    rig.send(bob, about("resign", &game));
    rig.drain(ann);
    let request = rematch(&game, 1);
    let next = rig.make(ann, request.clone());
    retry(&mut rig, ann, &request, json!({"game": next, "status": "waiting"}));
    rig.send(bob, request.clone());
    rig.send(bob, about("resign", &next));

    rig.crash(0);
    for player in [ann, bob] {
        retry(&mut rig, player, &request, json!({"game": next, "status": "over"}));
    }
    assert_eq!(rig.hub.counts().games, 0);
}

#[test]
fn a_declined_rematch_is_offered_again_only_by_a_new_request() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    rig.send(bob, about("resign", &game));
    rig.drain(ann);
    let declined = rig.make(ann, rematch(&game, 1));
    rig.send(bob, about("resign", &declined));
    rig.drain(bob);

    retry(&mut rig, ann, &rematch(&game, 1), json!({"game": declined, "status": "over"}));
    rig.hears_nothing(bob);
    retry(&mut rig, ann, &rematch(&game, 2), json!({"status": "waiting"}));
    rig.hears(bob, json!({"type": "rematch_offer"}));
}

#[test]
fn a_maker_who_withdraws_twice_does_not_call_the_tournament_off() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let code = rig.organise(ann);
    let withdrawn = json!({"status": "waiting", "standings": []});
    rig.ask(ann, about("join", &code), json!({"standings": [{"name": "ann"}]}));
    rig.ask(ann, about("resign", &code), withdrawn.clone());

    retry(&mut rig, ann, &about("resign", &code), withdrawn.clone());
    rig.crash(0);
    retry(&mut rig, ann, &about("resign", &code), withdrawn);

    for _ in 0..2 {
        retry(&mut rig, ann, &call_off(&code), json!({"status": "over", "aborted": true}));
    }
}

#[test]
fn only_its_maker_calls_a_tournament_off() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    let code = rig.organise(ann);
    for player in [ann, bob] {
        rig.ask(player, about("join", &code), json!({"type": "tournament"}));
    }
    rig.refused(bob, call_off(&code), "not_allowed");
    rig.send(ann, start(&code));
    let game = rig.hears(bob, json!({"status": "playing"}))["game"].take();
    rig.refused(bob, call_off(&game), "no_such_game");

    rig.drain(ann);
    retry(&mut rig, ann, &call_off(&code), json!({"status": "over", "aborted": true}));
    assert_eq!(rig.call(bob, about("watch", &game))["cause"]["kind"], "tournament");
}

#[test]
fn a_line_of_chat_is_heard_once() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    let line = |nonce| json!({"type": "chat", "game": game, "text": "hi", "nonce": nonce});
    let said = json!({"type": "said", "text": "hi"});
    rig.ask(ann, line(1), said.clone());
    rig.hears(bob, said.clone());

    rig.wait(2 * MINUTE);
    retry(&mut rig, ann, &line(1), said.clone());
    rig.hears_nothing(bob);

    rig.ask(ann, line(2), said.clone());
    rig.hears(bob, said);
}

#[test]
fn a_second_join_resign_hint_or_removal_changes_nothing() {
    let mut rig = Rig::new();
    let [ann, bob, cat] = ["ann", "bob", "cat"].map(|name| rig.player(name));
    let game = rig.make(ann, create(&[9], &["me", "open", "open"]));
    let join = about("join", &game);
    let resign = about("resign", &game);

    rig.make(bob, join.clone());
    retry(&mut rig, bob, &join, json!({"you": 1, "seats": [{}, {}, {"kind": "open"}]}));
    rig.make(bob, resign.clone());
    retry(&mut rig, bob, &resign, json!({"code": "not_seated"}));

    rig.send(bob, join.clone());
    rig.send(cat, join.clone());
    rig.send(ann, about("hint", &game));
    retry(&mut rig, ann, &about("hint", &game), json!({"type": "hint"}));
    rig.send(cat, resign.clone());
    retry(&mut rig, cat, &resign, json!({"code": "game_over"}));

    let host = rig.connect();
    for _ in 0..2 {
        rig.ask(host, remove_player("cat"), json!({"type": "done"}));
    }
    let seats = json!([{"hints": 1}, {"out": null}, {"out": "resigned"}]);
    retry(&mut rig, ann, &join, json!({"status": "playing", "seats": seats}));
}
