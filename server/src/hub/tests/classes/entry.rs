//! Getting into a class.

use super::*;

#[test]
fn a_name_on_the_roster_goes_to_the_first_who_asks_for_it() {
    let mut lesson = Lesson::open(&["Ann", "Ian", "Lan"]);
    let [first, second] = ["one", "two"].map(|name| lesson.rig.player(name));

    lesson.rig.refused(first, lesson.join("Zed"), "no_such_player");
    lesson.rig.ask(
        first,
        about("join", &lesson.class),
        json!({"code": "bad_name", "class": lesson.class}),
    );
    lesson.rig.ask(
        first,
        lesson.join(" ann "),
        json!({"type": "class", "role": "pupil", "you": "Ann"}),
    );
    lesson.rig.ask(first, lesson.join("Ann"), json!({"you": "Ann"}));
    lesson.rig.refused(first, lesson.join("Ian"), "bad_name");
    lesson.rig.refused(second, lesson.join("Ann"), "bad_name");

    let names = json!([{"name": "Ann", "claimed": true}, {"claimed": false}, {"claimed": false}]);
    lesson.rig.ask(second, lesson.request("roster", json!({})), json!({"names": names}));
    lesson.rig.wait(100);
    let pupils =
        json!([{"name": "Ann", "connected": true}, {"connected": false}, {"connected": false}]);
    lesson.rig.hears(lesson.teacher, json!({"type": "class", "pupils": pupils}));
}

#[test]
fn without_a_roster_a_pupil_gives_a_name_that_only_their_class_must_lack() {
    let mut lesson = Lesson::open(&[]);
    let other_class = lesson.rig.call(lesson.teacher, json!({"type": "open_class", "name": "5a"}));
    let [ann, other] = ["Ann", "Ann"].map(|name| lesson.rig.player(name));

    lesson.rig.ask(ann, about("join", &lesson.class), json!({"you": "Ann"}));
    lesson.rig.ask(other, lesson.request("roster", json!({})), json!({"names": []}));
    lesson.rig.refused(other, lesson.join("ANN"), "bad_name");
    let elsewhere = with(lesson.join("Ann"), json!({"game": other_class["class"]}));
    lesson.rig.ask(other, elsewhere, json!({"name": "5a", "you": "Ann"}));
}

#[test]
fn one_tap_of_the_teachers_gives_a_name_and_its_work_to_another_device() {
    let mut lesson = Lesson::with(&["Ann", "Ben"]);
    lesson.assign(&[task("who_wins", &[1])]);
    lesson.answer(0, 0, json!({"mover_wins": true}));
    lesson.teach("pair", json!({}));
    let game = lesson.game_of(0)["game"].take();
    lesson.manage("settings", json!({"locked": true}));
    lesson.crash();
    lesson.quieten();

    let tablet = lesson.rig.player("guest");
    lesson.rig.refused(tablet, lesson.join("Ann"), "game_full");
    let reclaim = with(lesson.join("ann"), json!({"reclaim": true}));
    lesson.rig.ask(tablet, reclaim, json!({"role": "applicant", "pupils": []}));
    lesson.rig.wait(100);
    lesson.rig.hears(lesson.teacher, json!({"applicants": [{"name": "Ann", "returning": true}]}));

    lesson.manage("admit", json!({"names": ["Ann"]}));
    lesson.rig.hears(tablet, json!({"type": "state", "game": game}));
    lesson.rig.hears(tablet, json!({"type": "class", "role": "pupil", "you": "Ann"}));
    lesson.rig.hears(tablet, json!({"type": "task", "progress": {"correct": true}}));
    lesson.rig.hears(lesson.pupils[0], json!({"type": "left_class"}));
    lesson.rig.refused(lesson.pupils[0], about("resign", &game), "no_such_game");
    assert_eq!(lesson.rig.call(tablet, about("resign", &game))["type"], "ended");
}

#[test]
fn with_approval_a_pupil_waits_for_as_long_as_they_stay() {
    let mut lesson = Lesson::open(&[]);
    lesson.manage("settings", json!({"approval": true}));
    lesson.assign(&[task("who_wins", &[1])]);
    let [rude, gone, ann] = ["Rude", "Gone", "Ann"].map(|name| {
        let pupil = lesson.rig.player("guest");
        lesson.rig.ask(pupil, lesson.join(name), json!({"role": "applicant", "you": name}));
        lesson.rig.hears_nothing(pupil);
        pupil
    });
    lesson.rig.refused(
        ann,
        lesson.request("answer", json!({"task": 0, "mover_wins": true})),
        "not_allowed",
    );

    lesson.rig.leave(gone);
    lesson.manage("turn_away", json!({"name": "Rude"}));
    lesson.rig.hears(rude, json!({"type": "left_class"}));
    let class = lesson.manage("admit", json!({"names": ["Rude", "Gone", "Ann"]}));
    assert_eq!(
        class["pupils"],
        json!([{"pupil": 0, "name": "Ann", "claimed": true, "connected": true}])
    );
    lesson.rig.hears(ann, json!({"role": "pupil"}));
    lesson.rig.hears(ann, json!({"type": "task"}));
}

