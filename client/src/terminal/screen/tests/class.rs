//! A pupil's screens.

use serde_json::{Value, json};

use super::rig::*;

const CLASS: &str = "H4Y33J";

fn task(number: u64, set: u64) -> Value {
    json!({
        "type": "task", "class": CLASS, "task": number, "set": set, "ask": "winning_move",
        "position": nim(&[1, 2]), "title": "Nim 1-2",
        "rules": "Take any number of stones from one row. Whoever takes the last stone wins.",
        "question": "It is your move. Find one that wins, if there is one.",
    })
}

pub fn at_roster() -> Rig {
    let mut rig = Rig::new();
    rig.send(json!({"type": "join", "game": CLASS}));
    let why = "This class has a list of names. Say which one is yours.";
    rig.answer(json!({"type": "error", "code": "bad_name", "message": why, "class": CLASS}));
    let names =
        json!([{"name": "Ida Adler", "claimed": true}, {"name": "Li Wei", "claimed": false}]);
    rig.answer(json!({"type": "roster", "class": CLASS, "name": "4b", "names": names}));
    rig
}

pub fn at_task() -> Rig {
    let mut rig = at_roster();
    assert_eq!(rig.press("↓\n").last_sent()["as"], "Li Wei");
    rig.answer(json!({
        "type": "class", "class": CLASS, "name": "4b", "role": "pupil", "you": "Li Wei",
        "pupils": [], "open_tasks": 2,
        "settings": {"locked": false, "approval": false, "paused": false, "chat": true, "help": "never"},
    }));
    rig.receive(task(0, 0));
    rig.receive(task(1, 0));
    rig
}

#[test]
fn a_new_set_takes_the_screen() {
    let mut rig = at_task();
    rig.receive(task(2, 2));
    rig.press("2 1\n");
    assert_eq!(rig.last_sent()["task"], 2);
}

#[test]
fn a_new_set_is_announced_during_a_game_which_goes_on() {
    let mut rig = at_task();
    rig.receive(with_fields(
        state(&nim(&[3, 4])),
        json!({"class": CLASS, "origin": {"kind": "class"}}),
    ));
    rig.receive(task(2, 2));
    let screen = rig.screen();
    assert!(screen.contains("Your teacher has set a task") && screen.contains("bob"), "{screen}");
}

#[test]
fn the_key_of_the_tournament_opens_it_unless_a_move_is_being_typed() {
    let mut rig = at_task();
    rig.receive(with_fields(tournament(), json!({"class": CLASS})));
    assert_eq!(rig.press("1 take 1\n").last_sent()["type"], "answer");

    assert!(rig.press("⎋").screen().contains("t tournament"), "{}", rig.screen());
    assert_eq!(rig.press("t").last_sent(), &json!({"type": "watch", "game": "TTTTTT"}));
}

#[test]
fn a_pupil_who_mutes_the_chat_still_sees_their_own_lines() {
    let mut rig = at_task();
    let fields = json!({
        "class": CLASS, "origin": {"kind": "class"}, "seats": [seat("Li Wei"), seat("ann")],
    });
    rig.receive(with_fields(state(&nim(&[3, 4])), fields));
    rig.press("m");
    rig.receive(json!({"type": "said", "game": CODE, "seat": 0, "name": "Li Wei", "text": "hi"}));
    rig.receive(json!({"type": "said", "game": CODE, "seat": 1, "name": "ann", "text": "boo"}));

    let screen = rig.screen();
    assert!(screen.contains("Li Wei: hi") && !screen.contains("ann: boo"), "{screen}");
}
