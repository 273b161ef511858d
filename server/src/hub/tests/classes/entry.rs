//! Getting into a class.

use super::*;

#[test]
fn a_name_on_the_roster_goes_to_the_first_who_asks_for_it() {
    let mut class = TestClass::open(&["Ann", "Ian", "Lan"]);
    let [first, second] = ["one", "two"].map(|name| class.rig.player(name));

    class.rig.refused(first, class.join("Zed"), "no_such_player");
    class.rig.ask(
        first,
        about("join", &class.code),
        json!({"code": "bad_name", "class": class.code}),
    );
    class.rig.ask(
        first,
        class.join(" ann "),
        json!({"type": "class", "role": "pupil", "you": "Ann"}),
    );
    class.rig.ask(first, class.join("Ann"), json!({"you": "Ann"}));
    class.rig.refused(first, class.join("Ian"), "bad_name");
    class.rig.refused(second, class.join("Ann"), "bad_name");

    let names = json!([{"name": "Ann", "claimed": true}, {"claimed": false}, {"claimed": false}]);
    class.rig.ask(second, class.request("roster", json!({})), json!({"names": names}));
    class.rig.wait(100);
    let pupils =
        json!([{"name": "Ann", "connected": true}, {"connected": false}, {"connected": false}]);
    class.rig.hears(class.teacher, json!({"type": "class", "pupils": pupils}));
}

#[test]
fn without_a_roster_a_pupil_gives_a_name_that_only_their_class_must_lack() {
    let mut class = TestClass::open(&[]);
    let other_class = class.rig.call(class.teacher, json!({"type": "open_class", "name": "5a"}));
    let [ann, other] = ["Ann", "Ann"].map(|name| class.rig.player(name));

    class.rig.ask(ann, about("join", &class.code), json!({"you": "Ann"}));
    class.rig.ask(other, class.request("roster", json!({})), json!({"names": []}));
    class.rig.refused(other, class.join("ANN"), "bad_name");
    let elsewhere = with(class.join("Ann"), json!({"game": other_class["class"]}));
    class.rig.ask(other, elsewhere, json!({"name": "5a", "you": "Ann"}));
}

#[test]
fn one_tap_of_the_teachers_gives_a_name_and_its_work_to_another_device() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    class.assign(&[task("who_wins", &[1])]);
    class.answer(0, 0, json!({"mover_wins": true}));
    class.teach("pair", json!({}));
    let game = class.game_of(0)["game"].take();
    class.manage("settings", json!({"locked": true}));
    class.crash();
    class.quieten();

    let tablet = class.rig.player("guest");
    class.rig.refused(tablet, class.join("Ann"), "game_full");
    let reclaim = with(class.join("ann"), json!({"reclaim": true}));
    class.rig.ask(tablet, reclaim, json!({"role": "applicant", "pupils": []}));
    class.rig.wait(100);
    class.rig.hears(class.teacher, json!({"applicants": [{"name": "Ann", "returning": true}]}));

    class.manage("admit", json!({"names": ["Ann"]}));
    class.rig.hears(tablet, json!({"type": "state", "game": game}));
    class.rig.hears(tablet, json!({"type": "class", "role": "pupil", "you": "Ann"}));
    class.rig.hears(tablet, json!({"type": "task", "progress": {"correct": true}}));
    class.rig.hears(class.pupils[0], json!({"type": "left_class"}));
    class.rig.refused(class.pupils[0], about("resign", &game), "no_such_game");
    assert_eq!(class.rig.call(tablet, about("resign", &game))["type"], "ended");
}

#[test]
fn with_approval_a_pupil_waits_for_as_long_as_they_stay() {
    let mut class = TestClass::open(&[]);
    class.manage("settings", json!({"approval": true}));
    class.assign(&[task("who_wins", &[1])]);
    let [rude, gone, ann] = ["Rude", "Gone", "Ann"].map(|name| {
        let pupil = class.rig.player("guest");
        class.rig.ask(pupil, class.join(name), json!({"role": "applicant", "you": name}));
        class.rig.hears_nothing(pupil);
        pupil
    });
    class.rig.refused(
        ann,
        class.request("answer", json!({"task": 0, "mover_wins": true})),
        "not_allowed",
    );

    class.rig.leave(gone);
    class.manage("turn_away", json!({"name": "Rude"}));
    class.rig.hears(rude, json!({"type": "left_class"}));
    let admitted = class.manage("admit", json!({"names": ["Rude", "Gone", "Ann"]}));
    assert_eq!(
        admitted["pupils"],
        json!([{"pupil": 0, "name": "Ann", "claimed": true, "connected": true}])
    );
    class.rig.hears(ann, json!({"role": "pupil"}));
    class.rig.hears(ann, json!({"type": "task"}));
}