#[test]
fn a_renamed_pupil_has_the_new_name_everywhere() {
    let mut lesson = Lesson::with(&["Ann", "Ben"]);
    lesson.teach("pair", json!({}));
    lesson.quieten();
    let taken = json!({"change": {"kind": "rename", "pupil": 0, "name": "ben"}});
    assert_eq!(lesson.teach("manage", taken)["code"], "bad_name");

    lesson.manage("rename", json!({"pupil": 0, "name": "Anna"}));
    assert_eq!(only(lesson.rig.drain(lesson.pupils[0]), "class")[0]["you"], "Anna");
    lesson.rig.wait(1);
    assert!(lesson.game_of(1)["seats"].to_string().contains("Anna"));
    lesson.crash();
    assert!(lesson.game_of(1)["seats"].to_string().contains("Anna"));
}

#[test]
fn a_name_that_is_left_or_released_can_be_claimed_again() {
    let mut lesson = Lesson::with(&["Ann", "Ben"]);
    lesson.rig.ask(lesson.pupils[0], about("resign", &lesson.class), json!({"type": "done"}));
    lesson.manage("release", json!({"pupils": [1]}));
    lesson.rig.refused(lesson.teacher, about("resign", &lesson.class), "not_allowed");

    assert_eq!(lesson.rig.call(lesson.pupils[0], lesson.join("Ben"))["you"], "Ben");
    assert_eq!(lesson.rig.call(lesson.pupils[1], lesson.join("Ann"))["you"], "Ann");
}

#[test]
fn thirty_pupils_who_keep_mistyping_the_code_still_get_in() {
    let mut lesson = Lesson::open(&[]);
    let pupils = [(); 30].map(|()| lesson.rig.player("guest"));
    for pupil in pupils.repeat(25) {
        lesson.rig.refused(pupil, json!({"type": "roster", "class": "22222O"}), "no_such_game");
    }
    for pupil in pupils {
        lesson.rig.ask(pupil, about("join", &lesson.class), json!({"role": "pupil"}));
    }
}

#[test]
fn a_class_is_refused_what_is_past_its_limits() {
    let names = Vec::from_iter((0..501).map(|number| format!("Pupil {number}")));
    let mut lesson = Lesson::open(&[]);
    let open = |roster: &[String]| json!({"type": "open_class", "name": "big", "roster": roster});
    lesson.rig.refused(lesson.teacher, open(&names), "limit_reached");
    lesson.rig.refused(lesson.teacher, open(&["Ann".into(), "ann".into()]), "bad_name");

    lesson.manage("add", json!({"names": names[..500]}));
    lesson.manage("add", json!({"names": names[..2]}));
    let one_more = json!({"change": {"kind": "add", "names": names[500..]}});
    assert_eq!(lesson.teach("manage", one_more)["code"], "limit_reached");

    let set = |count| json!({"tasks": vec![task("who_wins", &[1]); count]});
    assert_eq!(lesson.teach("assign", set(201))["code"], "limit_reached");
    for _ in 0..5 {
        assert_eq!(lesson.teach("assign", set(200))["type"], "class");
    }
    assert_eq!(lesson.teach("assign", set(1))["code"], "limit_reached");
    lesson.manage("close", json!({"tasks": [0]}));
    assert_eq!(lesson.teach("assign", set(1))["type"], "class");
}

#[test]
fn one_address_cannot_take_all_the_room_for_classes() {
    let mut rig = Rig::with(|config| config.limits.class_bytes = 64 * 1024);
    let open = json!({"type": "open_class", "name": "x"});
    let guest = rig.player_at(address(1));
    let opened = (0..20).filter(|_| rig.call(guest, open.clone())["type"] == "class").count();
    assert_eq!(opened, 12);

    let teacher = rig.player_at(address(2));
    assert_eq!(rig.call(teacher, open)["type"], "class");
}

#[test]
fn a_class_and_its_people_outlast_the_summer_and_a_retry_opens_no_second() {
    let mut lesson = Lesson::with(&["Ann"]);
    let open = json!({"type": "open_class", "name": "5a", "nonce": 7});
    let second = lesson.rig.call(lesson.teacher, open.clone())["class"].take();
    lesson.rig.crash(90 * DAY);
    lesson.rig.wait(MINUTE);

    let (_, welcome) = lesson.rig.hello(json!({"token": lesson.rig.token(lesson.pupils[0])}));
    assert_eq!(welcome["classes"], json!([{"class": lesson.class, "name": "4b", "role": "pupil"}]));
    let teacher = lesson.rig.again(lesson.teacher);
    assert_eq!(lesson.rig.call(teacher, open)["class"], second);
}

#[test]
fn a_players_other_connection_is_shown_the_class_that_they_join() {
    let mut lesson = Lesson::open(&["Ann"]);
    let tablet = lesson.rig.player("guest");
    let phone = lesson.rig.again(tablet);
    lesson.rig.call(tablet, lesson.join("Ann"));
    assert_eq!(only(lesson.rig.drain(phone), "class")[0]["you"], "Ann");
}

#[test]
fn one_who_waits_for_a_class_and_joins_another_is_told_that_the_wait_is_over() {
    let mut lesson = Lesson::open(&[]);
    lesson.manage("settings", json!({"approval": true}));
    let other = lesson.rig.call(lesson.teacher, json!({"type": "open_class", "name": "5a"}));
    let ann = lesson.rig.player("ann");
    lesson.rig.ask(ann, lesson.join("Ann"), json!({"role": "applicant"}));

    lesson.rig.ask(
        ann,
        about("join", &other["class"]),
        json!({"type": "left_class", "class": lesson.class}),
    );
    lesson.rig.hears(ann, json!({"role": "pupil", "class": other["class"]}));
}
