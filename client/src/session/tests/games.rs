//! Games, seeks, offers, tournaments, and what comes next.

use nimatron_protocol::Move;
use serde_json::{Value, from_value, json};

use super::rig::*;
use crate::{Change, Next};

fn rated_seek() -> Value {
    json!({"type": "seek", "rated": true, "variants": ["nim", "kayles"], "opponent": "bot"})
}

fn first_leg() -> Value {
    state("ONE", json!({"origin": {"kind": "seek"}, "rated": {"leg": 1}}))
}

fn second_leg() -> Value {
    let fields = json!({
        "origin": {"kind": "match"}, "rated": {"leg": 2}, "rematch_of": "ONE",
        "clock": {"initial_ms": 5000, "increment_ms": 0},
    });
    state("TWO", fields)
}

#[test]
fn a_seat_and_a_finish_are_each_reported_once() {
    let mut rig = Rig::new(&["OLD"]);
    let over = json!({"status": "over", "result": {"winners": [0], "reason": "resigned"}});
    for (message, change) in [
        (state("OLD", json!({})), Change::Other),
        (state("THEIRS", json!({"you": null})), Change::Other),
        (state("NEW", json!({})), Change::Seated),
        (state("NEW", json!({})), Change::Other),
        (ended("NEW"), Change::Finished),
        (state("NEW", over), Change::Other),
        (ended("THEIRS"), Change::Other),
    ] {
        assert_eq!(rig.receive(message.clone()).change, change, "{message}");
    }
    assert_eq!(Vec::from_iter(rig.session.seated_codes()), ["OLD"]);
}

#[test]
fn the_end_of_a_hold_is_a_start_but_the_end_of_a_teachers_pause_is_not() {
    for (class, change) in [(Value::Null, Change::Started), (json!("CLASS1"), Change::Other)] {
        let mut rig = Rig::new(&[]);
        rig.receive(state("ONE", json!({"class": class, "on_hold": true})));
        assert_eq!(rig.receive(state("ONE", json!({"class": class}))).change, change);
    }
}

#[test]
fn only_a_game_that_came_from_a_seek_ends_the_seek() {
    for (game, ends_seek) in [
        (state_from("A", "seek"), true),
        (state_from("A", "invite"), false),
        (state_from("A", "rematch"), false),
        (state_from("A", "match"), false),
        (state_from("A", "something_new"), false),
        (state("A", json!({"origin": {"kind": "seek"}, "you": null})), false),
        // A server of the first release does not say, and nobody may wait for a seek that is gone.
        (state("A", json!({})), true),
    ] {
        let mut rig = Rig::new(&[]);
        rig.seek(json!({"type": "seek"}));
        rig.receive(game.clone());
        assert_eq!(rig.session.seek().is_none(), ends_seek, "{game}");
    }
}

#[test]
fn a_refused_move_makes_the_turn_ours_again() {
    let mut rig = Rig::new(&[]);
    rig.receive(state("A", json!({})));
    let is_our_turn = |rig: &Rig| rig.session.table("A").unwrap().awaits_our_move();

    rig.session.play("A", Move::Knock { heap: 0, take: 1, at: 9 });
    assert!(!is_our_turn(&rig));
    rig.answer(refusal("illegal_move"));
    assert!(is_our_turn(&rig));
    assert_eq!(rig.session.pending_requests().count(), 0);
}

#[test]
fn of_the_finished_games_only_the_current_and_the_latest_are_kept() {
    let mut rig = Rig::new(&[]);
    rig.session.set_current(Some("A"));
    for code in ["A", "B", "C"] {
        rig.receive(state(code, json!({})));
        rig.receive(ended(code));
    }
    assert_eq!(["A", "B", "C"].map(|code| rig.session.table(code).is_some()), [true, false, true]);
}

#[test]
fn the_current_game_is_the_first_to_be_resumed() {
    let mut rig = Rig::new(&["A"]);
    rig.receive(state("B", json!({})));
    rig.session.set_current(Some("B"));
    assert_eq!(rig.session.game_to_resume(), Some("B"));

    rig.receive(ended("B"));
    assert_eq!(rig.session.game_to_resume(), Some("A"));
}

