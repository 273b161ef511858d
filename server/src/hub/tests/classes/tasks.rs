//! Setting tasks, and answering them.

use super::*;

/// A draft with a task for each line of a text, under the rules of a position.
fn draft(text: &str, like: &Value) -> Value {
    json!({"type": "draft", "source": "text", "text": text, "position": like, "ask": "who_wins"})
}

#[test]
fn every_pupil_gets_each_task_and_nothing_of_its_answer() {
    let mut class = TestClass::with(&["Ann", "Ben"]);
    let set =
        json!({"tasks": [task("winning_move", &[1, 2]), task("who_wins", &[2, 2])], "nonce": 5});
    class.teach("assign", set.clone());
    class.teach("assign", set);

    for pupil in class.pupils.clone() {
        let first = class.rig.hears(pupil, json!({"type": "task", "class": class.code, "task": 0}));
        let fields = Vec::from_iter(first.as_object().unwrap().keys());
        assert_eq!(
            fields,
            ["ask", "class", "position", "question", "rules", "set", "task", "title", "type"]
        );
        class.rig.hears(pupil, json!({"task": 1, "ask": "who_wins", "position": nim(&[2, 2])}));
        class.rig.hears_nothing(pupil);
    }
}

#[test]
fn the_first_try_is_marked_and_a_repeated_answer_is_no_new_try() {
    let mut class = TestClass::with(&["Ann"]);
    class.assign(&[task("winning_move", &[1, 3])]);
    class.rig.wait(4000);
    assert_eq!(class.answer(0, 0, taking(0, 2))["code"], "illegal_move");
    assert_eq!(class.answer(0, 0, json!({"mover_wins": true}))["code"], "bad_message");
    assert_eq!(class.answer(0, 1, taking(0, 1))["code"], "no_such_task");

    let wrong = class.answer(0, 0, taking(0, 1));
    assert_fits(&wrong, json!({"correct": false, "text": "No, that is not right."}));
    class.crash();
    assert_eq!(class.answer(0, 0, taking(0, 1))["progress"], wrong["progress"]);
    assert_eq!(only(class.rig.drain(class.teacher), "marked").len(), 0);

    class.rig.wait(2000);
    assert_eq!(class.answer(0, 0, taking(1, 1))["progress"]["stuck"], true);
    assert_eq!(class.answer(0, 0, taking(1, 2))["correct"], true);
    assert_eq!(only(class.rig.drain(class.teacher), "marked").len(), 2);
    let expected = json!([{
        "task": 0, "correct": false, "tries": 3, "solved": true, "time_ms": 6000,
        "first": taking(0, 1), "mistakes": ["wrong_row", "wrong_count"],
    }]);
    assert_eq!(class.answers_of(0), expected);
}

#[test]
fn a_lost_position_has_no_winning_move() {
    let mut class = TestClass::with(&["Ann"]);
    class.assign(&[task("winning_move", &[2, 2]), task("winning_move", &[2, 1])]);
    assert_eq!(class.answer(0, 0, taking(0, 1))["correct"], false);
    assert_eq!(class.answer(0, 0, json!({"mover_wins": false}))["correct"], true);
    assert_eq!(class.answer(0, 1, json!({"mover_wins": false}))["correct"], false);
}

#[test]
fn a_set_with_a_task_that_cannot_be_marked_is_refused_whole() {
    let mut class = TestClass::with(&["Ann"]);
    for (bad, code) in [
        (json!({"ask": "who_wins", "position": too_hard_sum()}), "too_hard"),
        (task("winning_move", &[0]), "bad_position"),
        (task("who_wins", &[1; 400]), "bad_position"),
        (task("guess", &[1]), "bad_message"),
        (json!({"ask": "lesson", "step": "none"}), "bad_message"),
    ] {
        let refusal = class.teach("assign", json!({"tasks": [task("who_wins", &[1]), bad]}));
        assert_eq!(refusal["code"], code);
        assert!(refusal["message"].as_str().unwrap().starts_with("Task 2: "), "{refusal}");
    }
    class.rig.hears_nothing(class.pupils[0]);
}

