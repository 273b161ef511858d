//! What the hub does only as a leader: it waits for players whose node has failed.

use serde_json::json;

use super::rig::*;
use crate::config::Node;
use crate::hub::Input;
use crate::model::ConnectionEvent;

fn leader() -> Rig {
    let database = "postgres://localhost/unused".parse().unwrap();
    Rig::with(|config| config.node = Some(Node::new(database, "unused:1")))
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
fn so_it_does_when_their_node_goes_before_their_turn_but_not_for_ever() {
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
