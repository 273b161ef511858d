//! What the full screen tells an entrant or an organiser, and the leaderboard that keeps itself current.

use serde_json::{Value, json};

use super::rig::*;

fn rating(name: &str) -> Value {
    let accuracy = json!({"kept": 0, "chances": 0});
    json!({"rank": 1, "name": name, "rating": 1500, "deviation": 90, "matches": 1, "accuracy": accuracy})
}

fn placing(outlook: &str, text: &str) -> Value {
    let standing = json!({
        "rank": 1, "name": "ann", "kind": "human", "points": 1, "won": 0, "drawn": 1, "lost": 0,
        "accuracy": {"kept": 0, "chances": 0}, "time_ms": 0, "against": [],
    });
    json!({"type": "placing", "tournament": "TTTTTT", "standing": standing, "outlook": outlook, "text": text})
}

#[test]
fn a_drawn_match_shows_as_drawn_with_the_rating_and_what_comes_next() {
    let mut rig = Rig::new();
    let rated = json!({"leg": 2, "tournament": "TTTTTT", "tournament_name": "Cup"});
    let second_leg =
        with_fields(state(&preset("classic")), json!({"rated": rated, "score": [1, 0]}));
    let game = second_leg["game"].clone();
    rig.receive(second_leg);
    rig.receive(json!({"type": "ended", "game": game, "ply": 0, "result": {"winners": [1], "reason": "resigned"}}));
    let past = json!({
        "game": game, "opponent": "bob", "won": 1, "rating_before": 1500, "rating_after": 1510, "ended_at_ms": 0,
    });
    rig.answer(json!({"type": "profile", "name": "ann", "kind": "human", "challenges": true, "matches": [past], "games": []}));
    rig.receive(placing("out", "You have paused."));

    let screen = rig.screen();
    for shown in
        ["Cup · ", "The match is drawn, 1-1.", "1510 (+10). You have paused.", "r come back"]
    {
        assert!(screen.contains(shown), "{screen}");
    }
    assert!(!screen.contains("You lose"), "{screen}");
    assert_eq!(rig.press("r").last_sent(), &json!({"type": "join", "game": "TTTTTT"}));
}

#[test]
fn the_leaderboard_is_fetched_again_when_the_lobby_changes() {
    let board = |name| json!({"type": "leaderboard", "people": [rating(name)], "bots": []});
    let mut rig = Rig::new();
    rig.press("b").answer(board("first"));
    rig.receive(lobby_of(1));
    rig.answer(board("second"));
    assert!(rig.screen().contains("second"), "{}", rig.screen());
}

#[test]
fn a_long_name_costs_the_standings_their_last_columns_and_wraps_no_row() {
    let mut standing = placing("waiting", "")["standing"].take();
    standing["name"] = "Maximiliana Wolfeschlegelsteinha".into();
    let mut rig = Rig::new();
    rig.send(json!({"type": "watch", "game": "TTTTTT"}));
    rig.answer(with_fields(tournament(), json!({"standings": [standing]})));

    let screen = rig.screen();
    assert!(screen.contains("Points  Won  Drawn  Lost") && !screen.contains("Time"), "{screen}");
}

#[test]
fn an_entrant_can_pause_at_their_last_game() {
    let mut rig = Rig::new();
    rig.receive(with_fields(tournament(), json!({"status": "playing", "format": "timed"})));
    let rated = json!({"leg": 2, "tournament": "TTTTTT"});
    let leg = with_fields(state(&preset("classic")), json!({"rated": rated, "score": [1, 0]}));
    let result = json!({"winners": [1], "reason": "resigned"});
    rig.receive(leg.clone());
    rig.receive(json!({"type": "ended", "game": leg["game"], "ply": 0, "result": result}));
    rig.receive(placing("waiting", "Waiting for an opponent."));

    assert_eq!(rig.press("p").last_sent(), &json!({"type": "pause", "tournament": "TTTTTT"}));
}

/// At a tournament that we have made, just after saying yes to calling it off.
fn calling_off() -> Rig {
    let mut rig = Rig::new();
    rig.press("t\n").answer(tournament());
    assert_eq!(rig.press("cy").last_sent(), &json!({"type": "call_off", "tournament": "TTTTTT"}));
    rig
}

#[test]
fn a_maker_calls_a_tournament_off_or_is_told_why_not() {
    let mut rig = calling_off();
    rig.answer(with_fields(tournament(), json!({"status": "over", "aborted": true})));
    assert!(rig.screen().contains("called off"), "{}", rig.screen());

    let mut rig = calling_off();
    rig.answer(json!({"type": "error", "code": "not_allowed", "message": "It has started."}));
    assert!(rig.screen().contains("It has started."), "{}", rig.screen());
}

#[test]
fn on_an_older_server_a_maker_calls_it_off_by_resigning() {
    let mut rig = calling_off();
    rig.answer(json!({"type": "error", "code": "unknown_type", "message": "What is that?"}));
    assert_eq!(rig.last_sent(), &json!({"type": "resign", "game": "TTTTTT"}));
    assert!(!rig.screen().contains("What is that?"));
}
