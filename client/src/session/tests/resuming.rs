//! What is sent on a new connection.

use serde_json::{Value, from_value, json};

use super::rig::*;

/// Gives the session the states that follow a new `welcome`, and returns what it then renews.
fn reconnect(rig: &mut Rig, states: &[Value]) -> Value {
    for state in states {
        rig.receive(state.clone());
    }
    let codes: Vec<&str> = states.iter().map(|state| state["game"].as_str().unwrap()).collect();
    json!(rig.session.resume(&welcome(&codes)))
}

#[test]
fn all_that_the_server_forgets_is_renewed() {
    let mut rig = Rig::new(&["ENDED", "GOES_ON"]);
    rig.receive(state("THEIRS", json!({"you": null})));
    rig.receive(tournament("playing", 0));
    rig.seek(json!({"type": "seek"}));
    rig.send(json!({"type": "lobby"}));
    rig.answer(json!({
        "type": "lobby", "player_count": 1, "seek_count": 0, "open_count": 0, "playing_count": 0,
        "players": [], "open": [], "playing": [],
    }));

    let expected = json!([
        {"type": "watch", "game": "THEIRS"},
        {"type": "watch", "game": "ENDED"},
        {"type": "watch", "game": "CUP"},
        {"type": "seek"},
        {"type": "lobby"},
    ]);
    assert_eq!(reconnect(&mut rig, &[state_from("GOES_ON", "seek")]), expected);
}

#[test]
fn what_has_ended_or_been_left_is_not_renewed() {
    let mut rig = Rig::new(&["ENDED", "LEFT"]);
    rig.receive(state("ENDED", json!({})));
    rig.receive(ended("ENDED"));
    rig.send(json!({"type": "resign", "game": "LEFT"}));
    rig.answer(state("LEFT", json!({"status": "waiting", "you": null})));

    rig.receive(state("THEIRS", json!({"you": null})));
    rig.receive(tournament("playing", 0));
    for code in ["theirs", "cup"] {
        rig.send(json!({"type": "unwatch", "game": code}));
        rig.answer(json!({"type": "done"}));
    }

    rig.seek(json!({"type": "seek"}));
    rig.session.cancel_seek();
    assert_eq!(rig.flush(), &json!({"type": "cancel"}));
    assert_eq!(reconnect(&mut rig, &[]), json!([]));
}

#[test]
fn a_seek_is_renewed_unless_the_game_that_began_during_the_break_came_from_it() {
    for (origin, renewed) in [("seek", json!([])), ("match", json!([{"type": "seek"}]))] {
        let mut rig = Rig::new(&[]);
        rig.seek(json!({"type": "seek"}));
        assert_eq!(reconnect(&mut rig, &[state_from("NEW", origin)]), renewed, "{origin}");
    }
}

#[test]
fn a_second_leg_ends_a_seek_only_if_its_first_leg_went_unseen() {
    let seek = json!({"type": "seek", "rated": true});
    for (first_leg, tournament, is_matched) in
        [("UNSEEN", None, true), ("KNOWN", None, false), ("UNSEEN", Some("CUP"), false)]
    {
        let mut second_leg = state_from("NEW", "match");
        second_leg["rated"] = json!({"leg": 2, "tournament": tournament});
        second_leg["rematch_of"] = json!(first_leg);

        let mut rig = Rig::new(&["KNOWN"]);
        rig.send(seek.clone());
        let matched = rig.session.seeks_matched_by(&[from_value(second_leg.clone()).unwrap()]);
        assert_eq!(!matched.is_empty(), is_matched, "{second_leg}");

        rig.answer(json!({"type": "seeking"}));
        let renewed = reconnect(&mut rig, std::slice::from_ref(&second_leg));
        assert_eq!(renewed.as_array().unwrap().contains(&seek), !is_matched, "{second_leg}");
    }
}

#[test]
fn an_unanswered_seek_counts_as_matched_only_by_a_new_game_from_a_seek() {
    let mut rig = Rig::new(&["OLD"]);
    rig.send(json!({"type": "ping"}));
    rig.send(json!({"type": "seek"}));

    for (game, matched) in [
        (state_from("NEW", "seek"), vec![1]),
        (state_from("NEW", "invite"), vec![]),
        (state_from("OLD", "seek"), vec![]),
    ] {
        assert_eq!(rig.session.seeks_matched_by(&[from_value(game).unwrap()]), matched);
    }
}
