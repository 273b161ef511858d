//! Variants, several seats, and the coach.

use serde_json::{Value, json};

use super::rig::*;

fn analyse(heaps: &[u64]) -> Value {
    json!({"type": "analyse", "position": nim(heaps)})
}

#[test]
fn the_ai_plays_every_preset_to_its_end_in_both_endings_and_each_survives_a_crash() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let presets = rig.ask(ann, json!({"type": "presets"}), json!({}))["presets"].take();
    for (preset, ending) in presets
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|preset| [(preset, "normal"), (preset, "misere")])
    {
        let ann = rig.again(ann);
        let position = with(preset["position"].clone(), json!({"ending": ending}));
        let verdict = rig.ask(
            ann,
            json!({"type": "analyse", "position": position}),
            json!({"type": "analysis"}),
        );
        let game =
            rig.make(ann, with(create(&[], &["hard", "hard"]), json!({"position": position})));
        let result = rig.drain(ann).pop().unwrap()["result"].take();
        assert_eq!(
            result,
            json!({"winners": [u8::from(verdict["mover_wins"] == false)], "reason": "no_moves"}),
            "{position}"
        );
        rig.crash(0);
        let ann = rig.again(ann);
        rig.ask(ann, about("watch", &game), json!({"result": result, "start": position}));
    }
}

#[test]
fn a_hard_seat_that_could_err_is_labelled_and_still_moves() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let parts = json!([{"variant": "kayles", "heaps": [5000]}, {"variant": "nim", "heaps": [3]}]);
    let position = json!({"position": {"variant": "sum", "ending": "misere", "parts": parts}});
    rig.refused(ann, with(analyse(&[]), position.clone()), "too_hard");
    rig.ask(
        ann,
        with(create(&[], &["hard", "me"]), position),
        json!({"seats": [{"imperfect": true}, {"imperfect": null}]}),
    );
    rig.hears(ann, json!({"type": "moved"}));
    rig.ask(ann, create(&[3], &["me", "hard"]), json!({"seats": [{}, {"imperfect": null}]}));
}

#[test]
fn one_who_resigns_is_skipped_and_the_others_play_on() {
    let mut rig = Rig::new();
    let [ann, bob, cat] = ["ann", "bob", "cat"].map(|name| rig.player(name));
    let misere = json!({"position": with(nim(&[2]), json!({"ending": "misere"}))});
    let game = rig.make(ann, with(create(&[], &["me", "open", "open"]), misere));
    rig.make(bob, about("join", &game));
    rig.make(cat, about("join", &game));
    for connection in [ann, bob] {
        rig.drain(connection);
    }
    rig.ask(
        bob,
        about("resign", &game),
        json!({"status": "playing", "seats": [{}, {"out": "resigned"}, {}]}),
    );
    for connection in [ann, cat] {
        rig.drain(connection);
    }
    assert_eq!(rig.play(&[ann, bob, cat], take(&game, 0, 0, 1))["turn"], 2);
    rig.play(&[cat, ann, bob], take(&game, 1, 0, 1));
    rig.hears(bob, json!({"result": {"winners": [0], "reason": "no_moves"}}));
}

#[test]
fn only_some_variants_seat_more_than_two() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let kayles = json!({"position": with(nim(&[5]), json!({"variant": "kayles"}))});
    rig.refused(ann, with(create(&[], &["me", "easy", "easy"]), kayles), "bad_position");
    rig.ask(
        ann,
        create(&[5], &[["me"].as_slice(), &["hard"; 19]].concat()),
        json!({"status": "playing"}),
    );
}

#[test]
fn a_kayles_game_that_splits_into_too_many_rows_is_aborted() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } =
        rig.duel(&[], json!({"position": with(nim(&[3; 1000]), json!({"variant": "kayles"}))}));
    rig.play(
        &[ann, bob],
        with(take(&game, 0, 0, 0), json!({"move": {"heap": 0, "take": 1, "at": 1}})),
    );
    rig.hears(ann, json!({"result": {"reason": "aborted"}}));
}

#[test]
fn legal_moves_are_ranges_and_no_hint() {
    let mut rig = Rig::with(|config| config.hints = false);
    let Duel { ann, bob, .. } = rig.duel(&[3], json!({}));
    let legal = json!({"legal": [{"heap": 1, "take": [1, 1_u64 << 50]}]});
    rig.ask(ann, json!({"type": "legal", "position": nim(&[0, 1 << 50])}), legal);
    rig.hears_nothing(bob);
}

#[test]
fn the_table_sees_help_once_a_turn_even_after_a_crash() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[3, 4, 5], json!({}));
    let hint = |step| with(about("hint", &game), json!({"step": step}));
    rig.refused(bob, hint(1), "not_your_turn");
    rig.refused(ann, hint(4), "bad_message");
    rig.ask(ann, hint(1), json!({"type": "hint", "mover_wins": true, "move": null}));
    for connection in [ann, bob] {
        rig.hears(connection, json!({"seats": [{"hints": 1}, {"hints": null}]}));
    }
    rig.ask(
        ann,
        hint(3),
        json!({"move": {"heap": 0, "take": 2}, "explanation": {"mover_wins": true}}),
    );
    rig.play(&[ann, bob], take(&game, 0, 0, 2));
    let preview = with(analyse(&[1, 4, 5]), json!({"move": {"heap": 2, "take": 1}}));
    rig.ask(
        bob,
        preview,
        json!({"position": nim(&[1, 4, 4]), "grundy": 1, "explanation": {"mover_wins": true}}),
    );
    rig.hears(ann, json!({"seats": [{"hints": 1}, {"hints": 1}]}));
    rig.refused(ann, with(analyse(&[1]), json!({"move": {"heap": 0, "take": 2}})), "illegal_move");
    rig.crash(0);
    let ann = rig.again(ann);
    rig.hears(ann, json!({"seats": [{"hints": 1}, {"hints": 1}]}));
}

#[test]
fn a_review_marks_each_move_and_finds_the_one_that_threw_the_win() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[2, 3], json!({}));
    rig.play(&[ann, bob], take(&game, 0, 1, 1));
    rig.refused(ann, about("review", &game), "not_over");
    rig.play(&[bob, ann], take(&game, 1, 0, 1));
    rig.play(&[ann, bob], take(&game, 2, 1, 2));
    rig.play(&[bob, ann], take(&game, 3, 0, 1));
    rig.drain(ann);
    let mistake = json!({"mark": "mistake", "better": {"heap": 1, "take": 1}});
    let moves = json!([{"mark": "kept"}, {"mark": "lost"}, mistake, {"mark": "kept"}]);
    let accuracy = json!([{"kept": 1, "chances": 2}, {"kept": 1, "chances": 1}]);
    rig.ask(
        ann,
        about("review", &game),
        json!({"moves": moves, "accuracy": accuracy, "decisive": 3}),
    );
    let page = with(about("review", &game), json!({"from": 2, "limit": 1}));
    rig.ask(ann, page, json!({"moves": [moves[2]], "next": 3, "accuracy": accuracy}));
}

#[test]
fn no_move_has_decided_a_game_in_which_the_win_came_back() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[2, 3], json!({}));
    rig.play(&[ann, bob], take(&game, 0, 0, 1));
    rig.play(&[bob, ann], take(&game, 1, 1, 1));
    rig.call(ann, about("resign", &game));

    let moves = json!([{"mark": "mistake"}, {"mark": "mistake"}]);
    rig.ask(ann, about("review", &game), json!({"moves": moves, "decisive": null}));
}
