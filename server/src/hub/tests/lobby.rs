//! The lobby's lists.

use serde_json::json;

use super::rig::*;

#[test]
fn the_lobby_stays_current_and_hides_invites() {
    let mut rig = Rig::new();
    let eye = rig.player("eye");
    rig.ask(
        eye,
        json!({"type": "lobby"}),
        json!({"players": [{"name": "eye"}], "open": [], "playing": []}),
    );
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    rig.make(ann, create(&[9], &["me", "open"]));
    let game = rig.make(ann, with(create(&[3, 4], &["me", "open"]), json!({"public": true})));
    rig.wait(100);
    rig.hears(eye, json!({"player_count": 3, "open": [{"game": game, "title": "Nim 3-4"}]}));
    rig.send(bob, about("join", &game));
    rig.wait(100);
    rig.hears(eye, json!({"open": [], "playing": [{"game": game}]}));
    rig.send(bob, about("resign", &game));
    rig.leave(bob);
    rig.wait(100);
    rig.hears(eye, json!({"player_count": 2, "playing": []}));
    rig.ask(eye, json!({"type": "lobby", "follow": false}), json!({"type": "lobby"}));
    rig.leave(ann);
    rig.wait(MINUTE);
    rig.hears_nothing(eye);
}

#[test]
fn a_crowd_makes_one_bounded_update() {
    let mut rig = Rig::new();
    let eye = rig.player("eye");
    rig.ask(eye, json!({"type": "lobby"}), json!({"player_count": 1}));
    for _ in 0..150 {
        rig.player("pupil");
    }
    rig.wait(MINUTE);
    let lobby = rig.hears(eye, json!({"player_count": 151}));
    assert_eq!(lobby["players"].as_array().unwrap().len(), 100);
    rig.hears_nothing(eye);
}
