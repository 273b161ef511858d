//! Each game says where it came from.

use serde_json::{Value, json};

use super::rig::*;

fn from(kind: &str) -> Value {
    json!({"type": "state", "origin": {"kind": kind}})
}

#[test]
fn a_created_game_is_an_invite_and_the_next_one_a_rematch() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let game = rig.ask(ann, create(&[3], &["me", "easy"]), from("invite"))["game"].take();
    rig.ask(ann, about("resign", &game), json!({"type": "ended"}));
    rig.ask(ann, about("rematch", &game), from("rematch"));

    rig.crash(0);
    let eve = rig.player("eve");
    rig.ask(eve, about("watch", &game), from("invite"));
}

#[test]
fn seeks_that_meet_make_a_seek_and_a_second_leg_is_a_match() {
    for rated in [false, true] {
        let mut rig = Rig::new();
        let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
        for player in [ann, bob] {
            rig.ask(player, json!({"type": "seek", "rated": rated}), json!({"type": "seeking"}));
        }
        let game = rig.hears(ann, from("seek"))["game"].take();
        rig.ask(ann, about("resign", &game), json!({"type": "ended"}));
        if rated {
            rig.hears(ann, from("match"));
        }
    }
}

#[test]
fn a_tournaments_game_is_a_match() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    let code = rig.organise(ann);
    for player in [ann, bob] {
        rig.ask(player, about("join", &code), json!({"type": "tournament"}));
    }
    rig.send(ann, start(&code));
    rig.hears(bob, from("match"));
}
