//! The AI's moves are help, where help is not allowed.

use serde_json::json;

use super::rig::*;
use crate::model::ConnectionId;

/// Puts a player in a rated match, and gives its position.
fn begin_rated(rig: &mut Rig, player: ConnectionId) -> serde_json::Value {
    let opponent = rig.player("opponent");
    for seeker in [opponent, player] {
        rig.send(seeker, json!({"type": "seek", "rated": true}));
    }
    rig.drain(player).pop().unwrap()
}

#[test]
fn a_rated_player_cannot_give_their_position_to_the_ai() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let position = begin_rated(&mut rig, ann)["position"].take();

    for seats in [["hard", "me"], ["medium", "me"], ["hard", "hard"], ["hard", "open"]] {
        rig.refused(ann, create_from(position.clone(), &seats), "disabled");
    }
    for seats in [["me", "easy"], ["me", "open"]] {
        rig.make(ann, create_from(position.clone(), &seats));
    }
}

#[test]
fn nor_steer_an_earlier_game_there_or_play_one_again() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let finished = rig.make(ann, create(&[9, 9], &["me", "hard"]));
    rig.call(ann, about("resign", &finished));
    let earlier = rig.make(ann, create(&[9, 9], &["me", "hard"]));

    let first_leg = begin_rated(&mut rig, ann)["game"].take();
    rig.refused(ann, take(&earlier, 0, 0, 1), "disabled");
    rig.refused(ann, about("rematch", &finished), "disabled");

    rig.send(ann, about("resign", &first_leg));
    let second_leg = rig.drain(ann).pop().unwrap()["game"].take();
    rig.call(ann, about("resign", &second_leg));
    rig.play(&[ann], take(&earlier, 0, 0, 1));
}

#[test]
fn with_hints_off_the_ai_can_be_played_but_not_beside_another_game() {
    let mut rig = Rig::with(|config| config.hints = false);
    let Duel { ann, game, .. } = rig.duel(&[3, 5, 7], json!({}));
    let against_ai = create(&[3, 5, 7], &["me", "hard"]);
    rig.refused(ann, against_ai.clone(), "disabled");

    rig.call(ann, about("resign", &game));
    let game = rig.make(ann, against_ai.clone());
    rig.refused(ann, against_ai, "disabled");
    rig.play(&[ann], take(&game, 0, 0, 1));
}
