//! The course and the analysis board.

use nimatron_engine::{Budget, Game};
use serde_json::{Value, from_value, json};

use super::rig::*;
use crate::terminal::screen::destination::Destination;

pub(super) fn course() -> Rig {
    let step = |step, title, done| json!({"step": step, "title": title, "done": done});
    let lessons = json!([
        {"title": "One row", "further": false, "steps": [step("a", "Your first game", true), step("b", "Won or lost?", false)]},
        {"title": "Sums of games", "further": true, "steps": [step("c", "Two games at once", false)]},
    ]);
    let mut rig = Rig::new();
    rig.press("w").answer(json!({"type": "course", "lessons": lessons, "next": "b"}));
    rig
}

/// A step with a table to fill in; `fields` replaces fields of its page.
pub(super) fn lesson(fields: Value) -> Rig {
    let position = nim(&[1, 2, 4]);
    let page = json!({
        "type": "lesson", "bookmark": {"step": "b", "seed": 1, "answered": 1}, "lesson": "Groups",
        "title": "Count the groups", "number": 2, "count": 4,
        "text": ["Split every row. Then count the groups of each size: how many 4s, 2s and 1s are there?"],
        "tables": [{"headings": ["Groups", "4s", "2s", "1s"], "rows": [["Count", "1", "1", "1"]]}],
        "cells": [{"label": "2-2", "answer": "lost"}, {"label": "1-2-4"}, {"label": "1-1-1"}],
        "board": {"position": position, "start": position, "goal": "taking the last stone wins", "legal": []},
        "task": "You face 1-2-4. Is that won or lost?", "choices": ["won", "lost"],
        "hints": ["Is every count even?"], "done": false, "next": "c",
    });
    let mut rig = Rig::new();
    rig.go(Destination::Lesson("b".into()));
    rig.answer(with_fields(page, fields));
    rig
}

pub(super) fn refuted_lesson() -> Rig {
    let refutation = json!({
        "move": {"heap": 0, "take": 1}, "position": nim(&[0, 2, 4]), "reply": {"heap": 2, "take": 2},
    });
    let text = "That leaves me 0-2-4. I take 2 from row 3, and leave you 0-2-2.";
    lesson(json!({"feedback": {"correct": false, "text": text, "refutation": refutation}}))
}

pub(super) fn analysis() -> Rig {
    let game = Game::new(from_value(nim(&[2, 3])).unwrap()).unwrap();
    let mut rig = Rig::new();
    rig.press("x").answer(json!({
        "type": "explored", "link": "eyJwbHkiOjF9", "start": nim(&[3, 3]), "title": "Nim 3-3",
        "rules": game.rules_text(), "moves": [{"heap": 0, "take": 1}, {"heap": 1, "take": 3}], "ply": 1,
        "position": game.position(), "verdict": "The second player is to move, and can force a win.",
        "judged": game.options(&mut Budget::default()).unwrap(),
    }));
    rig
}

#[test]
fn the_list_opens_the_step_to_go_on_with() {
    assert_eq!(*course().press("\n").last_sent(), json!({"type": "lesson", "step": "b"}));
}

#[test]
fn a_choice_is_sent_once_and_only_when_one_is_chosen() {
    let mut rig = lesson(json!({}));
    let sent_before = rig.sent.len();
    assert!(rig.press("\n").screen().contains("Choose an answer first"));
    assert!(rig.press("i").screen().contains("Hint 1 of 1: Is every count even?"));

    assert_eq!(rig.press("l\nw\n").last_sent()["choice"], 1);
    assert_eq!(rig.sent.len(), sent_before + 1);
}

#[test]
fn after_a_refutation_the_task_comes_back() {
    let mut rig = refuted_lesson();
    assert!(!rig.screen().contains("[ won ]"));
    assert!(rig.press("\n").screen().contains("[ won ]"));
}

#[test]
fn a_move_keeps_the_rest_of_a_line_only_if_it_is_the_next_one() {
    let line_after = |keys| {
        let sent = analysis().press(keys).last_sent().clone();
        (sent["moves"][1]["take"].as_u64(), sent["ply"].as_u64())
    };
    assert_eq!(line_after("u"), (Some(3), Some(0)));
    assert_eq!(line_after("f"), (Some(3), Some(2)));
    assert_eq!(line_after("w\n"), (Some(1), Some(2)));
}

#[test]
fn a_long_link_can_be_pasted() {
    let link = "x".repeat(600);
    assert_eq!(analysis().press(&format!("o{link}\n")).last_sent()["link"], link);
}

#[test]
fn a_move_that_is_refused_does_not_stay_in_the_way_of_the_next() {
    let position = nim(&[1, 2]);
    let legal = json!([{"heap": 0, "take": [1, 1]}, {"heap": 1, "take": [1, 2]}]);
    let board = json!({"position": position, "start": position, "goal": "", "legal": legal});
    let rigs = [lesson(json!({"board": board, "choices": []})), analysis(), super::screens::quiz()];
    for mut rig in rigs {
        rig.press("1 9\n")
            .answer(json!({"type": "error", "code": "illegal_move", "message": "No."}));
        let sent = rig.press("2 1\n").last_sent().to_string();
        assert!(sent.contains(r#"{"heap":1,"take":1}"#), "{sent}");
    }
}