#[test]
fn a_pupil_who_comes_later_gets_only_the_open_tasks() {
    let mut class = TestClass::open(&["Ann"]);
    class.assign(&[task("who_wins", &[1]), task("who_wins", &[2])]);
    class.manage("close", json!({"tasks": [0]}));
    class.crash();

    let ann = class.rig.player("guest");
    class.rig.ask(ann, class.join("Ann"), json!({"type": "class"}));
    class.rig.hears(ann, json!({"type": "task", "task": 1}));
    class.rig.refused(
        ann,
        class.request("answer", json!({"task": 0, "mover_wins": true})),
        "game_over",
    );
}

#[test]
fn a_large_set_reaches_a_large_class_in_parts_and_each_task_once() {
    let names = Vec::from_iter((0..40).map(|number| format!("Pupil {number}")));
    let mut class = TestClass::with(&Vec::from_iter(names.iter().map(String::as_str)));
    class.assign(&vec![task("who_wins", &[1]); 200]);
    let first_part = class.rig.drain(class.pupils[0]).len();
    assert!((1..200).contains(&first_part));

    let second_tab = class.rig.again(class.pupils[1]);
    class.rig.send(second_tab, about("watch", &class.code));
    class.rig.wait(1000);
    for pupil in [class.pupils[39], second_tab] {
        let tasks = only(class.rig.drain(pupil), "task");
        assert!(tasks.iter().map(|task| task["task"].as_u64().unwrap()).eq(0..200));
    }
}

#[test]
fn no_help_reaches_a_pupil_while_a_task_is_open_unless_the_teacher_allows_it() {
    let mut class = TestClass::with(&["Ann"]);
    let ann = class.pupils[0];
    let requests = [
        json!({"type": "analyse", "position": nim(&[1, 3])}),
        json!({"type": "explore"}),
        json!({"type": "lesson"}),
        json!({"type": "guess", "puzzle": {"seed": 1}}),
        json!({"type": "draft", "source": "tasks", "tasks": [task("who_wins", &[1, 3])]}),
        create(&[1, 3], &["hard", "me"]),
    ];
    let expect = |class: &mut TestClass, code: Value| {
        for request in &requests {
            assert_eq!(class.rig.call(ann, request.clone())["code"], code, "{request}");
        }
    };

    expect(&mut class, Value::Null);
    class.assign(&[task("winning_move", &[1, 3])]);
    expect(&mut class, json!("disabled"));
    class.manage("settings", json!({"help": "always"}));
    expect(&mut class, Value::Null);
    assert!(
        class.answer(0, 0, taking(0, 1))["text"].as_str().unwrap().contains("your opponent can")
    );

    class.manage("close", json!({"tasks": [0]}));
    class.manage("settings", json!({"help": "between_tasks"}));
    expect(&mut class, Value::Null);
    class.manage("settings", json!({"help": "never"}));
    expect(&mut class, json!("disabled"));
}

#[test]
fn a_game_against_the_computer_is_a_try_and_the_pupil_has_the_winning_seat() {
    let mut class = TestClass::with(&["Ann"]);
    let ann = class.pupils[0];
    class.assign(&[task("beat_computer", &[3]), task("beat_computer", &[1, 1])]);
    let [play_won, play_lost] =
        [0, 1].map(|task| class.request("play_task", json!({"task": task})));

    let state = class.rig.call(ann, play_won.clone());
    assert_eq!(
        (&state["you"], &state["task"], &state["origin"]["kind"]),
        (&json!(0), &json!(0), &json!("class"))
    );
    assert_eq!(class.rig.call(ann, play_won.clone())["game"], state["game"]);
    assert_eq!(class.rig.call(ann, about("hint", &state["game"]))["code"], "disabled");
    class.rig.send(ann, take(&state["game"], 0, 0, 1));
    assert_eq!(only(class.rig.drain(ann), "answered")[0]["correct"], false);

    let again = class.rig.call(ann, play_won)["game"].take();
    class.rig.send(ann, take(&again, 0, 0, 3));
    let answer = &class.answers_of(0)[0];
    assert_fits(answer, json!({"correct": false, "solved": true, "tries": 2}));

    assert_eq!(class.rig.call(ann, play_lost)["you"], 1);
    class.manage("close", json!({"tasks": [1]}));
    assert_eq!(only(class.rig.drain(ann), "ended")[0]["cause"]["kind"], "teacher");
    assert_eq!(class.answers_of(0).as_array().unwrap().len(), 1);
}

