//! What the hub does only as a leader: it waits for players whose node has failed.

use std::time::Duration;

use serde_json::json;

use super::rig::*;
use crate::config::{Config, Node};
use crate::hub::Input;
use crate::model::ConnectionEvent;

fn leader() -> Rig {
    leader_with(|_| {})
}

fn leader_with(adjust: impl FnOnce(&mut Config)) -> Rig {
    let database = "postgres://localhost/unused".parse().unwrap();
    Rig::with(|config| {
        config.node = Some(Node::new(database, "unused:1"));
        adjust(config);
    })
}

/// Two players with a second each. Ann is to move, and has used most of hers.
fn in_time_trouble(rig: &mut Rig) -> Duel {
    let duel = rig.duel(&[9], json!({"clock": {"initial_ms": 1000, "increment_ms": 0}}));
    rig.wait(900);
    duel
}

#[test]
fn after_a_change_of_leader_a_clock_waits_for_its_player() {
    let mut rig = leader();
    let Duel { ann, bob, .. } = in_time_trouble(&mut rig);
    rig.crash(1);
    let bob = rig.again(bob);
    rig.drain(bob);
    rig.wait(30_000);

    rig.again(ann);
    rig.hears(bob, json!({"status": "playing", "clocks_ms": [1000, 1000]}));
    rig.wait(999);
    rig.hears_nothing(bob);
    rig.wait(1);
    rig.hears(bob, json!({"result": {"winners": [1], "reason": "timeout"}}));
}

#[test]
fn a_clock_waits_for_a_player_whose_node_went_before_their_turn_but_not_for_ever() {
    let mut rig = leader();
    let Duel { ann, bob, game } = in_time_trouble(&mut rig);
    rig.input(Input::Connection(bob, ConnectionEvent::Stranded));
    rig.send(ann, take(&game, 0, 0, 1));
    rig.drain(ann);

    rig.wait(39_999);
    rig.hears_nothing(ann);
    rig.wait(1);
    rig.hears(ann, json!({"status": "playing", "clocks_ms": [100, 1000]}));
    rig.wait(1000);
    rig.hears(ann, json!({"result": {"winners": [0], "reason": "timeout"}}));
}

#[test]
fn a_player_who_just_leaves_or_who_is_still_there_is_not_waited_for() {
    for (is_ann, event) in [(true, ConnectionEvent::Lost), (false, ConnectionEvent::Stranded)] {
        let mut rig = leader();
        let Duel { ann, bob, .. } = in_time_trouble(&mut rig);
        let [leaver, stayer] = if is_ann { [ann, bob] } else { [bob, ann] };
        rig.input(Input::Connection(leaver, event));
        rig.drain(stayer);
        rig.wait(100);
        rig.hears(stayer, json!({"result": {"winners": [1], "reason": "timeout"}}));
    }
}

#[test]
fn one_who_leaves_after_the_others_node_has_gone_or_after_coming_back_is_not_waited_for() {
    for is_ann_stranded in [false, true] {
        let mut rig = leader();
        let Duel { ann, bob, game } = in_time_trouble(&mut rig);
        let stranded = if is_ann_stranded { ann } else { bob };
        rig.input(Input::Connection(stranded, ConnectionEvent::Stranded));
        let back = rig.again(stranded);
        let [ann, bob] = if is_ann_stranded { [back, bob] } else { [ann, back] };

        rig.input(Input::Connection(ann, ConnectionEvent::Lost));
        rig.wait(1000);
        rig.drain(bob);
        rig.send(bob, json!({"type": "watch", "game": game}));
        rig.hears(bob, json!({"result": {"winners": [1], "reason": "timeout"}}));
    }
}

#[test]
fn a_short_grace_does_not_end_a_game_whose_player_is_excused() {
    let mut rig = leader_with(|config| config.limits.grace = Duration::from_secs(1));
    let Duel { ann, bob, .. } = rig.duel(&[9], json!({}));
    rig.input(Input::Connection(ann, ConnectionEvent::Stranded));
    rig.drain(bob);
    rig.wait(39_999);
    rig.hears_nothing(bob);
    rig.wait(1);
    rig.hears(bob, json!({"result": {"winners": [], "reason": "aborted"}}));
}

#[test]
fn both_clocks_of_a_hot_seat_wait_for_its_one_player() {
    let mut rig = leader();
    let ann = rig.player("ann");
    let game = rig.make(ann, with(create(&[9], &["me", "hot_seat"]), clock(1000, 0)));
    rig.play(&[ann], take(&game, 0, 0, 1));
    rig.input(Input::Connection(ann, ConnectionEvent::Stranded));
    rig.wait(30_000);

    let ann = rig.again(ann);
    rig.hears(ann, json!({"status": "playing", "turn": 1, "clocks_ms": [1000, 1000]}));
}