#[test]
fn a_renamed_pupil_has_the_new_name_everywhere() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    class.teach("pair", json!({}));
    class.quieten();
    let taken = json!({"change": {"kind": "rename", "pupil": 0, "name": "ben"}});
    assert_eq!(class.teach("manage", taken)["code"], "bad_name");

    class.manage("rename", json!({"pupil": 0, "name": "Anna"}));
    assert_eq!(only(class.rig.drain(class.pupils[0]), "class")[0]["you"], "Anna");
    class.rig.wait(1);
    assert!(class.game_of(1)["seats"].to_string().contains("Anna"));
    class.crash();
    assert!(class.game_of(1)["seats"].to_string().contains("Anna"));
}

#[test]
fn a_name_that_is_left_or_released_can_be_claimed_again() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    class.rig.ask(class.pupils[0], about("resign", &class.code), json!({"type": "done"}));
    class.manage("release", json!({"pupils": [1]}));
    class.rig.refused(class.teacher, about("resign", &class.code), "not_allowed");

    assert_eq!(class.rig.call(class.pupils[0], class.join("Ben"))["you"], "Ben");
    assert_eq!(class.rig.call(class.pupils[1], class.join("Ann"))["you"], "Ann");
}

#[test]
fn thirty_pupils_who_keep_mistyping_the_code_still_get_in() {
    let mut class = TestClass::open(&[]);
    let pupils = [(); 30].map(|()| class.rig.player("guest"));
    for pupil in pupils.repeat(25) {
        class.rig.refused(pupil, json!({"type": "roster", "class": "22222O"}), "no_such_game");
    }
    for pupil in pupils {
        class.rig.ask(pupil, about("join", &class.code), json!({"role": "pupil"}));
    }
}

#[test]
fn a_class_is_refused_what_is_past_its_limits() {
    let names = Vec::from_iter((0..501).map(|number| format!("Pupil {number}")));
    let mut class = TestClass::open(&[]);
    let open = |roster: &[String]| json!({"type": "open_class", "name": "big", "roster": roster});
    class.rig.refused(class.teacher, open(&names), "limit_reached");
    class.rig.refused(class.teacher, open(&["Ann".into(), "ann".into()]), "bad_name");

    class.manage("add", json!({"names": names[..500]}));
    class.manage("add", json!({"names": names[..2]}));
    let one_more = json!({"change": {"kind": "add", "names": names[500..]}});
    assert_eq!(class.teach("manage", one_more)["code"], "limit_reached");

    let set = |count| json!({"tasks": vec![task("who_wins", &[1]); count]});
    assert_eq!(class.teach("assign", set(201))["code"], "limit_reached");
    for _ in 0..5 {
        assert_eq!(class.teach("assign", set(200))["type"], "class");
    }
    assert_eq!(class.teach("assign", set(1))["code"], "limit_reached");
    class.manage("close", json!({"tasks": [0]}));
    assert_eq!(class.teach("assign", set(1))["type"], "class");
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
    let mut class = TestClass::with(&["Ann"]);
    let open = json!({"type": "open_class", "name": "5a", "nonce": 7});
    let second = class.rig.call(class.teacher, open.clone())["class"].take();
    class.rig.crash(90 * DAY);
    class.rig.wait(MINUTE);

    let (_, welcome) = class.rig.hello(json!({"token": class.rig.token(class.pupils[0])}));
    assert_eq!(welcome["classes"], json!([{"class": class.code, "name": "4b", "role": "pupil"}]));
    let teacher = class.rig.again(class.teacher);
    assert_eq!(class.rig.call(teacher, open)["class"], second);
}

#[test]
fn a_players_other_connection_is_shown_the_class_that_they_join() {
    let mut class = TestClass::open(&["Ann"]);
    let tablet = class.rig.player("guest");
    let phone = class.rig.again(tablet);
    class.rig.call(tablet, class.join("Ann"));
    assert_eq!(only(class.rig.drain(phone), "class")[0]["you"], "Ann");
}

#[test]
fn one_who_waits_for_a_class_and_joins_another_is_told_that_the_wait_is_over() {
    let mut class = TestClass::open(&[]);
    class.manage("settings", json!({"approval": true}));
    let other = class.rig.call(class.teacher, json!({"type": "open_class", "name": "5a"}));
    let ann = class.rig.player("ann");
    class.rig.ask(ann, class.join("Ann"), json!({"role": "applicant"}));

    class.rig.ask(
        ann,
        about("join", &other["class"]),
        json!({"type": "left_class", "class": class.code}),
    );
    class.rig.hears(ann, json!({"role": "pupil", "class": other["class"]}));
}
