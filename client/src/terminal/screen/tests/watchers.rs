//! Who watches a game, and games that stay out of the lobby.

use serde_json::{Value, json};

use super::rig::*;

fn watched(names: &[&str]) -> Value {
    json!({"type": "watched", "game": CODE, "watchers": {"count": names.len(), "names": names}})
}

#[test]
fn a_watcher_changes_one_line_and_leaves_the_move_that_is_being_made() {
    for (begun, rest) in [("↓↓←", "←\n"), ("take 3 fr", "om row 2\n")] {
        let mut rig = Rig::at(preset("classic"), json!({}));
        let before = rig.press(begun).screen();

        rig.receive(watched(&["eve\u{1b}[2J"]));
        let after = rig.screen();
        let changed = after.lines().zip(before.lines()).filter(|(now, was)| now != was);
        assert_eq!(changed.count(), 1, "{after}");
        assert!(after.contains("1 person is watching and can read the chat: eve"), "{after}");
        assert!(!after.contains('\u{1b}'));
        assert_eq!(rig.press(rest).last_sent()["move"], json!({"heap": 1, "take": 3}));
    }
}

#[test]
fn that_the_last_watcher_has_gone_is_shown_until_the_next_move() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.receive(watched(&[]));
    assert!(!rig.screen().contains("watching"));

    rig.receive(watched(&["eve"]));
    rig.receive(watched(&[]));
    assert!(rig.screen().contains("Nobody is watching now."));
    rig.moved(json!({"heap": 0, "take": 1}));
    assert!(!rig.screen().contains("watching"));
}

#[test]
fn the_form_never_offers_the_seats_of_an_unlisted_game_in_the_lobby() {
    for (keys, public, unlisted) in
        [("→", Value::Null, json!(true)), ("→↑→", json!(true), Value::Null)]
    {
        let mut rig = Rig::new();
        let create = rig.press("n↓↓↓→↓↓↓↓↓").press(keys).press("\n").last_sent();
        assert_eq!((&create["public"], &create["unlisted"]), (&public, &unlisted), "{keys}");
    }
}

#[test]
fn a_maker_is_told_if_the_server_has_listed_the_game_anyway() {
    for (fields, is_warned) in [(json!({}), true), (json!({"unlisted": true}), false)] {
        let mut rig = Rig::new();
        rig.press("n↑→\n").answer(with_fields(state(&preset("classic")), fields));
        assert_eq!(rig.screen().contains("too old to keep a game unlisted"), is_warned);
        assert_eq!(rig.screen().contains("· unlisted"), !is_warned);
    }
}