#[test]
fn an_offer_lasts_until_it_is_accepted_declined_or_found_to_have_lapsed() {
    for (request, answer) in [
        ("join", state_from("B", "rematch")),
        ("resign", ended("B")),
        ("resign", refusal("game_over")),
    ] {
        let mut rig = Rig::new(&[]);
        rig.receive(
            json!({"type": "rematch_offer", "game": "B", "rematch_of": "A", "name": "bob"}),
        );
        assert_eq!(rig.session.offer_after("A").unwrap().game, "B");

        rig.send(json!({"type": request, "game": "B"}));
        rig.answer(answer);
        assert_eq!(rig.session.offer_after("A"), None, "{request}");
    }
}

#[test]
fn a_tournament_advances_only_when_its_progress_changes() {
    let mut rig = Rig::new(&[]);
    for (message, change) in [
        (tournament("playing", 0), Change::TournamentAdvanced),
        (tournament("playing", 0), Change::Other),
        (tournament("playing", 1), Change::TournamentAdvanced),
        (tournament("over", 1), Change::TournamentAdvanced),
    ] {
        assert_eq!(rig.receive(message).change, change);
    }
    assert_eq!(rig.session.tournament("CUP"), None);
}

#[test]
fn what_comes_next_follows_from_the_finished_game() {
    let won = json!({"winners": [0], "reason": "no_moves"});
    let aborted = json!({"winners": [], "reason": "aborted"});
    for (fields, next) in [
        (json!({}), Next::Nothing),
        (json!({"result": won, "you": null}), Next::Nothing),
        (json!({"result": won}), Next::Rematch),
        (json!({"result": won, "rated": {"leg": 1}}), Next::SecondLeg),
        (json!({"result": aborted, "rated": {"leg": 1}}), Next::AnotherMatch),
        (json!({"result": won, "rated": {"leg": 2}}), Next::AnotherMatch),
        (json!({"result": won, "rated": {"leg": 2, "tournament": "CUP"}}), Next::TournamentMatch),
    ] {
        assert_eq!(Next::after(&from_value(state("A", fields)).unwrap()), next);
    }
}

#[test]
fn another_match_repeats_the_seek_of_the_first_and_not_a_later_one() {
    let mut rig = Rig::new(&[]);
    rig.seek(rated_seek());
    rig.receive(first_leg());
    assert_eq!(rig.session.games_to_finish(), 2);

    rig.seek(json!({"type": "seek", "rated": true}));
    for message in [ended("ONE"), second_leg(), ended("TWO")] {
        rig.receive(message);
    }
    assert!(rig.session.seek().is_some());

    rig.session.play_again(&rig.state("TWO"));
    assert_eq!(rig.flush(), &rated_seek());
}

#[test]
fn after_a_resumed_match_the_next_has_the_terms_that_were_given_or_else_those_of_the_game() {
    let terms_of_game = json!({
        "type": "seek", "rated": true, "variants": ["kayles"],
        "clock": {"initial_ms": 5000, "increment_ms": 0},
    });
    for (given, expected) in [(Some(rated_seek()), rated_seek()), (None, terms_of_game)] {
        let mut rig = Rig::new(&["ONE"]);
        if let Some(seek) = given {
            rig.session.set_match_seek("ONE", from_value(seek).unwrap());
        }
        for message in [first_leg(), ended("ONE"), second_leg(), ended("TWO")] {
            rig.receive(message);
        }

        rig.session.play_again(&rig.state("TWO"));
        assert_eq!(rig.flush(), &expected);
    }
}

#[test]
fn offers_that_are_ignored_do_not_pile_up() {
    let mut rig = Rig::new(&[]);
    for game in ["A", "B", "C"] {
        rig.receive(state_from(game, "seek"));
        rig.receive(ended(game));
        let offer = format!("{game}2");
        rig.receive(
            json!({"type": "rematch_offer", "game": offer, "rematch_of": game, "name": "bob"}),
        );
    }
    let kept = ["A", "B", "C"].map(|game| rig.session.offer_after(game).is_some());
    assert_eq!(kept, [false, false, true]);
}

#[test]
fn a_seek_that_only_seemed_to_be_matched_can_still_be_cancelled_once() {
    let mut rig = Rig::new(&[]);
    rig.seek(json!({"type": "seek"}));
    rig.receive(state_from("FROM_ANOTHER_CONNECTION", "seek"));

    rig.session.cancel_seek();
    rig.session.cancel_seek();
    rig.flush();
    assert_eq!(rig.sent[1..], [json!({"type": "cancel"})]);
}
