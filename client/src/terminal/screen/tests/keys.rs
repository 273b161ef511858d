//! What keys, clicks and time do.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::rig::*;
use crate::terminal::screen::Left;
use crate::terminal::screen::destination::Destination;

fn last_move(rig: &Rig) -> &Value {
    &rig.last_sent()["move"]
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
        ("dawsons-chess", "↓→", json!({"heap": 0, "take": 2, "at": 5})),
        ("dawsons-chess", "↓→ ←", json!({"heap": 0, "take": 3, "at": 3})),
        ("treblecross", "2 4 6", json!({"heap": 1, "take": 3, "at": 3})),
        ("moore", "↓←↓↓←←", json!({"takes": [1, 0, 2, 0]})),
        ("21", "→→→", json!({"say": 1})),
        ("sum", "↑→", json!({"part": 2, "move": {"heap": 0, "take": 1, "at": 1}})),
    ] {
        let mut rig = Rig::at(preset(name), json!({}));
        assert_ne!(rig.press(keys).last_sent()["type"], "move");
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

    // The first click takes the two pins at the end, and the second adds their neighbour.
    let mut rig = Rig::at(preset("dawsons-chess"), json!({}));
    rig.click("▲", 6);
    rig.click("▲", 4);
    rig.click("×", 1);
    assert_eq!(last_move(&rig), &json!({"heap": 0, "take": 3, "at": 4}));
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
    rig.app.cx.preferences.bell = true;
    assert_eq!(rig.app.next_wake(), None);
    rig.moved(json!({"heap": 0, "take": 1}));
    rig.moved(json!({"heap": 1, "take": 1}));
    rig.wait(699);
    assert!(!rig.screen().contains("YOUR TURN"));
    assert!(!rig.app.cx.bell_is_due);
    assert!(rig.app.next_wake().is_some());

    rig.wait(1);
    assert!(rig.screen().contains("YOUR TURN"));
    assert!(rig.app.cx.bell_is_due);
    assert!(rig.app.next_wake().is_none());
}

#[test]
fn a_refused_move_says_why_and_the_turn_is_ours_again() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    rig.press("1 9\n").answer(
        json!({"type": "error", "code": "illegal_move", "message": "Row 1 has only 3 stones."}),
    );
    assert!(rig.screen().contains("Row 1 has only 3 stones."));
    assert_eq!(last_move(rig.press("1 2\n")), &json!({"heap": 0, "take": 2}));
}

#[test]
fn resigning_takes_a_yes_and_muting_hides_the_others() {
    let mut rig = Rig::at(preset("classic"), json!({}));
    assert_ne!(rig.press("xn").last_sent()["type"], "resign");
    assert_eq!(rig.press("xy").last_sent()["type"], "resign");
    rig.press("m")
        .receive(json!({"type": "said", "game": CODE, "seat": 1, "name": "bob", "text": "boo"}));
    assert!(!rig.screen().contains("boo"));
}

#[test]
fn the_form_makes_the_game_that_it_shows() {
    let mut rig = Rig::new();
    let create = rig.press("n4 4↓→↓→→↓→↓→↓→↓→→\n").sent.pop().unwrap();
    let seats = json!([
        {"kind": "open"}, {"kind": "open"}, {"kind": "ai", "level": "hard"}, {"kind": "me"},
    ]);
    let clock = json!({"initial_ms": 180_000, "increment_ms": 2000});
    let expected = json!({
        "type": "create", "position": nim(&[4, 4]), "seats": seats, "clock": clock, "public": true,
    });
    assert_eq!(create, expected);
}

#[test]
fn a_take_and_break_game_is_made_by_ticking() {
    let mut rig = Rig::new();
    let screen = rig.press("n←↓↓→↓ ↓↓ ").screen();
    for text in ["Your own (0.65)", "[x] nothing", "[ ] one row", "only if pins are left on both"] {
        assert!(screen.contains(text), "{text}\n{screen}");
    }
    assert_eq!(rig.press("\n").last_sent()["position"]["code"], "0.65");
}

