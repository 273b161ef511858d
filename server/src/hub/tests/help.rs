//! The AI's moves are help, where help is not allowed.

use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

/// Puts a player in a rated match, and gives its position.
fn begin_rated(rig: &mut Rig, player: ConnectionId) -> Value {
    let opponent = rig.player("opponent");
    for seeker in [opponent, player] {
        rig.send(seeker, rated_seek());
    }
    rig.drain(player).pop().unwrap()
}

/// The player is told that the AI waits in one game for the end of another, and hears nothing more.
#[track_caller]
fn hears_of_wait(rig: &mut Rig, player: ConnectionId, waiting: &Value, other: &Value) {
    let [waiting, other] = [waiting, other].map(|code| code.as_str().unwrap());
    let text = rig.hears(player, json!({"type": "notice", "game": waiting}))["text"].to_string();
    assert!(text.contains(&format!("in game {waiting} when your game {other}")), "{text}");
    rig.hears_nothing(player);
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
fn in_an_earlier_game_the_ai_waits_for_the_match_with_no_clock_running() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let finished = rig.make(ann, create(&[9, 9], &["me", "hard"]));
    rig.call(ann, about("resign", &finished));
    let clock = json!({"clock": {"initial_ms": 1000}});
    let earlier = rig.make(ann, with(create(&[9, 9], &["me", "hard"]), clock));

    let first_leg = begin_rated(&mut rig, ann)["game"].take();
    rig.refused(ann, about("rematch", &finished), "disabled");
    rig.play(&[ann], take(&earlier, 0, 0, 1));
    hears_of_wait(&mut rig, ann, &earlier, &first_leg);
    rig.wait(MINUTE);
    rig.hears_nothing(ann);

    rig.send(ann, about("resign", &first_leg));
    rig.hears(ann, json!({"type": "ended"}));
    let second_leg = rig.hears(ann, json!({"rated": {"leg": 2}}))["game"].take();
    hears_of_wait(&mut rig, ann, &earlier, &second_leg);

    rig.ask(ann, about("resign", &second_leg), json!({"type": "ended"}));
    rig.hears(ann, json!({"type": "moved", "game": earlier, "ply": 2}));
}

#[test]
fn two_ai_seats_do_not_play_on_for_a_rated_player_who_resigns() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let earlier = rig.make(ann, create(&[9, 9], &["me", "hard", "hard"]));
    let rated = begin_rated(&mut rig, ann)["game"].take();

    rig.ask(ann, about("resign", &earlier), json!({"type": "state", "turn": 1}));
    hears_of_wait(&mut rig, ann, &earlier, &rated);
}

#[test]
fn with_hints_off_the_ais_moves_cannot_be_passed_between_two_games() {
    let mut rig = Rig::with(|config| config.hints = false);
    let ann = rig.player("ann");
    let games =
        [["open", "hard"], ["hard", "open"]].map(|seats| rig.make(ann, create(&[3, 5, 7], &seats)));
    for game in &games {
        rig.make(ann, about("join", game));
    }
    hears_of_wait(&mut rig, ann, &games[1], &games[0]);

    rig.play(&[ann], take(&games[0], 0, 0, 1));
    rig.hears(ann, json!({"type": "moved", "game": games[0]}));
    rig.hears_nothing(ann);
}

#[test]
fn with_hints_off_the_ai_can_be_played_but_not_beside_another_game() {
    let mut rig = Rig::with(|config| config.hints = false);
    let Duel { ann, game, .. } = rig.duel(&[3, 5, 7], json!({}));
    let against_ai = create(&[3, 5, 7], &["me", "hard"]);
    rig.refused(ann, against_ai.clone(), "disabled");

    rig.call(ann, about("resign", &game));
    let game = rig.make(ann, against_ai.clone());
    rig.ask(ann, against_ai, json!({"code": "disabled", "game": game}));
    rig.play(&[ann], take(&game, 0, 0, 1));
}
