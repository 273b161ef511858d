//! Calls, and the pages that they join.

use serde_json::{Value, json};

use super::rig::*;
use crate::{Call, Error, GameChoice, Pending, calls};

/// Makes a call, checks each request that it sends, and gives each its answer.
fn run<T>(call: Call<T>, exchanges: &[[Value; 2]]) -> Result<T, Error> {
    let mut rig = Rig::new(&[]);
    let mut pending = Pending::default();
    pending.start(call, &mut rig.session);

    let mut result = None;
    for [request, answer] in exchanges {
        assert!(pending.is_waiting());
        assert_eq!(rig.flush(), request);
        let update = rig.answer(answer.clone());
        result = pending.receive(&update, &mut rig.session);
    }
    result.unwrap()
}

fn past_move(ply: u64) -> Value {
    json!({
        "ply": ply, "seat": 0, "move": {"heap": 0, "take": 1, "at": 0}, "position": position(),
        "spent_ms": 0, "mark": "kept",
    })
}

#[test]
fn a_refusal_and_an_answer_of_the_wrong_kind_are_errors() {
    let answered = |answer| run(calls::presets(), &[[json!({"type": "presets"}), answer]]);
    assert!(matches!(answered(refusal("disabled")), Err(Error::Refused(_))));
    assert!(matches!(answered(json!({"type": "pong"})), Err(Error::Unexpected)));
}

#[test]
fn a_pending_call_takes_only_the_answer_to_its_latest_request() {
    let mut rig = Rig::new(&[]);
    let mut pending = Pending::default();
    pending.start(calls::watch("A"), &mut rig.session);
    let to_earlier = rig.answer(state("A", json!({})));
    pending.start(calls::watch("B"), &mut rig.session);
    let unasked = rig.receive(state("B", json!({})));
    let to_latest = rig.answer(state("B", json!({})));

    assert!(pending.receive(&to_earlier, &mut rig.session).is_none());
    assert!(pending.receive(&unasked, &mut rig.session).is_none());
    assert_eq!(pending.receive(&to_latest, &mut rig.session).unwrap().unwrap().game, "B");
}

#[test]
fn a_review_has_all_its_pages_and_its_state() {
    let page = |ply, next: Option<u64>| {
        let moves = [past_move(ply)];
        json!({"type": "review", "game": "A", "moves": moves, "next": next, "accuracy": []})
    };
    let exchanges = [
        [json!({"type": "review", "game": "a"}), page(1, Some(1))],
        [json!({"type": "review", "game": "A", "from": 1}), page(2, Some(2))],
        [json!({"type": "review", "game": "A", "from": 2}), page(3, None)],
        [json!({"type": "watch", "game": "A"}), state("A", json!({}))],
    ];

    let game = run(calls::review("a"), &exchanges).unwrap();
    assert_eq!(Vec::from_iter(game.review.moves.iter().map(|marked| marked.past.ply)), [1, 2, 3]);
    assert_eq!(game.review.next, None);
    assert_eq!(game.state.game, "A");
}

#[test]
fn the_record_of_a_live_game_stops_at_its_state() {
    let page =
        |moves: &[Value], next| json!({"type": "moves", "game": "A", "moves": moves, "next": next});
    let exchanges = [
        [json!({"type": "watch", "game": "A"}), state("A", json!({"ply": 2}))],
        [json!({"type": "moves", "game": "A", "from": 0}), page(&[past_move(1)], 1)],
        [json!({"type": "moves", "game": "A", "from": 1}), page(&[past_move(2), past_move(3)], 3)],
    ];

    let record = run(calls::record("A"), &exchanges).unwrap();
    assert_eq!(Vec::from_iter(record.moves.iter().map(|past| past.ply)), [1, 2]);
}

#[test]
fn a_history_asks_for_no_more_games_than_are_wanted() {
    let game = json!({
        "game": "A", "title": "Nim", "variant": "nim", "ending": "normal", "seats": [], "seat": 0,
        "ply": 1, "result": {"winners": [0], "reason": "no_moves"}, "ended_at_ms": 0,
    });
    let page = |count, next| {
        let games = vec![&game; count];
        json!({"type": "history", "name": "bob", "games": games, "next": next})
    };
    let exchanges = [
        [json!({"type": "history", "name": "bob", "limit": 100}), page(100, "B")],
        [json!({"type": "history", "name": "bob", "before": "B", "limit": 5}), page(5, "C")],
    ];

    let history = run(calls::history(Some("bob"), 105), &exchanges).unwrap();
    assert_eq!(history.games.len(), 105);
    assert_eq!(history.next.as_deref(), Some("C"));
}

#[test]
fn the_host_gets_every_page_of_players() {
    let request =
        |from| json!({"type": "admin", "key": "k", "command": {"kind": "players", "from": from}});
    let page = |name, next: Option<u64>| {
        let player = json!({"name": name, "kind": "human", "addresses": [], "games": []});
        json!({"type": "players", "players": [player], "next": next})
    };
    let exchanges = [[request(0), page("ann", Some(7))], [request(7), page("bob", None)]];

    let all = run(calls::players("k"), &exchanges).unwrap();
    assert_eq!(Vec::from_iter(all.players.iter().map(|player| &player.name)), ["ann", "bob"]);
}

#[test]
fn on_a_server_that_cannot_build_a_position_it_comes_from_the_presets() {
    let choice = GameChoice { heaps: Some("9".parse().unwrap()), ..GameChoice::default() };
    let preset = json!({
        "name": "kayles", "title": "", "rules": "", "position": position(), "max_players": 2,
    });
    let changed = json!({"variant": "kayles", "ending": "normal", "heaps": [9]});
    let exchanges = [
        [json!(choice.request()), refusal("unknown_type")],
        [json!({"type": "presets"}), json!({"type": "presets", "presets": [preset]})],
        [
            json!({"type": "legal", "position": changed}),
            json!({"type": "legal", "legal": [], "rules": "R"}),
        ],
    ];

    let built = run(calls::build(&choice), &exchanges).unwrap();
    assert_eq!(json!(built), json!({"position": changed, "rules": "R", "dealt": false}));
}
