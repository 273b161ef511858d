//! Chat at a game.

use serde_json::{Value, json};

use super::rig::*;

fn say(game: &Value, text: &str) -> Value {
    json!({"type": "chat", "game": game, "text": text})
}

#[test]
fn players_speak_and_the_table_hears_even_after_the_game() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    let eve = rig.player("eve");
    rig.make(eve, about("watch", &game));
    let said = json!({"type": "said", "seat": 1, "name": "bob", "text": "<b>hi</b>"});
    rig.ask(bob, say(&game, " <b>hi</b> "), said.clone());
    rig.hears(ann, said.clone());
    rig.hears(eve, said);
    rig.refused(eve, say(&game, "take 3"), "not_seated");

    rig.ask(bob, about("resign", &game), json!({"type": "ended"}));
    rig.drain(ann);
    rig.ask(bob, say(&game, "well played"), json!({"type": "said"}));
    rig.hears(ann, json!({"text": "well played"}));
}

#[test]
fn a_line_is_short_printable_and_not_too_frequent() {
    let mut rig = Rig::with(|config| config.limits.chat_lines = 2);
    let Duel { ann, game, .. } = rig.duel(&[3], json!({}));
    for text in ["", " ", "a\nb", "\u{1b}[2J", "a\u{202e}b", &"x".repeat(281)] {
        rig.refused(ann, say(&game, text), "bad_message");
    }
    rig.ask(ann, say(&game, &"好".repeat(280)), json!({"type": "said"}));
    rig.ask(ann, say(&game, "two"), json!({"type": "said"}));
    rig.refused(ann, say(&game, "three"), "limit_reached");
    rig.wait(MINUTE);
    rig.ask(ann, say(&game, "three"), json!({"type": "said"}));
}

#[test]
fn the_host_can_turn_chat_off() {
    let mut rig = Rig::with(|config| config.chat = false);
    let Duel { ann, bob, game } = rig.duel(&[3], json!({}));
    rig.refused(ann, say(&game, "hi"), "disabled");
    rig.hears_nothing(bob);
    assert_eq!(rig.hello(json!({})).1["disabled"], json!(["chat"]));
}
