//! Works through the whole course, with every wrong answer on the way.

use std::collections::HashSet;

use nimatron_engine::{Budget, Game};
use nimatron_protocol::{Attempt, LessonPage, LessonQuery, Move};
use serde_json::json;

use super::step::{Kind, all_steps};
use super::{attempt, open};
use crate::model::Progress;

fn start(step: &str, seed: u64) -> LessonPage {
    let query = LessonQuery::builder().step(step).build();
    open(&query, &Progress::default(), seed).unwrap()
}

fn send(answer: &Attempt) -> LessonPage {
    attempt(answer).unwrap()
}

fn play(page: &LessonPage, played: Move) -> LessonPage {
    send(&Attempt::builder().bookmark(page.bookmark.clone()).played(played).build())
}

fn game(page: &LessonPage) -> Game {
    Game::new(page.board.clone().unwrap().position).unwrap()
}

/// The page that each possible answer leads to.
fn outcomes(page: &LessonPage) -> Vec<LessonPage> {
    if page.choices.is_empty() {
        let options = game(page).options(&mut Budget::default()).unwrap().options;
        return options.into_iter().map(|option| play(page, option.played)).collect();
    }
    let choose = |choice| Attempt::builder().bookmark(page.bookmark.clone()).choice(choice).build();
    (0..page.choices.len()).map(|choice| send(&choose(choice))).collect()
}

/// Every page on the way through a step, those of wrong answers included. The last is done.
fn walk(step: &str, seed: u64) -> Vec<LessonPage> {
    let mut page = start(step, seed);
    let mut pages = Vec::new();
    for _ in 0..20 {
        pages.push(page.clone());
        if page.done {
            return pages;
        }
        let (right, wrong): (Vec<_>, Vec<_>) =
            outcomes(&page).into_iter().partition(|next| next.feedback.as_ref().unwrap().correct);
        assert!(page.choices.is_empty() || right.len() == 1, "{step}");
        pages.extend(wrong);

        // In an exam nothing is called wrong until the end, so the engine says what to play.
        let winning = page.board.as_ref().filter(|_| page.choices.is_empty());
        let winning =
            winning.and_then(|_| game(&page).winning_move(2, &mut Budget::default()).unwrap());
        page = winning.map_or_else(|| right[0].clone(), |played| play(&page, played));
    }
    panic!("{step} does not end");
}

#[test]
fn every_step_has_a_hint_and_a_way_through_and_a_wrong_answer() {
    let mut ids = HashSet::new();
    for placed in all_steps() {
        let id = &placed.step.id;
        assert!(ids.insert(id), "{id}");
        let pages = walk(id, 1);
        assert!(!pages[0].hints.is_empty(), "{id}");
        let is_wrong = |page: &LessonPage| page.feedback.as_ref().is_some_and(|said| !said.correct);
        assert!(pages.iter().any(is_wrong) || matches!(placed.step.kind, Kind::Exam), "{id}");
    }
}

#[test]
fn a_losing_move_is_refuted_and_taken_back() {
    for placed in all_steps().filter(|placed| matches!(placed.step.kind, Kind::Win { .. })) {
        let page = start(&placed.step.id, 1);
        for option in game(&page).options(&mut Budget::default()).unwrap().options {
            let next = play(&page, option.played.clone());
            let feedback = next.feedback.unwrap();
            assert_eq!(feedback.correct, option.wins);
            assert_eq!(next.bookmark == page.bookmark, !option.wins);
            assert_eq!(
                feedback.refutation.map(|shown| shown.played),
                (!option.wins).then_some(option.played)
            );
        }
    }
}

#[test]
fn a_refutation_takes_the_last_stones_as_soon_as_it_may() {
    let page = start("win-fibonacci", 1);
    let said = |take| play(&page, Move::Take { heap: 0, take }).feedback.unwrap().text;
    assert!(said(5).ends_with("I take 7 from row 1, which is the last move, and I win."));
    assert!(said(2).ends_with("you leave 4, I leave 0, and I have made the last move."));
}

#[test]
fn an_exam_gives_no_help_and_names_the_slip_only_at_the_end() {
    let mut page = play(&start("final-misere", 5), Move::Take { heap: 2, take: 7 });
    for _ in 0..8 {
        if !page.feedback.as_ref().unwrap().correct {
            break;
        }
        assert!(page.hints.is_empty() && page.tables.is_empty() && !page.done);
        let option = game(&page).options(&mut Budget::default()).unwrap().options.remove(0);
        page = play(&page, option.played);
    }

    let text = page.feedback.unwrap().text;
    assert!(text.contains("Your slip was to take 7 from row 3, when you faced 3-5-7."), "{text}");
    assert!(page.bookmark.moves.is_empty() && !page.done);
}

