//! The quiz and the course, and the progress that is kept of them.

use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

fn puzzle(rig: &mut Rig, player: ConnectionId, fields: Value) -> Value {
    rig.ask(player, with(json!({"type": "puzzle"}), fields), json!({"type": "puzzle"}))
}

fn guess(posed: &Value, answer: Value) -> Value {
    with(json!({"type": "guess", "puzzle": posed["puzzle"]}), answer)
}

/// A right answer to a puzzle, and a wrong one.
fn answers(rig: &mut Rig, player: ConnectionId, posed: &Value) -> [Value; 2] {
    let explore = json!({"type": "explore", "position": posed["position"]});
    let judged = rig.ask(player, explore, json!({"type": "explored"}))["judged"].take();
    [true, false].map(|is_right| {
        if posed["ask"] == "who_wins" {
            return json!({"mover_wins": judged["mover_wins"] == is_right});
        }
        let mut options = judged["options"].as_array().unwrap().iter();
        json!({"move": options.find(|option| option["wins"] == is_right).unwrap()["move"]})
    })
}

fn answer_rightly(rig: &mut Rig, player: ConnectionId, posed: &Value) {
    let [right, _] = answers(rig, player, posed);
    rig.ask(player, guess(posed, right), json!({"correct": true}));
}

fn has_progress(rig: &mut Rig, player: ConnectionId, levels: Value, steps: Value) {
    let progress = rig.ask(player, json!({"type": "progress"}), json!({"type": "progress"}));
    assert_eq!((&progress["levels"], &progress["steps"]), (&levels, &steps));
}

#[test]
fn a_right_guess_earns_the_next_level_and_a_wrong_move_is_refuted() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    for seed in 0..12 {
        let posed = puzzle(&mut rig, ann, json!({"level": 4, "seed": seed}));
        let [right, wrong] = answers(&mut rig, ann, &posed);
        rig.ask(ann, guess(&posed, json!({})), json!({"correct": false, "next_level": 4}));
        rig.ask(ann, guess(&posed, right), json!({"correct": true, "next_level": 5}));

        let expected = json!({"correct": false, "next_level": 4});
        let solution = rig.ask(ann, guess(&posed, wrong.clone()), expected);
        if posed["ask"] == "winning_move" {
            let refutation = &solution["refutation"];
            assert_eq!(refutation["move"], wrong["move"]);
            assert!(solution["mistake"].is_string());
            let reply = json!({
                "type": "analyse", "position": refutation["position"], "move": refutation["reply"],
            });
            rig.ask(ann, reply, json!({"mover_wins": false}));
        }
    }
    rig.refused(ann, json!({"type": "puzzle", "variant": "chomp"}), "bad_position");
    rig.refused(ann, json!({"type": "puzzle", "seed": u64::MAX}), "bad_message");
    puzzle(&mut rig, ann, json!({"resume": true}));
}

#[test]
fn a_level_and_an_unanswered_puzzle_belong_to_the_player_and_survive_a_crash() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    has_progress(&mut rig, ann, json!({}), json!([]));
    let first = puzzle(&mut rig, ann, json!({"variant": "kayles"}));
    for _ in 0..2 {
        answer_rightly(&mut rig, ann, &first);
    }
    let second = puzzle(&mut rig, ann, json!({"variant": "kayles"}));
    assert_eq!(second["puzzle"]["level"], 2);
    let unearned = json!({"puzzle": {"variant": "kayles", "level": 9, "seed": 1}});
    rig.ask(ann, guess(&unearned, json!({})), json!({"correct": false}));

    rig.crash(0);
    let ann = rig.again(ann);
    has_progress(&mut rig, ann, json!({"kayles": 2}), json!([]));
    assert_eq!(puzzle(&mut rig, ann, json!({"resume": true}))["puzzle"], second["puzzle"]);
    assert_ne!(puzzle(&mut rig, ann, json!({"variant": "kayles"}))["puzzle"], second["puzzle"]);
    assert_eq!(puzzle(&mut rig, ann, json!({}))["puzzle"]["level"], 1);

    let bob = rig.player("bob");
    has_progress(&mut rig, bob, json!({}), json!([]));
}

