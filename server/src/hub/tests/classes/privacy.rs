//! What outsiders and other pupils cannot see, and what erasing leaves.

use super::*;

const NAMES: [&str; 4] = ["Annika", "Benedict", "Cyrus", "Dilys"];

/// Plays a class's tournament to its end, and gives its code and that of one of its games.
fn play_tournament(class: &mut TestClass) -> (Value, Value) {
    let cup = class.start_tournament();
    let mut game = Value::Null;
    while let Some(table) = class.rig.hub.tables().first() {
        game = json!(table.code);
        let [first, second] = [0, 1]
            .map(|seat| class.pupils[table.player_for(seat).unwrap().id.pupil_number() as usize]);
        class.rig.call(first, take(&game, 0, 0, 1));
        class.rig.call(second, about("resign", &game));
    }
    (cup, game)
}

#[test]
fn nothing_of_a_class_shows_in_public() {
    let mut class = TestClass::with(&NAMES);
    let (cup, finished) = play_tournament(&mut class);
    class.teach("organise", json!({}));
    class.teach("pair", json!({"by": "teacher"}));
    let running = class.game_of(0)["game"].take();
    let outsider = class.rig.player("outsider");
    let mut call = |request| class.rig.call(outsider, request);

    let lobby = call(json!({"type": "lobby"}));
    assert_eq!(lobby["players"].as_array().unwrap().len(), 2, "{lobby}");
    assert_fits(&lobby, json!({"playing": [], "tournaments": null}));
    assert_eq!(call(json!({"type": "leaderboard"}))["people"], json!([]));
    assert_eq!(call(json!({"type": "profile", "name": "Annika"}))["code"], "no_such_player");
    assert_eq!(call(challenge("Annika"))["code"], "no_such_player");
    assert_eq!(call(challenge("guest"))["code"], "not_allowed");
    assert_eq!(call(json!({"type": "history", "tournament": cup}))["code"], "no_such_game");
    for code in [&running, &finished, &cup] {
        for kind in ["watch", "join", "moves", "review", "rematch"] {
            assert_eq!(call(about(kind, code))["code"], "no_such_game", "{kind}");
        }
    }
    assert!(!call(admin(json!({"kind": "players"}))).to_string().contains("Annika"));

    assert_eq!(class.rig.call(class.pupils[1], challenge("guest"))["code"], "not_allowed");

    class.rig.call(class.pupils[0], about("resign", &running));
    for name in ["guest", "teacher"] {
        assert_eq!(
            class.rig.call(outsider, json!({"type": "history", "name": name}))["games"],
            json!([])
        );
    }
    assert_eq!(class.rig.call(class.pupils[0], about("review", &running))["type"], "review");
    assert_eq!(class.rig.call(class.teacher, about("review", &finished))["type"], "review");
}

#[test]
fn only_the_teacher_runs_the_class_and_sees_each_pupils_work() {
    let mut class = TestClass::with(&NAMES);
    class.assign(&[task("who_wins", &[1]), task("beat_computer", &[3])]);
    class.quieten();
    class.answer(0, 0, json!({"mover_wins": true}));
    let game =
        class.rig.call(class.pupils[0], class.request("play_task", json!({"task": 1})))["game"]
            .take();
    class.rig.wait(1000);
    class.rig.hears_nothing(class.pupils[1]);

    let outsider = class.rig.player("outsider");
    class.rig.refused(outsider, about("watch", &class.code), "not_allowed");
    let more = json!({"tasks": [task("who_wins", &[1])], "change": {"kind": "delete"}});
    for other in [outsider, class.pupils[1]] {
        for kind in
            ["assign", "results", "tasks", "export", "class_chat", "manage", "pair", "organise"]
        {
            class.rig.refused(other, class.request(kind, more.clone()), "not_allowed");
        }
        class.rig.refused(other, about("watch", &game), "no_such_game");
        class.rig.refused(other, about("moves", &game), "no_such_game");
    }
}

#[test]
fn a_removed_pupil_leaves_no_name_answer_or_game() {
    let mut class = TestClass::with(&NAMES[..2]);
    class.assign(&[task("who_wins", &[1])]);
    class.answer(0, 0, json!({"mover_wins": true}));
    let cup = class.start_tournament();
    let game = class.game_of(1)["game"].take();
    class.rig.call(class.pupils[0], json!({"type": "chat", "game": game, "text": "hi"}));

    class.manage("remove", json!({"pupil": 0}));
    assert_eq!(only(class.rig.drain(class.pupils[0]), "left_class").len(), 1);
    assert_eq!(only(class.rig.drain(class.pupils[1]), "ended")[0]["cause"]["kind"], "withdrew");
    assert_eq!(class.teach("tasks", json!({}))["tasks"][0]["totals"]["answered"], 0);
    assert_eq!(class.teach("class_chat", json!({}))["lines"], json!([]));
    class.rig.wait(1000);
    assert_eq!(class.rig.call(class.teacher, about("watch", &game))["code"], "no_such_game");
    assert_eq!(
        class.rig.call(class.teacher, about("watch", &cup))["standings"][1]["name"],
        "Former pupil"
    );
}

