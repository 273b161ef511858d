//! A class's results, in messages and as CSV.

use nimatron_protocol::MAX_MESSAGE_BYTES;

use super::*;

#[test]
fn results_are_exported_by_pupil_by_task_and_by_answer_with_names_as_text() {
    let mut class = TestClass::with(&["Zoë, A", "=1+1"]);
    class.teach("assign", json!({"title": "Pairs", "tasks": [task("winning_move", &[1, 3])]}));
    class.assign(&[task("who_wins", &[2, 2])]);
    class.rig.wait(3000);
    class.answer(0, 0, taking(0, 1));
    class.answer(0, 0, taking(1, 2));
    class.answer(1, 1, json!({"mover_wins": false}));

    let mut csv = |by| class.teach("export", json!({"by": by}))["csv"].as_str().unwrap().to_owned();
    let totals = "answered,right_first,solved,tries,seconds,other_ending,wrong_row,wrong_count";
    assert_eq!(
        csv("pupil"),
        format!(
            "name,{totals},task 1,task 2\n\"Zoë, A\",1,0,1,2,3,0,1,0,0,\n'=1+1,1,1,1,1,3,0,0,0,,1\n"
        )
    );
    assert_eq!(
        csv("task"),
        format!(
            "task,set,position,ending,ask,{totals}\n\
             1,Pairs,Nim 1-3,normal,winning_move,1,0,1,2,3,0,1,0\n\
             2,,Nim 2-2,normal,who_wins,1,1,1,1,3,0,0,0\n"
        )
    );
    assert!(csv("answer").ends_with(
        "\"Zoë, A\",1,0,1,2,3,take 1 from row 1,wrong_row\n'=1+1,2,1,1,1,3,cannot win,\n"
    ));

    let second_set = class.teach("results", json!({"set": 1}));
    assert_eq!(second_set["pupils"][0]["answers"], json!([]));
    assert_eq!(second_set["pupils"][1]["answers"][0]["task"], 1);
}

#[test]
fn long_results_come_in_pages_that_miss_nothing() {
    let names = Vec::from_iter((0..25).map(|number| format!("Pupil {number}")));
    let mut class = TestClass::with(&Vec::from_iter(names.iter().map(String::as_str)));
    for _ in 0..2 {
        class.assign(&vec![task("who_wins", &[1]); 101]);
    }
    for pupil in class.pupils.clone() {
        let answer = |task| class.request("answer", json!({"task": task, "mover_wins": true}));
        let answers = Vec::from_iter((0..202).map(answer));
        class.rig.send_together(pupil, &answers);
    }

    let mut count_in_pages = |kind: &str, count: &dyn Fn(&Value) -> usize| {
        let mut pages = vec![class.teach(kind, json!({}))];
        while let Some(from) = pages.last().unwrap()["next"].as_u64() {
            pages.push(class.teach(kind, json!({"from": from})));
        }
        assert!(
            pages.len() > 1 && pages.iter().all(|page| page.to_string().len() < MAX_MESSAGE_BYTES)
        );
        pages.iter().map(count).sum::<usize>()
    };
    assert_eq!(count_in_pages("results", &|page| page["pupils"].as_array().unwrap().len()), 25);
    assert_eq!(count_in_pages("tasks", &|page| page["tasks"].as_array().unwrap().len()), 202);
    assert_eq!(count_in_pages("export", &|page| page["csv"].as_str().unwrap().lines().count()), 26);
}

#[test]
fn a_very_large_first_move_is_marked_but_not_repeated() {
    let mut class = TestClass::with(&["Ann"]);
    let heaps = vec![10; 100];
    let position = json!({"variant": "moore", "heaps": heaps, "k": 100, "ending": "normal"});
    class.assign(&[json!({"ask": "winning_move", "position": position})]);
    assert_eq!(class.answer(0, 0, json!({"move": {"takes": heaps}}))["correct"], true);
    assert_eq!(class.answers_of(0)[0]["first"], Value::Null);
}
