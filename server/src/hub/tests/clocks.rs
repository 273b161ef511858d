//! Clocks, absence and restarts.

use std::time::Duration;

use serde_json::{Value, json};

use super::rig::*;
use crate::hub::Input;

#[test]
fn a_move_one_millisecond_before_the_deadline_stands_and_gains_the_increment() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], clock(1000, 300));
    rig.wait(999);
    assert_eq!(rig.play(&[ann, bob], take(&game, 0, 0, 1))["clocks_ms"], json!([301, 1000]));
    rig.wait(400);
    rig.ask(ann, about("watch", &game), json!({"clocks_ms": [301, 600]}));
}

#[test]
fn a_move_at_or_after_the_deadline_is_late_even_if_no_tick_came() {
    for late_ms in [1000, 1001] {
        let mut rig = Rig::new();
        let Duel { ann, game, .. } = rig.duel(&[9], clock(1000, 300));
        rig.skip(late_ms);
        rig.ask(
            ann,
            take(&game, 0, 0, 1),
            json!({"ply": 0, "result": {"winners": [1], "reason": "timeout"}}),
        );
        rig.hears(ann, json!({"code": "game_over"}));
    }
}

#[test]
fn a_flag_falls_by_itself_and_no_clock_runs_before_the_start() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    let game = rig.make(ann, with(create(&[9], &["me", "open"]), clock(1000, 0)));
    rig.wait(MINUTE);
    rig.ask(bob, about("join", &game), json!({"clocks_ms": [1000, 1000]}));
    rig.wait(999);
    rig.hears_nothing(bob);
    rig.wait(1);
    rig.hears(bob, json!({"result": {"reason": "timeout"}, "clocks_ms": [0, 1000]}));
    rig.refused(bob, with(create(&[9], &["me", "open"]), clock(0, 0)), "bad_message");
}

#[test]
fn downtime_is_charged_to_no_clock() {
    for (stops_cleanly, left_ms) in [(true, 600), (false, 1000)] {
        let mut rig = Rig::new();
        let Duel { ann, bob, game } = rig.duel(&[9], clock(1000, 0));
        rig.wait(100);
        rig.play(&[ann, bob], take(&game, 0, 0, 1));
        rig.wait(400);
        if stops_cleanly {
            rig.input(Input::Stop);
            rig.hears(bob, json!({"type": "stopping"}));
        }
        rig.crash(DAY);
        let bob = rig.again(bob);
        rig.hears(bob, json!({"ply": 1, "turn": 1, "clocks_ms": [900, left_ms]}));
    }
}

#[test]
fn grace_runs_only_on_the_absent_players_turn() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    rig.leave(bob);
    let away = json!({"connected": false, "away_ms": 0, "grace_ms": 300_000});
    rig.hears(ann, json!({"seats": [{"connected": true}, away]}));
    rig.wait(60 * MINUTE);
    rig.ask(ann, about("join", &game), json!({"seats": [{}, {"away_ms": 60 * MINUTE}]}));
    rig.play(&[ann], take(&game, 0, 0, 1));
    rig.wait(5 * MINUTE - 1);
    rig.hears_nothing(ann);
    rig.wait(1);
    rig.hears(ann, json!({"result": {"winners": [0], "reason": "abandoned"}}));
}

#[test]
fn coming_back_or_a_restart_starts_the_grace_afresh() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    rig.play(&[ann, bob], take(&game, 0, 0, 1));
    rig.leave(bob);
    rig.wait(4 * MINUTE);
    let bob = rig.again(bob);
    assert_eq!(rig.drain(ann)[1]["seats"][1]["connected"], true);
    rig.leave(bob);
    rig.wait(4 * MINUTE);
    rig.crash(DAY);
    let ann = rig.again(ann);
    rig.hears(ann, json!({"status": "playing"}));
    rig.wait(5 * MINUTE - 1);
    rig.hears_nothing(ann);
    rig.wait(1);
    rig.hears(ann, json!({"result": {"reason": "abandoned"}}));
}

/// How long a game that Ann sets up and leaves lasts, and how it ends.
fn fate(rig: &mut Rig, request: Value, lasts_ms: u64, reason: &str) {
    let ann = rig.player("ann");
    let eye = rig.player("eye");
    let game = rig.make(ann, request);
    rig.leave(ann);
    rig.make(eye, about("watch", &game));
    rig.wait(lasts_ms - 1);
    rig.hears_nothing(eye);
    rig.wait(1);
    rig.hears(eye, json!({"result": {"reason": reason}}));
}