#[test]
fn a_host_is_warned_only_when_others_are_there() {
    for (players, left) in [(1, Some(Left::Quit)), (2, None)] {
        let mut rig = Rig::hosting();
        rig.receive(lobby_of(players));
        assert_eq!(rig.press("q").app.left, left);
        assert_eq!(rig.press("y").app.left, Some(Left::Quit));
    }
}

#[test]
fn selecting_at_random_never_gives_an_illegal_move_where_one_range_decides_it() {
    let rng = &mut StdRng::seed_from_u64(1);
    let keys = ['↑', '↓', '←', '→', ' '];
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
    rig.app.cx.explains_ai = true;
    rig.app.cx.coach.is_open = true;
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
    let result = json!({"winners": [], "reason": "aborted"});
    rig.receive(json!({"type": "ended", "game": CODE, "ply": 0, "result": result}));
    assert_eq!(rig.sent.last(), Some(&json!({"type": "watch", "game": "AAAAAA"})));
    assert!(rig.screen().contains("There is no rematch"));
}

#[test]
fn another_match_is_sought_on_the_terms_of_the_first() {
    let seek = json!({
        "type": "seek", "rated": true, "variants": ["kayles"], "opponent": "human",
        "clock": {"initial_ms": 60_000, "increment_ms": 0},
    });
    let mut rig = Rig::new();
    rig.send(seek.clone());
    rig.answer(json!({"type": "seeking"}));

    let legs = [
        json!({"game": "FIRST1", "origin": {"kind": "seek"}, "rated": {"leg": 1}}),
        json!({
            "game": CODE, "origin": {"kind": "match"}, "rated": {"leg": 2}, "rematch_of": "FIRST1",
        }),
    ];
    for leg in legs {
        let result = json!({"winners": [0], "reason": "resigned"});
        let ended = json!({"type": "ended", "game": leg["game"], "ply": 0, "result": result});
        rig.receive(with_fields(state(&preset("kayles")), leg));
        rig.receive(ended);
    }

    let sent_before = rig.sent.len();
    assert!(rig.screen().contains("r another match"));
    assert_eq!(rig.press("r").sent[sent_before..], [seek]);
}

#[test]
fn help_does_not_open_over_itself() {
    let mut rig = Rig::new();
    assert!(rig.press("??").screen().contains("Nimatron  Help"));
    assert!(rig.press("⎋").screen().contains("Nimatron  Lobby"));
}

#[test]
fn leaving_a_table_declines_the_rematch_that_is_on_offer() {
    let result = json!({"winners": [0], "reason": "resigned"});
    let mut rig =
        Rig::at(preset("classic"), json!({"status": "over", "turn": null, "result": result}));
    rig.receive(
        json!({"type": "rematch_offer", "game": "CCCCCC", "rematch_of": CODE, "name": "bob"}),
    );

    let sent = rig.press("⎋").last_sent();
    assert_eq!(sent, &json!({"type": "resign", "game": "CCCCCC"}));
}

#[test]
fn a_view_that_arrives_late_does_not_cover_a_game_that_has_just_begun() {
    let mut rig = Rig::new();
    rig.go(Destination::History);
    rig.receive(with_fields(state(&preset("kayles")), json!({"origin": {"kind": "seek"}})));
    let table = rig.screen();
    assert!(table.contains("Kayles"), "{table}");

    assert_eq!(rig.last_sent()["type"], "history");
    rig.answer(json!({"type": "history", "name": "ann", "games": []}));
    assert_eq!(rig.screen(), table);
}

#[test]
fn a_review_that_arrives_late_does_not_cover_a_game_that_has_just_begun() {
    let mut rig = Rig::new();
    rig.go(Destination::Review("EARLIER".into()));
    rig.answer(json!({"type": "review", "game": "EARLIER", "moves": [], "accuracy": []}));
    rig.receive(with_fields(state(&preset("kayles")), json!({"origin": {"kind": "seek"}})));
    let table = rig.screen();
    assert!(table.contains("Kayles"), "{table}");

    assert_eq!(rig.last_sent(), &json!({"type": "watch", "game": "EARLIER"}));
    let result = json!({"winners": [0], "reason": "resigned"});
    let finished = json!({"game": "EARLIER", "status": "over", "turn": null, "result": result});
    rig.answer(with_fields(state(&preset("classic")), finished));
    assert_eq!(rig.screen(), table);
}
