//! Two people at one device.

use serde_json::json;

use super::rig::*;

#[test]
fn one_player_moves_for_both_seats_and_a_retry_plays_nothing() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let seats = json!([{"name": "ann"}, {"kind": "human", "name": "Friend", "connected": true}]);
    let started = json!({"status": "playing", "hot_seat": true, "you": 0, "seats": seats});
    let game = rig.ask(ann, create(&[2], &["me", "hot_seat"]), started)["game"].take();

    rig.play(&[ann], take(&game, 0, 0, 1));
    rig.ask(ann, take(&game, 0, 0, 1), json!({"type": "state", "ply": 1, "you": 1}));
    rig.ask(ann, take(&game, 1, 0, 1), json!({"type": "moved", "seat": 1}));
    rig.hears(ann, json!({"result": {"winners": [1]}}));
    rig.ask(ann, take(&game, 1, 0, 1), json!({"type": "state", "ply": 2}));

    let again = json!({"status": "playing", "score": [1, 0], "seats": [{"name": "Friend"}, {}]});
    let next = rig.ask(ann, about("rematch", &game), again)["game"].take();
    rig.ask(ann, about("resign", &next), json!({"result": {"winners": [1]}}));
}

#[test]
fn a_game_that_both_have_left_has_no_winner() {
    let mut rig = Rig::new();
    let [ann, eye] = ["ann", "eye"].map(|name| rig.player(name));
    let game = rig.make(ann, create(&[9], &["me", "hot_seat"]));
    rig.play(&[ann], take(&game, 0, 0, 1));
    rig.leave(ann);
    rig.wait(DAY);
    rig.ask(eye, about("watch", &game), json!({"result": {"winners": []}}));
}

#[test]
fn a_hot_seat_goes_only_beside_ones_own() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    for seats in [&["open", "hot_seat"][..], &["me", "hot_seat", "easy"], &["hot_seat"; 2]] {
        rig.refused(ann, create(&[9], seats), "bad_message");
    }
}