#[test]
fn every_deserted_game_expires() {
    let against_ai = || create(&[50, 50], &["hard", "me"]);
    fate(&mut Rig::new(), against_ai(), DAY, "abandoned");
    fate(&mut Rig::new(), with(against_ai(), clock(DAY, 0)), 5 * MINUTE, "abandoned");
    fate(&mut Rig::new(), create(&[9], &["me", "hard"]), DAY, "aborted");
    fate(&mut Rig::new(), create(&[9], &["me", "open"]), 5 * MINUTE, "aborted");
    fate(&mut Rig::new(), create(&[9], &["open", "open"]), DAY, "aborted");
    fate(
        &mut Rig::with(|config| config.limits.grace = Duration::ZERO),
        against_ai(),
        DAY,
        "aborted",
    );
}

#[test]
fn a_game_with_no_move_made_is_aborted_not_won() {
    let mut rig = Rig::new();
    let Duel { ann, bob, .. } = rig.duel(&[9], json!({}));
    rig.leave(ann);
    rig.drain(bob);
    rig.wait(5 * MINUTE);
    rig.hears(bob, json!({"result": {"winners": [], "reason": "aborted"}}));
}

#[test]
fn an_ai_that_was_to_move_at_a_crash_moves() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let game = rig.make(ann, create(&[4, 4], &["me", "hard"]));
    rig.arrive(ann, &take(&game, 0, 0, 1));
    rig.store.commit(rig.hub.take_output().records).unwrap();
    rig.crash(1);
    let ann = rig.again(ann);
    rig.hears(ann, json!({"ply": 2, "turn": 0, "position": nim(&[3, 3])}));
}

#[test]
fn a_clock_starts_when_its_turn_is_announced_and_not_while_that_is_saved() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], clock(500, 0));
    rig.arrive(ann, &take(&game, 0, 0, 1));
    rig.skip(800);
    rig.input(Input::Tick);
    rig.hears(bob, json!({"type": "moved", "clocks_ms": [500, 500]}));

    rig.wait(499);
    rig.ask(bob, take(&game, 1, 0, 1), json!({"type": "moved", "clocks_ms": [500, 1]}));
}

/// A timed invite of Ann's, which Bob joins while she is away.
fn joined_while_away(rig: &mut Rig, seats: &[&str]) -> Duel {
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    let game = rig.make(ann, with(create(&[9], seats), clock(1000, 0)));
    rig.leave(ann);
    rig.ask(bob, about("join", &game), json!({"status": "playing", "on_hold": true}));
    Duel { ann, bob, game }
}

#[test]
fn no_clock_runs_until_a_maker_who_is_away_has_come_back() {
    let mut rig = Rig::new();
    let Duel { ann, bob, .. } = joined_while_away(&mut rig, &["me", "open"]);
    rig.wait(MINUTE);
    rig.crash(1);
    let bob = rig.again(bob);
    rig.wait(MINUTE);
    rig.hears(bob, json!({"on_hold": true, "clocks_ms": [1000, 1000]}));

    rig.again(ann);
    rig.hears(bob, json!({"on_hold": null, "clocks_ms": [1000, 1000]}));
    rig.wait(1000);
    rig.hears(bob, json!({"result": {"winners": [1], "reason": "timeout"}}));
}

#[test]
fn a_maker_who_never_comes_back_does_not_lose() {
    let mut rig = Rig::new();
    let Duel { bob, game, .. } = joined_while_away(&mut rig, &["open", "me"]);
    rig.play(&[bob], take(&game, 0, 0, 1));
    rig.wait(5 * MINUTE);
    rig.hears(bob, json!({"result": {"winners": []}, "cause": {"kind": "absent", "seat": 1}}));
}

#[test]
fn a_clock_runs_out_on_time_though_the_turn_before_had_an_earlier_deadline() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], clock(1000, 0));
    rig.wait(600);
    rig.send(ann, take(&game, 0, 0, 1));
    rig.drain(bob);

    rig.wait(999);
    rig.hears_nothing(bob);
    rig.wait(1);
    rig.hears(bob, json!({"type": "ended", "result": {"reason": "timeout"}}));
}
