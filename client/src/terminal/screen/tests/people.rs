//! Challenges, profiles and the player's own settings.

use serde_json::json;

use super::rig::*;
use crate::terminal::screen::Left;

#[test]
fn a_challenge_is_accepted_declined_or_left_for_later() {
    for (key, answer) in [("y", "join"), ("n", "resign"), ("⎋", "lobby")] {
        let mut rig = Rig::new();
        rig.receive(challenge());
        assert_eq!(rig.app.window_title(), "Will you play? - Nimatron");
        assert_eq!(rig.press("\n").press(key).last_sent()["type"], answer);
    }
}

#[test]
fn a_challenge_that_is_withdrawn_leaves_the_lobby() {
    let mut rig = Rig::new();
    rig.receive(challenge());
    rig.receive(json!({"type": "offer_ended", "game": "CCCCCC"}));
    assert!(!rig.screen().contains("challenges you"));
    assert!(rig.screen().contains("The offer from bob no longer stands."));
}

#[test]
fn a_challenge_is_made_by_name_unless_it_would_be_refused() {
    let mut rig = Rig::new();
    rig.press("dBob\n").answer(profile());
    let seats = json!([{"kind": "me"}, {"kind": "player", "name": "bob"}]);
    assert_eq!(rig.press("4 4\n").last_sent()["seats"], seats);

    let mut rig = Rig::new();
    rig.press("dbob\n").answer(with_fields(profile(), json!({"challenges": false})));
    assert!(rig.screen().contains("bob takes no challenges."));
}

#[test]
fn a_challenge_that_is_accepted_opens_from_the_lobby_but_not_over_another_view() {
    let seats = json!([seat("ann"), {"kind": "open", "name": "bob"}]);
    let waiting = json!({"status": "waiting", "turn": null, "seats": seats});
    for (keys, shown) in [("⎋", "▶ YOUR TURN ◀"), ("⎋n", "Your game K7QF2M has begun")] {
        let mut rig = Rig::at(preset("classic"), waiting.clone());
        assert!(rig.screen().contains("Waiting for bob to accept the challenge."));
        rig.press(keys).receive(state(&preset("classic")));
        assert!(rig.screen().contains(shown), "{}", rig.screen());
    }
}

#[test]
fn the_lobby_and_the_title_say_when_it_is_our_turn() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.moved(json!({"heap": 0, "take": 1}));
    assert!(!rig.press("⎋").screen().contains("YOUR TURN"));
    assert_eq!(rig.app.window_title(), "Nimatron");

    rig.moved(json!({"heap": 0, "take": 1}));
    assert!(rig.screen().contains("K7QF2M  YOUR TURN against bob"));
    assert_eq!(rig.app.window_title(), "Your turn - Nimatron");
}

#[test]
fn a_name_that_is_refused_can_be_mended() {
    let mut rig = Rig::new();
    rig.press("a").answer(json!({"type": "account", "devices": 1, "challenges": true}));
    rig.press("nbob\n").answer(json!({"type": "error", "code": "bad_name", "message": "Taken."}));
    assert!(rig.screen().contains("Taken."));

    assert_eq!(rig.press("by\n").last_sent(), &json!({"type": "rename", "name": "bobby"}));
    rig.answer(json!({"type": "renamed", "name": "bobby"}));
    assert!(rig.screen().contains("Change your name, which is bobby"));
    assert_eq!(rig.press("uy").app.left, Some(Left::Link));
}

#[test]
fn a_match_ends_with_the_change_in_rating() {
    let mut rig = Rig::at(preset("classic"), json!({"rated": {"leg": 2}, "score": [0, 1]}));
    let result = json!({"winners": [1], "reason": "resigned"});
    rig.receive(json!({"type": "ended", "game": CODE, "ply": 0, "result": result}));
    rig.answer(profile());
    let screen = rig.screen();
    assert!(screen.contains("Your rating is now 1338 (-162)."), "{screen}");
}

#[test]
fn a_host_is_not_suspended_under_other_players() {
    let mut rig = Rig::hosting();
    assert!(rig.app.may_suspend());
    rig.receive(lobby_of(2));
    assert!(!rig.app.may_suspend());
}

#[test]
fn a_game_from_another_device_does_not_cover_one_against_a_person() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.receive(with_fields(state(&preset("kayles")), json!({"game": "OTHER1"})));
    let screen = rig.screen();
    assert!(
        screen.contains("Nim 3-5-7 · K7QF2M") && screen.contains("OTHER1 has begun"),
        "{screen}"
    );
}
