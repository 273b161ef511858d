//! What keys, clicks and time do.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::rig::*;
use crate::terminal::screen::Left;

fn last_move(rig: &Rig) -> &Value {
    &rig.sent.last().unwrap()["move"]
}

#[test]
fn arrows_vi_keys_and_typing_make_each_kind_of_move() {
    for (name, keys, played) in [
        ("classic", "↓↓←←", json!({"heap": 1, "take": 3})),
        ("classic", "kl", json!({"heap": 2, "take": 7})),
        ("classic", "2 3", json!({"heap": 1, "take": 3})),
        ("classic", "B3", json!({"heap": 1, "take": 3})),
        ("classic", "take 3 from row 2", json!({"heap": 1, "take": 3})),
        ("wythoff", "both 3", json!({"both": true, "take": 3})),
        ("1-3-4", "←←", json!({"heap": 0, "take": 3})),
        ("greedy", "↓↓", json!({"heap": 4, "take": 1})),
        ("wythoff", "↑→ ", json!({"both": true, "take": 9})),
        ("kayles", "↓→→→ ", json!({"heap": 0, "take": 2, "at": 2})),
        ("moore", "↓←↓↓←←", json!({"takes": [1, 0, 2, 0]})),
        ("21", "→→→", json!({"say": 1})),
        ("sum", "↑→", json!({"part": 2, "move": {"heap": 0, "take": 1, "at": 1}})),
    ] {
        let mut rig = Rig::at(preset(name), json!({}));
        assert_ne!(rig.press(keys).sent.last().unwrap()["type"], "move");
        assert_eq!(last_move(rig.press("\n")), &played, "{name} {keys}");
    }
}

#[test]
fn a_click_selects_and_a_second_plays() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.click("●", 4);
    assert!(rig.screen().contains("take 4 from row 2"));
    rig.click("×", 0);
    assert_eq!(last_move(&rig), &json!({"heap": 1, "take": 4}));

    let mut rig = Rig::at(preset("kayles"), json!({}));
    rig.click("▲", 6);
    rig.click("▲", 5);
    rig.click("×", 1);
    assert_eq!(last_move(&rig), &json!({"heap": 1, "take": 2, "at": 1}));
}

#[test]
fn the_coach_follows_the_selection_to_a_nim_sum_of_0() {
    let mut rig = Rig::at(preset("3-4-5"), json!({}));
    for (keys, sum) in [("c", "Nim-sum 2"), ("↓", "Nim-sum 3"), ("←", "Nim-sum 0")] {
        assert!(rig.press(keys).screen().contains(sum), "{}", rig.screen());
    }
}

#[test]
fn the_move_of_the_ai_comes_after_a_pause_and_an_idle_table_sets_no_timer() {
    let seats = json!([{"kind": "human", "name": "ann"}, {"kind": "ai", "name": "Computer"}]);
    let mut rig = Rig::at(preset("classic"), json!({"seats": seats}));
    rig.app.cx.bell = true;
    assert_eq!(rig.app.next_wake(), None);
    rig.moved(json!({"heap": 0, "take": 1}));
    rig.moved(json!({"heap": 1, "take": 1}));
    rig.wait(699);
    assert!(
        !rig.screen().contains("YOUR TURN") && !rig.app.cx.rings && rig.app.next_wake().is_some()
    );
    rig.wait(1);
    assert!(
        rig.screen().contains("YOUR TURN") && rig.app.cx.rings && rig.app.next_wake().is_none()
    );
}

#[test]
fn a_refused_move_says_why_and_the_turn_is_ours_again() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    let request = rig.press("1 9\n").sent.pop().unwrap();
    rig.answer(
        request,
        json!({"type": "error", "code": "illegal_move", "message": "Row 1 has only 3 stones."}),
    );
    assert!(rig.screen().contains("Row 1 has only 3 stones."));
    assert_eq!(last_move(rig.press("1 2\n")), &json!({"heap": 0, "take": 2}));
}

#[test]
fn resigning_takes_a_yes_and_muting_hides_the_others() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    assert_ne!(rig.press("xn").sent.last().unwrap()["type"], "resign");
    assert_eq!(rig.press("xy").sent.last().unwrap()["type"], "resign");
    rig.press("m")
        .hear(json!({"type": "said", "game": "K7QF2M", "seat": 1, "name": "bob", "text": "boo"}));
    assert!(!rig.screen().contains("boo"));
}

#[test]
fn the_form_makes_the_game_that_it_shows() {
    let mut rig = Rig::new(false);
    let create = rig.press("n4 4↓→↓→→↓→↓→↓→↓→→\n").sent.pop().unwrap();
    let seats = json!([{"kind": "open"}, {"kind": "open"}, {"kind": "ai", "level": "hard"}, {"kind": "me"}]);
    let clock = json!({"initial_ms": 180_000, "increment_ms": 2000});
    assert_eq!(
        create,
        json!({"type": "create", "position": nim(&[4, 4]), "seats": seats, "clock": clock, "public": true})
    );
}

#[test]
fn a_host_is_warned_only_when_others_are_there() {
    for (players, left) in [(1, Some(Left::Quit)), (2, None)] {
        let mut rig = Rig::new(true);
        rig.hear(json!({"type": "lobby", "player_count": players, "seek_count": 0, "open_count": 0, "playing_count": 0, "players": [], "open": [], "playing": []}));
        assert_eq!(rig.press("q").app.left, left);
        assert_eq!(rig.press("y").app.left, Some(Left::Quit));
    }
}

#[test]
fn selecting_at_random_never_gives_an_illegal_move_where_one_range_decides_it() {
    let (rng, keys) = (&mut StdRng::seed_from_u64(1), ['↑', '↓', '←', '→', ' ']);
    for name in
        ["classic", "1-3-4", "greedy", "fibonacci-misere", "wythoff", "kayles", "100", "sum"]
    {
        let mut rig = Rig::at(preset(name), json!({}));
        for _ in 0..60 {
            let screen = rig.press(&keys.choose(rng).unwrap().to_string()).screen();
            assert!(screen.contains("a second click confirms"), "{screen}");
        }
    }
}

#[test]
fn with_explain_a_move_of_the_ai_waits_beside_its_reasons() {
    let seats = json!([{"kind": "human", "name": "ann"}, {"kind": "ai", "name": "Computer"}]);
    let mut rig = Rig::at(preset("3-4-5"), json!({"seats": seats}));
    (rig.app.cx.explain, rig.app.cx.coach) = (true, true);
    rig.moved(json!({"heap": 0, "take": 1}));
    rig.moved(json!({"heap": 0, "take": 1}));
    rig.wait(60_000);
    assert!(
        rig.screen().contains("is about to take 1 from row 1")
            && rig.screen().contains("Nim-sum 3")
    );
    assert!(rig.press(" ").screen().contains("YOUR TURN") && rig.screen().contains("Nim-sum 0"));
}

#[test]
fn a_rematch_that_is_declined_leads_back_to_the_game_before() {
    let seats = json!([{"kind": "human", "name": "ann"}, {"kind": "open", "name": "bob"}]);
    let mut rig = Rig::at(
        preset("classic"),
        json!({"status": "waiting", "turn": null, "seats": seats, "rematch_of": "AAAAAA"}),
    );
    rig.hear(json!({"type": "ended", "game": "K7QF2M", "ply": 0, "result": {"winners": [], "reason": "aborted"}}));
    assert_eq!(rig.sent.last(), Some(&json!({"type": "watch", "game": "AAAAAA"})));
    assert!(rig.screen().contains("There is no rematch"));
}