#[test]
fn a_step_of_the_course_that_is_set_is_open_and_counts_its_wrong_answers() {
    let mut class = TestClass::with(&["Ann"]);
    let ann = class.pupils[0];
    class.assign(&[json!({"ask": "lesson", "step": "mark-two-rows"})]);
    assert_eq!(
        class.rig.call(ann, json!({"type": "lesson", "step": "nim-sum"}))["code"],
        "disabled"
    );

    let mut page = class.rig.call(ann, json!({"type": "lesson", "step": "mark-two-rows"}));
    let mut wrong_answers = 0;
    while page["done"] == false {
        let attempt =
            |choice| json!({"type": "attempt", "bookmark": page["bookmark"], "choice": choice});
        let (first, second) = (attempt(0), attempt(1));
        class.rig.call(ann, first.clone());
        page = class.rig.call(ann, first);
        if page["feedback"]["correct"] == false {
            wrong_answers += 1;
            page = class.rig.call(ann, second);
        }
    }

    let answer = &class.answers_of(0)[0];
    assert!(wrong_answers > 0);
    assert_fits(answer, json!({"correct": false, "solved": true}));
    assert_eq!(answer["tries"], wrong_answers + 1);
}

#[test]
fn a_set_is_drafted_from_text_or_a_deal_and_kept_by_its_teacher() {
    let mut class = TestClass::open(&[]);
    let mut call = |request| class.rig.call(class.teacher, request);
    let text = |text| draft(text, &nim(&[1]));
    let drafted = call(text("A;B\n1;3\n2;2"))["tasks"].take();
    assert_eq!(drafted[0]["solution"], "Yes. To win, take 2 from row 2.");
    assert_eq!(drafted[1]["solution"], "No. Every move loses.");
    assert!(call(text("1 2\n3,,4"))["message"].as_str().unwrap().starts_with("Line 2: "));

    let deal = json!({
        "type": "draft", "source": "deal", "variant": "nim", "level": 4, "count": 10,
        "ask": "beat_computer",
    });
    let dealt = call(deal)["tasks"].take();
    assert_eq!(dealt.as_array().unwrap().len(), 10);
    assert!(dealt.as_array().unwrap().iter().all(|task| task["ask"] == "beat_computer"));

    assert_eq!(
        call(json!({"type": "save_set", "title": "Starter", "tasks": drafted}))["titles"],
        json!(["Starter"])
    );
    class.crash();
    let named = |kind| json!({"type": kind, "title": "Starter"});
    let other = class.rig.player("other");
    assert_eq!(class.rig.call(other, named("saved_set"))["code"], "no_such_task");
    let saved = class.rig.call(class.teacher, named("saved_set"));
    assert_eq!(saved["tasks"], json!([task("who_wins", &[1, 3]), task("who_wins", &[2, 2])]));
    assert_eq!(class.rig.call(class.teacher, named("delete_set"))["titles"], json!([]));
}

#[test]
fn what_is_too_large_or_unknown_is_neither_drafted_nor_saved_nor_set() {
    let mut class = TestClass::open(&[]);
    let large = nim(&[1; 300]);
    let save = |task| json!({"type": "save_set", "title": "Mine", "tasks": [task]});
    let help = json!({"change": {"kind": "settings", "help": "sometimes"}});

    for (request, cause) in [
        (draft("1 2", &large), "too large"),
        (draft(&"1 2\n".repeat(300), &nim(&[1])), "Line 201: A set has at most 200"),
        (save(json!({"ask": "who_wins", "position": large})), "too large"),
        (save(json!({"ask": "lesson", "step": "x".repeat(65)})), "no step"),
        (class.request("manage", help), "never, between_tasks or always"),
    ] {
        let answer = class.rig.call(class.teacher, request);
        assert!(answer["message"].as_str().unwrap().contains(cause), "{answer}");
    }
}
