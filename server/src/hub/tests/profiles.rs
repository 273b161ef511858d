//! A player's profile.

use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

/// Plays a rated match in which the loser resigns both games, the first after one move.
fn play_match(rig: &mut Rig, winner: ConnectionId, loser: ConnectionId) -> Value {
    rig.call(winner, rated_seek());
    rig.send(loser, rated_seek());
    let state = rig.drain(loser).pop().unwrap();
    let mover = if state["you"] == 0 { loser } else { winner };
    rig.call(mover, take(&state["game"], 0, 0, 1));

    rig.send(loser, about("resign", &state["game"]));
    let second_leg = rig.drain(loser).pop().unwrap()["game"].take();
    rig.call(loser, about("resign", &second_leg));
    rig.wait(1000);
    second_leg
}

#[test]
fn a_profile_has_each_matchs_change_and_the_results_against_the_asker() {
    let mut rig = Rig::new();
    let [ann, bob, eve] = ["ann", "bob", "eve"].map(|name| rig.player(name));
    let first = play_match(&mut rig, ann, bob);
    play_match(&mut rig, ann, bob);
    let last = play_match(&mut rig, bob, ann);

    let profile = rig.call(bob, json!({"type": "profile", "name": "ANN"}));
    assert_eq!(profile["against_you"], json!({"won": 4, "lost": 2}));
    assert_eq!(profile["games"].as_array().unwrap().len(), 6);

    let [latest, middle, earliest] = &profile["matches"].as_array().unwrap()[..] else { panic!() };
    assert_eq!([&earliest["game"], &latest["game"]], [&first, &last]);
    assert_eq!([&earliest["won"], &latest["won"]], [2, 0]);
    assert_eq!([&earliest["rating_before"], &earliest["rating_after"]], [1500, 1662]);
    assert_eq!(middle["rating_after"], latest["rating_before"]);
    assert_eq!(latest["rating_after"], profile["rating"]["rating"]);

    let unrated = json!({"name": "eve", "rating": null, "against_you": null, "matches": []});
    rig.ask(eve, json!({"type": "profile"}), unrated);
    rig.refused(eve, json!({"type": "profile", "name": "nobody"}), "no_such_player");
}

#[test]
fn only_the_last_twenty_matches_are_kept() {
    let mut rig = Rig::new();
    let [ann, bob] = ["ann", "bob"].map(|name| rig.player(name));
    let played: Vec<Value> = (0..22).map(|_| play_match(&mut rig, ann, bob)).collect();

    let matches = rig.call(ann, json!({"type": "profile"}))["matches"].take();
    let kept: Vec<&Value> = matches.as_array().unwrap().iter().map(|past| &past["game"]).collect();
    assert_eq!(kept, Vec::from_iter(played[2..].iter().rev()));
}