#[test]
fn a_kind_of_mistake_comes_back_after_two_other_puzzles_until_it_is_got_right() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let mut posed = (0..20).map(|seed| puzzle(&mut rig, ann, json!({"level": 4, "seed": seed})));
    let posed = posed.find(|posed| posed["ask"] == "winning_move").unwrap();
    let [_, wrong] = answers(&mut rig, ann, &posed);
    rig.ask(ann, guess(&posed, wrong.clone()), json!({"correct": false}));

    let mut is_practice = Vec::new();
    for round in 0..8 {
        let next = puzzle(&mut rig, ann, json!({}));
        is_practice.push(next["practice"].is_string());
        if round == 2 {
            rig.ask(ann, guess(&next, json!({})), json!({"correct": false}));
        } else {
            answer_rightly(&mut rig, ann, &next);
        }
        // The wrong guess, sent again, is no new mistake.
        rig.ask(ann, guess(&posed, wrong.clone()), json!({"correct": false}));
    }
    has_progress(&mut rig, ann, json!({"nim": 8}), json!([]));
    assert_eq!(is_practice, [false, false, true, false, false, true, false, false]);
}

#[test]
fn a_step_goes_on_where_it_was_left_and_the_course_moves_on_when_it_is_done() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let attempt = |page: &Value, take| {
        let played = json!({"heap": 0, "take": take});
        json!({"type": "attempt", "bookmark": page["bookmark"], "move": played})
    };
    let first =
        rig.ask(ann, json!({"type": "lesson"}), json!({"bookmark": {"step": "first-game"}}));
    rig.ask(ann, attempt(&first, 2), json!({"feedback": {"refutation": {"reply": {"take": 2}}}}));
    let second = rig.ask(ann, attempt(&first, 1), json!({"feedback": {"correct": true}}));
    rig.ask(
        ann,
        attempt(&first, 1),
        json!({"bookmark": second["bookmark"], "board": second["board"]}),
    );

    rig.crash(0);
    let ann = rig.again(ann);
    rig.ask(ann, json!({"type": "lesson"}), json!({"board": second["board"], "feedback": null}));
    let left = second["board"]["position"]["heaps"][0].as_u64().unwrap();
    rig.ask(ann, attempt(&second, left), json!({"done": true, "next": "won-or-lost"}));

    has_progress(&mut rig, ann, json!({}), json!(["first-game"]));
    let course = rig.ask(ann, json!({"type": "course"}), json!({"next": "won-or-lost"}));
    assert_eq!(course["lessons"][0]["steps"][0]["done"], true);
    rig.ask(ann, json!({"type": "lesson", "step": "first-game"}), json!({"board": first["board"]}));
}

#[test]
fn lessons_and_the_analysis_board_are_help_and_the_quiz_is_not() {
    let bookmark = json!({"step": "the-pattern", "seed": 1});
    let requests = [
        json!({"type": "lesson"}),
        json!({"type": "attempt", "bookmark": bookmark, "choice": 0}),
        json!({"type": "explore"}),
        json!({"type": "tabulate", "position": nim(&[1]), "rows": 1, "largest": 5}),
    ];
    for request in requests {
        let mut rig = Rig::with(|config| config.hints = false);
        let Duel { ann, .. } = rig.duel(&[3, 5, 7], json!({}));
        rig.refused(ann, request.clone(), "disabled");
        puzzle(&mut rig, ann, json!({}));

        let mut rig = Rig::new();
        let Duel { ann, bob, .. } = rig.duel(&[3, 5, 7], json!({}));
        rig.send(ann, request);
        rig.hears(bob, json!({"seats": [{"hints": 1}, {"hints": null}]}));
    }
}

#[test]
fn a_guest_who_has_finished_a_step_is_not_forgotten() {
    let mut rig = Rig::new();
    let [ann, bob, cat] = ["ann", "bob", "cat"].map(|name| rig.player(name));
    let bookmark = json!({"step": "the-pattern", "seed": 1});
    rig.ask(
        ann,
        json!({"type": "attempt", "bookmark": bookmark, "choice": 2}),
        json!({"done": true}),
    );
    puzzle(&mut rig, bob, json!({}));
    rig.leave(ann);
    rig.leave(bob);

    rig.wait(400 * 24 * 60 * MINUTE);
    rig.ask(cat, json!({"type": "profile", "name": "ann"}), json!({"type": "profile"}));
    rig.refused(cat, json!({"type": "profile", "name": "bob"}), "no_such_player");
}

#[test]
fn the_course_needs_none_of_the_hosts_search_budget() {
    let mut rig = Rig::with(|config| config.limits.search_steps = 0);
    let ann = rig.player("ann");
    rig.ask(ann, json!({"type": "lesson", "step": "values"}), json!({"type": "lesson"}));
}