#[test]
fn a_deleted_class_leaves_nothing_and_its_code_is_never_used_again() {
    let mut class = TestClass::with(&NAMES);
    class.assign(&[task("beat_computer", &[3])]);
    class.rig.call(class.pupils[0], class.request("play_task", json!({"task": 0})));
    class.start_tournament();
    assert_eq!(class.manage("delete", json!({}))["type"], "done");
    assert_eq!(only(class.rig.drain(class.pupils[1]), "left_class").len(), 1);
    assert_eq!(class.rig.call(class.pupils[0], json!({"type": "explore"}))["type"], "explored");

    for &connection in class.pupils.iter().chain([&class.teacher]) {
        class.rig.leave(connection);
    }
    class.rig.wait(MINUTE);
    assert!(
        class.rig.hub.sizes().iter().all(|&(_, size)| size == 0),
        "{:?}",
        class.rig.hub.sizes()
    );

    let next_room = class.rig.hub.next_room();
    class.crash();
    class.rig.hears(class.teacher, json!({"code": "no_such_game"}));
    assert_eq!(class.rig.hub.next_room(), next_room);
}

#[test]
fn a_pupil_is_told_neither_a_kind_of_mistake_nor_an_earlier_answer() {
    let mut class = TestClass::with(&["Ann"]);
    class.assign(&[task("winning_move", &[1, 2])]);
    let answered = class.answer(0, 0, taking(1, 2));
    class.rig.send(class.pupils[0], about("watch", &class.code));
    let task = only(class.rig.drain(class.pupils[0]), "task").pop().unwrap();

    for progress in [&answered["progress"], &task["progress"]] {
        assert_eq!(progress["tries"], 1);
        assert!(progress["mistakes"].is_null() && progress["first"].is_null(), "{progress}");
    }
    assert_eq!(class.answers_of(0)[0]["mistakes"], json!(["other_ending"]));
}

#[test]
fn a_pupil_gets_no_help_from_a_class_of_their_own_and_cannot_leave_a_pause() {
    let mut class = TestClass::with(&["Ann"]);
    let ann = class.pupils[0];
    class.assign(&[task("who_wins", &[1, 2])]);
    let own = class.rig.call(ann, json!({"type": "open_class", "name": "mine"}))["class"].take();
    let assign = json!({"type": "assign", "class": own, "tasks": [task("beat_computer", &[1, 2])]});
    assert_eq!(class.rig.call(ann, assign)["code"], "disabled");

    class.manage("settings", json!({"paused": true}));
    assert_eq!(class.rig.call(ann, about("resign", &class.code))["code"], "disabled");
}

#[test]
fn a_class_that_explains_mistakes_does_not_while_another_allows_no_help() {
    let mut class = TestClass::with(&["Ann"]);
    let ann = class.pupils[0];
    class.manage("settings", json!({"help": "always"}));
    class.assign(&[task("who_wins", &[1, 2])]);
    let explained = class.answer(0, 0, json!({"mover_wins": false}))["text"].take();

    let strict =
        class.rig.call(class.teacher, json!({"type": "open_class", "name": "5c"}))["class"].take();
    class.rig.call(ann, json!({"type": "join", "game": strict}));
    let assign = json!({"type": "assign", "class": strict, "tasks": [task("who_wins", &[1, 2])]});
    class.rig.call(class.teacher, assign);
    let bare = class.answer(0, 0, json!({"mover_wins": false}))["text"].take();
    assert!(explained.as_str().unwrap().starts_with("No: you can"), "{explained}");
    assert_eq!(bare, "No, that is not right.");
}

#[test]
fn an_outsider_cannot_offer_a_pupil_a_rematch_but_can_accept_one() {
    let mut class = TestClass::with(&["Ann"]);
    let ann = class.pupils[0];
    let outsider = class.rig.player("outsider");
    let game = class.rig.call(ann, create(&[3], &["me", "open"]))["game"].take();
    class.rig.call(outsider, about("join", &game));
    class.rig.call(ann, take(&game, 0, 0, 3));

    assert_eq!(class.rig.call(outsider, about("rematch", &game))["code"], "not_allowed");
    assert_eq!(class.rig.call(ann, about("rematch", &game))["status"], "waiting");
    assert_eq!(class.rig.call(outsider, about("rematch", &game))["status"], "playing");
}
