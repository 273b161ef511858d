//! Double presses, other keyboards, pasting, and what must not be lost.

use serde_json::{Value, json};

use super::rig::*;

fn said(game: &str, text: &str) -> Value {
    json!({"type": "said", "game": game, "seat": 1, "name": "bob", "text": text})
}

#[test]
fn a_key_that_is_pressed_twice_acts_once() {
    for (keys, kind) in
        [("pp", "create"), ("n\n\n", "create"), ("t\n\n", "organise"), ("ff", "seek")]
    {
        let mut rig = Rig::new();
        let sent = &rig.press(keys).sent[1..];
        assert!(sent.len() == 1 && sent[0]["type"] == kind, "{keys:?}: {sent:?}");
    }

    let mut rig = Rig::new();
    rig.press("f").answer(json!({"type": "seeking"}));
    assert_eq!(rig.press("f").last_sent()["type"], "seek");
    rig.wait(250);
    assert_eq!(rig.press("f").last_sent()["type"], "cancel");
}

#[test]
fn shortcuts_work_with_caps_lock_and_a_cyrillic_layout_but_text_stays_as_typed() {
    for resign in ["XY", "чн", "ЧН"] {
        let mut rig = Rig::at(preset("classic"), json!({}));
        assert_eq!(rig.press(resign).last_sent()["type"], "resign", "{resign}");
        assert_eq!(rig.press("/Да, OK\n").last_sent()["text"], "Да, OK");
    }
    for key in ["P", "з"] {
        assert_eq!(Rig::new().press(key).last_sent()["type"], "create");
    }
}

#[test]
fn a_capital_that_names_a_row_is_a_shortcut_only_if_no_number_follows() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    assert_eq!(rig.press("C3\n").last_sent()["move"], json!({"heap": 2, "take": 3}));
    assert!(!rig.app.cx.coach.is_open);

    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.press("C").wait(800);
    assert!(rig.app.cx.coach.is_open);
    rig.press("B").wait(800);
    assert_eq!(rig.press("2\n").last_sent()["move"], json!({"heap": 1, "take": 2}));
}

#[test]
fn a_pasted_link_joins_or_watches() {
    for (pasted, kind) in [("http://pi:7357/#k7qf2m", "join"), ("#watch/k7qf2m", "watch")] {
        let mut rig = Rig::new();
        let sent = rig.press(&format!("c{pasted}\n")).last_sent();
        assert_eq!(sent, &json!({"type": kind, "game": "k7qf2m"}));
    }
}

#[test]
fn rows_with_a_thousands_separator_make_no_game() {
    let mut rig = Rig::new();
    assert!(rig.press("n1,000\n").screen().contains("without separators"));
    assert_ne!(rig.last_sent()["type"], "create");
}

#[test]
fn a_refused_line_of_chat_comes_back() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.press("/hello\n")
        .answer(json!({"type": "error", "code": "limit_reached", "message": "Slow."}));
    assert_eq!(rig.press("!\n").last_sent()["text"], "hello!");
}

#[test]
fn chat_is_heard_in_order_through_the_offer_of_a_rematch() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.receive(said(CODE, "first"));
    let result = json!({"winners": [0], "reason": "resigned"});
    rig.receive(json!({"type": "ended", "game": CODE, "ply": 0, "result": result}));
    rig.receive(
        json!({"type": "rematch_offer", "game": "CCCCCC", "rematch_of": CODE, "name": "bob"}),
    );
    rig.receive(said("CCCCCC", "second"));
    rig.receive(said(CODE, "third"));
    let is_in_order = |screen: String| {
        ["first", "second", "third"]
            .map(|text| screen.find(&format!("bob: {text}")).unwrap())
            .is_sorted()
    };
    assert!(is_in_order(rig.screen()));

    let rematch = json!({"game": "CCCCCC", "rematch_of": CODE});
    rig.press("r").answer(with_fields(state(&preset("classic")), rematch));
    assert!(is_in_order(rig.screen()));
}

#[test]
fn a_clock_stands_while_the_game_is_on_hold() {
    let fields = json!({
        "seats": [seat("ann"), {"kind": "human", "name": "bob"}], "on_hold": true,
        "clock": {"initial_ms": 60_000}, "clocks_ms": [60_000, 60_000],
    });
    let mut rig = Rig::at(preset("classic"), fields);
    let before = rig.screen();
    rig.wait(5000);
    assert_eq!(rig.screen(), before);
    assert!(before.contains("The clocks wait until bob can be here too."), "{before}");
}

#[test]
fn a_long_line_of_history_is_wrapped() {
    let past = json!({
        "game": CODE, "title": "Nim 3-5 + Subtraction 10 + Kayles 7", "variant": "sum",
        "ending": "normal", "seats": [seat("ann"), seat("bartholomew-the-third")], "seat": 0,
        "ply": 17, "result": {"winners": [1], "reason": "resigned"}, "ended_at_ms": 0,
    });
    let mut rig = Rig::new();
    rig.press("y").answer(json!({"type": "history", "name": "ann", "games": [past]}));
    assert!(rig.screen().contains("Kayles 7)"), "{}", rig.screen());
}

#[test]
fn a_clock_that_starts_out_of_sight_is_not_missed() {
    let timed =
        json!({"game": "TIMED1", "clock": {"initial_ms": 60_000}, "clocks_ms": [60_000, 60_000]});
    let timed = with_fields(state(&preset("kayles")), timed);
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.receive(with_fields(timed.clone(), json!({"on_hold": true})));
    assert!(!rig.screen().contains("Your clock runs"));

    rig.receive(timed);
    assert!(rig.press("↓").screen().contains("Your clock runs in TIMED1"));
}

#[test]
fn an_arrow_after_a_typed_move_of_no_pins_selects_afresh() {
    let mut rig = Rig::at(preset("kayles"), json!({}));
    rig.press(r#"{"heap": 0, "take": 0, "at": 0}"#);
    assert_eq!(rig.press("→\n").last_sent()["move"], json!({"heap": 0, "take": 1, "at": 0}));
}
