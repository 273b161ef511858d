//! Notices, and refusals that are about another game.

use serde_json::json;

use super::rig::*;

#[test]
fn a_game_against_the_computer_that_must_wait_for_another_leads_there() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.press("⎋p").answer(no_help_in(CODE));
    assert!(!rig.press("n").screen().contains("You have another game"));

    rig.press("p").answer(no_help_in(CODE));
    assert_eq!(rig.press("y").last_sent(), &json!({"type": "join", "game": CODE}));
    rig.answer(state(&preset("classic")));
    assert!(rig.screen().contains("Nim 3-5-7"));
}

#[test]
fn the_reason_outlasts_the_waiting_game_that_is_called_off() {
    let mut rig = Rig::waiting();
    rig.receive(json!({"type": "notice", "text": "The server is full."}));
    let result = json!({"winners": [], "reason": "aborted"});
    rig.receive(json!({"type": "ended", "game": CODE, "ply": 0, "result": result}));

    let screen = rig.screen();
    assert!(screen.contains("Lobby") && screen.contains("The server is full."), "{screen}");
}
