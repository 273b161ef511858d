//! A class's rounds, its tournament, its chat and its pauses.

use std::collections::BTreeSet;

use super::*;

fn names_at(state: &Value) -> BTreeSet<&str> {
    state["seats"].as_array().unwrap().iter().map(|seat| seat["name"].as_str().unwrap()).collect()
}

#[test]
fn a_round_pairs_those_who_are_here_and_free_with_the_computer_for_the_odd_one() {
    let mut lesson = Lesson::with(&["Ann", "Ben", "Cy", "Away"]);
    lesson.rig.leave(lesson.pupils[3]);
    lesson.teach("pair", json!({"nonce": 1}));
    assert_eq!(lesson.teach("pair", json!({"nonce": 1}))["games"].as_array().unwrap().len(), 2);
    assert_eq!(lesson.teach("pair", json!({}))["code"], "not_started");
    assert_eq!(lesson.teach("organise", json!({}))["code"], "not_over");

    let games = [0, 1, 2].map(|pupil| lesson.game_of(pupil));
    let seated = BTreeSet::from_iter(games.iter().flat_map(names_at));
    assert_eq!(seated, ["Ann", "Ben", "Computer (medium)", "Cy"].into());
    assert_eq!(
        lesson.rig.call(lesson.teacher, about("watch", &games[0]["game"]))["class"],
        lesson.class
    );

    lesson.manage("end_games", json!({}));
    lesson.rig.hears(lesson.pupils[0], json!({"type": "ended", "cause": {"kind": "teacher"}}));
}

#[test]
fn by_level_those_who_did_as_well_meet() {
    let mut lesson = Lesson::with(&["Ann", "Ben", "Cy", "Di"]);
    lesson.assign(&[task("who_wins", &[1])]);
    for pupil in 0..4 {
        lesson.answer(pupil, 0, json!({"mover_wins": pupil % 2 == 0}));
    }
    for _ in 0..8 {
        lesson.teach("pair", json!({"by": "level"}));
        assert_eq!(names_at(&lesson.game_of(0)), ["Ann", "Cy"].into());
        lesson.manage("end_games", json!({}));
    }
}

#[test]
fn the_teacher_plays_everyone_at_once_and_a_rematch_stays_in_the_class() {
    let mut lesson = Lesson::with(&["Ann", "Ben"]);
    lesson.rig.send(
        lesson.teacher,
        lesson.request("pair", json!({"by": "teacher", "position": nim(&[1])})),
    );
    assert_eq!(only(lesson.rig.drain(lesson.teacher), "state").len(), 2);

    let game = lesson.game_of(0)["game"].take();
    lesson.rig.call(lesson.pupils[0], take(&game, 0, 0, 1));
    let rematch =
        lesson.rig.call(lesson.pupils[0], with(about("rematch", &game), json!({"nonce": 1})));
    assert_eq!((&rematch["class"], names_at(&rematch)), (&lesson.class, ["Ann", "teacher"].into()));
    assert_eq!(
        lesson.rig.call(lesson.teacher, about("join", &rematch["game"]))["status"],
        "playing"
    );
}

#[test]
fn a_tournaments_games_are_listed_only_while_they_last() {
    let mut lesson = Lesson::with(&["Ann", "Ben"]);
    lesson.start_tournament();
    let first_leg = lesson.game_of(0)["game"].take();
    lesson.rig.call(lesson.pupils[0], about("resign", &first_leg));

    let second_leg = lesson.game_of(1)["game"].take();
    assert_eq!(
        lesson.rig.call(lesson.teacher, about("watch", &lesson.class))["games"],
        json!([second_leg])
    );
    assert_eq!(lesson.teach("pair", json!({}))["code"], "not_started");
}

#[test]
fn a_pause_stops_answers_moves_chat_and_clocks_even_across_a_restart() {
    let mut lesson = Lesson::with(&["Ann", "Ben"]);
    lesson.assign(&[task("who_wins", &[1])]);
    let cup = lesson.teach("organise", clock(60_000, 0));
    assert_eq!(cup["standings"].as_array().unwrap().len(), 2);
    assert_eq!(lesson.teach("organise", json!({}))["code"], "not_over");
    lesson.rig.call(lesson.teacher, start(&cup["tournament"]));
    let game = lesson.game_of(0)["game"].take();

    lesson.rig.wait(10_000);
    lesson.manage("settings", json!({"paused": true}));
    assert_eq!(
        only(lesson.rig.drain(lesson.pupils[0]), "class_settings")[0]["settings"]["paused"],
        true
    );
    lesson.rig.wait(10 * MINUTE);
    lesson.crash();
    lesson.rig.wait(10 * MINUTE);
    let ann = lesson.pupils[0];
    assert_eq!(lesson.answer(0, 0, json!({"mover_wins": true}))["code"], "disabled");
    assert_eq!(lesson.rig.call(ann, take(&game, 0, 0, 1))["code"], "disabled");
    assert_eq!(
        lesson.rig.call(ann, json!({"type": "chat", "game": game, "text": "hi"}))["code"],
        "disabled"
    );

    lesson.manage("settings", json!({"paused": false}));
    let state = lesson.game_of(0);
    assert_fits(&state, json!({"clocks_ms": [50_000, 60_000], "on_hold": null}));
    lesson.rig.wait(19_999);
    assert!(only(lesson.rig.drain(ann), "ended").is_empty());
    lesson.rig.wait(1);
    assert_eq!(only(lesson.rig.drain(ann), "ended")[0]["cause"]["kind"], "no_first_move");
}

#[test]
fn the_teacher_reads_the_chat_and_can_turn_it_off() {
    let mut lesson = Lesson::with(&["Ann", "Ben"]);
    lesson.teach("pair", json!({}));
    let game = lesson.game_of(0)["game"].take();
    let say = |text: &str| json!({"type": "chat", "game": game, "text": text});
    for number in 0..101 {
        lesson.rig.wait(3000);
        lesson.rig.call(lesson.pupils[number % 2], say(&number.to_string()));
    }
    assert_eq!(only(lesson.rig.drain(lesson.teacher), "said").len(), 101);

    lesson.crash();
    let latest = lesson.teach("class_chat", json!({}));
    assert_eq!(
        (&latest["lines"][1]["name"], &latest["lines"][1]["text"]),
        (&json!("Ben"), &json!("99"))
    );
    let earlier = lesson.teach("class_chat", json!({"before": latest["next"]}));
    assert_eq!((&earlier["lines"][0]["text"], &earlier["next"]), (&json!("0"), &Value::Null));

    lesson.manage("settings", json!({"chat": false}));
    assert_eq!(lesson.rig.call(lesson.pupils[0], say("hi"))["code"], "disabled");
}

#[test]
fn a_public_tournament_goes_on_when_its_entrant_leaves_the_class_whose_match_held_it_up() {
    let mut lesson = Lesson::with(&["Ann", "Ben"]);
    lesson.start_tournament();
    let ann = lesson.pupils[0];
    let eve = lesson.rig.player("eve");
    let cup = lesson.rig.call(eve, json!({"type": "organise"}))["tournament"].take();
    for player in [ann, eve] {
        lesson.rig.send(player, about("join", &cup));
    }
    lesson.rig.send(eve, start(&cup));
    assert!(lesson.rig.drain_only(eve, "state").is_empty());

    lesson.rig.send(ann, about("resign", &lesson.class));
    lesson.rig.wait(0);
    assert_eq!(lesson.rig.drain_only(eve, "state").len(), 1);
}