#[test]
fn no_term_is_used_before_the_step_that_explains_it() {
    let terms = [
        ("position", "mark-two-rows"),
        ("group", "split-a-row"),
        ("balanced", "count-the-groups"),
        ("nim-sum", "nim-sum"),
        ("xor", "truth-table"),
        ("binary", "truth-table"),
        ("misère", "single-stones"),
        ("p-position", "p-and-n"),
        ("mex", "mex"),
        ("value", "values"),
    ];
    let mut unexplained = terms.to_vec();
    for placed in all_steps() {
        let id = placed.step.id.as_str();
        let explained_here = placed.step.text.join(" ").to_lowercase();
        for (term, _) in unexplained.extract_if(.., |(_, step)| *step == id) {
            assert!(explained_here.contains(term), "{id} {term}");
        }

        for page in walk(id, 2) {
            let said = page.feedback.map(|feedback| feedback.text);
            let words = json!([page.text, page.task, page.hints, page.choices, said]).to_string();
            // Line mode keeps these words for the result of a game.
            assert!(!words.contains("You win") && !words.contains("You lose"), "{id}");
            for (term, _) in &unexplained {
                assert!(!words.to_lowercase().contains(term), "{id} uses {term}");
            }
        }
    }
    assert_eq!(unexplained, []);
}

#[test]
fn the_engine_agrees_with_the_answers_and_tables_that_the_lessons_write_out() {
    let step = |id: &str| all_steps().find(|placed| placed.step.id == id).unwrap();
    let analysis = |id, written: &str| {
        let rows = Vec::from_iter(written.split('-').map(|size| size.trim().parse().unwrap()));
        step(id).game_on(&rows).analyse(&mut Budget::default()).unwrap()
    };
    let has_one_right_choice = |id, is_right: &dyn Fn(&str) -> bool| {
        let Kind::Choose { choices, right } = &step(id).step.kind else { panic!("{id}") };
        assert_eq!(
            Vec::from_iter(choices.iter().filter(|choice| is_right(choice))),
            [right],
            "{id}"
        );
    };
    let table = |id| step(id).step.table.as_ref().unwrap();

    for id in ["the-pattern", "equal-rows", "losing-pairs"] {
        has_one_right_choice(id, &|choice| !analysis(id, choice).mover_wins);
    }
    let [Move::Take { heap, take }] = analysis("which-row", "1-4-6").winning_moves[..] else {
        panic!()
    };
    has_one_right_choice("which-row", &|choice| choice == (heap + 1).to_string());
    has_one_right_choice("what-to-leave", &|choice| choice == (6 - take).to_string());

    for id in ["the-pattern", "equal-rows"] {
        for row in &table(id).rows {
            assert!(row[1].split(',').all(|one| analysis(id, one).mover_wins == (row[0] == "won")));
        }
    }
    assert!(
        table("losing-pairs").rows.iter().all(|row| !analysis("losing-pairs", &row[0]).mover_wins)
    );
    let values = table("play-the-values");
    for (size, value) in values.headings.iter().zip(&values.rows[0]).skip(1) {
        assert_eq!(analysis("play-the-values", size).grundy, value.parse().ok());
    }
}

#[test]
fn an_answer_that_does_not_fit_its_step_is_refused() {
    let take = json!({"heap": 0, "take": 1});
    let a_move = json!({"move": take});
    let a_choice = json!({"choice": 0});
    for (bookmark, answer, why) in [
        (json!({"step": "nowhere"}), &a_choice, "no step of that name"),
        (json!({"step": "first-game"}), &a_choice, "with a \"move\" alone"),
        (json!({"step": "first-game"}), &json!({"move": {"heap": 0, "take": 3}}), "1 or 2"),
        (json!({"step": "first-game", "moves": vec![&take; 9]}), &a_move, "is empty"),
        (json!({"step": "the-pattern"}), &a_move, "with a \"choice\" alone"),
        (json!({"step": "the-pattern"}), &json!({"choice": 4}), "no such choice"),
        (json!({"step": "the-pattern", "moves": [take]}), &a_choice, "not one of this step's"),
        (json!({"step": "won-or-lost", "answered": 99}), &a_choice, "is done"),
    ] {
        let mut request = answer.clone();
        request["bookmark"] = bookmark;
        request["bookmark"]["seed"] = json!(1);
        let asked: Attempt = serde_json::from_value(request).unwrap();
        let refusal = attempt(&asked).unwrap_err();
        assert!(refusal.message.contains(why), "{refusal}");
    }
}
