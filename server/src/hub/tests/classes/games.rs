//! A class's rounds, its tournament, its chat and its pauses.

use std::collections::BTreeSet;

use super::*;

fn names_at(state: &Value) -> BTreeSet<&str> {
    state["seats"].as_array().unwrap().iter().map(|seat| seat["name"].as_str().unwrap()).collect()
}

#[test]
fn a_round_pairs_those_who_are_here_and_free_with_the_computer_for_the_odd_one() {
    let mut class = TestClass::with(&["Ann", "Ben", "Cy", "Away"]);
    class.rig.leave(class.pupils[3]);
    class.teach("pair", json!({"nonce": 1}));
    assert_eq!(class.teach("pair", json!({"nonce": 1}))["games"].as_array().unwrap().len(), 2);
    assert_eq!(class.teach("pair", json!({}))["code"], "not_started");
    assert_eq!(class.teach("organise", json!({}))["code"], "not_over");

    let games = [0, 1, 2].map(|pupil| class.game_of(pupil));
    let seated = BTreeSet::from_iter(games.iter().flat_map(names_at));
    assert_eq!(seated, ["Ann", "Ben", "Computer (medium)", "Cy"].into());
    assert_eq!(
        class.rig.call(class.teacher, about("watch", &games[0]["game"]))["class"],
        class.code
    );

    class.manage("end_games", json!({}));
    class.rig.hears(class.pupils[0], json!({"type": "ended", "cause": {"kind": "teacher"}}));
}

#[test]
fn by_level_those_who_did_as_well_meet() {
    let mut class = TestClass::with(&["Ann", "Ben", "Cy", "Di"]);
    class.assign(&[task("who_wins", &[1])]);
    for pupil in 0..4 {
        class.answer(pupil, 0, json!({"mover_wins": pupil % 2 == 0}));
    }
    for _ in 0..8 {
        class.teach("pair", json!({"by": "level"}));
        assert_eq!(names_at(&class.game_of(0)), ["Ann", "Cy"].into());
        class.manage("end_games", json!({}));
    }
}

#[test]
fn the_teacher_plays_everyone_at_once_and_a_rematch_stays_in_the_class() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    class.rig.send(
        class.teacher,
        class.request("pair", json!({"by": "teacher", "position": nim(&[1])})),
    );
    assert_eq!(only(class.rig.drain(class.teacher), "state").len(), 2);

    let game = class.game_of(0)["game"].take();
    class.rig.call(class.pupils[0], take(&game, 0, 0, 1));
    let rematch =
        class.rig.call(class.pupils[0], with(about("rematch", &game), json!({"nonce": 1})));
    assert_eq!((&rematch["class"], names_at(&rematch)), (&class.code, ["Ann", "teacher"].into()));
    assert_eq!(class.rig.call(class.teacher, about("join", &rematch["game"]))["status"], "playing");
}

#[test]
fn a_tournaments_games_are_listed_only_while_they_last() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    class.start_tournament();
    let first_leg = class.game_of(0)["game"].take();
    class.rig.call(class.pupils[0], about("resign", &first_leg));

    let second_leg = class.game_of(1)["game"].take();
    assert_eq!(
        class.rig.call(class.teacher, about("watch", &class.code))["games"],
        json!([second_leg])
    );
    assert_eq!(class.teach("pair", json!({}))["code"], "not_started");
}

#[test]
fn a_pause_stops_answers_moves_chat_and_clocks_even_across_a_restart() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    class.assign(&[task("who_wins", &[1])]);
    let cup = class.teach("organise", clock(60_000, 0));
    assert_eq!(cup["standings"].as_array().unwrap().len(), 2);
    assert_eq!(class.teach("organise", json!({}))["code"], "not_over");
    class.rig.call(class.teacher, start(&cup["tournament"]));
    let game = class.game_of(0)["game"].take();

    class.rig.wait(10_000);
    class.manage("settings", json!({"paused": true}));
    assert_eq!(
        only(class.rig.drain(class.pupils[0]), "class_settings")[0]["settings"]["paused"],
        true
    );
    class.rig.wait(10 * MINUTE);
    class.crash();
    class.rig.wait(10 * MINUTE);
    let ann = class.pupils[0];
    assert_eq!(class.answer(0, 0, json!({"mover_wins": true}))["code"], "disabled");
    assert_eq!(class.rig.call(ann, take(&game, 0, 0, 1))["code"], "disabled");
    assert_eq!(
        class.rig.call(ann, json!({"type": "chat", "game": game, "text": "hi"}))["code"],
        "disabled"
    );

    class.manage("settings", json!({"paused": false}));
    let state = class.game_of(0);
    assert_fits(&state, json!({"clocks_ms": [50_000, 60_000], "on_hold": null}));
    class.rig.wait(19_999);
    assert!(only(class.rig.drain(ann), "ended").is_empty());
    class.rig.wait(1);
    assert_eq!(only(class.rig.drain(ann), "ended")[0]["cause"]["kind"], "no_first_move");
}

#[test]
fn the_teacher_reads_the_chat_and_can_turn_it_off() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    class.teach("pair", json!({}));
    let game = class.game_of(0)["game"].take();
    let say = |text: &str| json!({"type": "chat", "game": game, "text": text});
    for number in 0..101 {
        class.rig.wait(3000);
        class.rig.call(class.pupils[number % 2], say(&number.to_string()));
    }
    assert_eq!(only(class.rig.drain(class.teacher), "said").len(), 101);

    class.crash();
    let latest = class.teach("class_chat", json!({}));
    assert_eq!(
        (&latest["lines"][1]["name"], &latest["lines"][1]["text"]),
        (&json!("Ben"), &json!("99"))
    );
    let earlier = class.teach("class_chat", json!({"before": latest["next"]}));
    assert_eq!((&earlier["lines"][0]["text"], &earlier["next"]), (&json!("0"), &Value::Null));

    class.manage("settings", json!({"chat": false}));
    assert_eq!(class.rig.call(class.pupils[0], say("hi"))["code"], "disabled");
}

#[test]
fn a_public_tournament_goes_on_when_its_entrant_leaves_the_class_whose_match_held_it_up() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    class.start_tournament();
    let ann = class.pupils[0];
    let eve = class.rig.player("eve");
    let cup = class.rig.call(eve, json!({"type": "organise"}))["tournament"].take();
    for player in [ann, eve] {
        class.rig.send(player, about("join", &cup));
    }
    class.rig.send(eve, start(&cup));
    assert!(class.rig.drain_only(eve, "state").is_empty());

    class.rig.send(ann, about("resign", &class.code));
    class.rig.wait(0);
    assert_eq!(class.rig.drain_only(eve, "state").len(), 1);
}
