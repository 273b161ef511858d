//! The AI works only while someone is there, and a game that it plays alone can be stopped.

use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

/// A game between two AI seats, whose moves are asked for and not made.
fn ai_game() -> (Rig, ConnectionId, Value) {
    let mut rig = Rig::new();
    let maker = rig.player("maker");
    rig.held_jobs = Some(Vec::new());
    let game = rig.make(maker, create(&[1 << 40; 9], &["easy", "easy"]));
    assert_eq!(rig.wanted_jobs(), 1);
    (rig, maker, game)
}

fn assert_aborted(rig: &mut Rig, game: &Value) {
    assert_eq!((rig.wanted_jobs(), rig.hub.counts().games), (0, 0));
    rig.held_jobs = None;
    let visitor = rig.player("visitor");
    rig.ask(visitor, about("watch", game), json!({"result": {"reason": "aborted"}}));
}

#[test]
fn the_ai_waits_while_neither_its_games_maker_nor_a_watcher_is_there() {
    let (mut rig, maker, game) = ai_game();
    rig.leave(maker);
    assert_eq!(rig.wanted_jobs(), 0);

    let watcher = rig.player("watcher");
    for (request, jobs) in [("watch", 1), ("unwatch", 0), ("watch", 1)] {
        rig.send(watcher, about(request, &game));
        assert_eq!(rig.wanted_jobs(), jobs);
    }
    rig.leave(watcher);
    assert_eq!(rig.wanted_jobs(), 0);

    rig.again(maker);
    assert_eq!(rig.wanted_jobs(), 1);
}

#[test]
fn after_a_restart_the_ai_waits_and_its_game_is_called_off_when_the_grace_is_over() {
    let (mut rig, _, game) = ai_game();
    rig.crash(0);
    rig.wait(5 * MINUTE - 1);
    assert_eq!((rig.wanted_jobs(), rig.hub.counts().games), (0, 1));
    rig.wait(1);
    assert_aborted(&mut rig, &game);
}

#[test]
fn only_its_maker_can_resign_a_game_that_the_ai_plays_alone() {
    let (mut rig, maker, game) = ai_game();
    let other = rig.player("other");
    rig.refused(other, about("resign", &game), "not_seated");
    rig.ask(maker, about("resign", &game), json!({"type": "ended"}));
    assert_aborted(&mut rig, &game);
}

#[test]
fn a_maker_cannot_resign_for_the_people_in_a_game() {
    let mut rig = Rig::new();
    let maker = rig.player("maker");
    let ann = rig.player("ann");
    rig.held_jobs = Some(Vec::new());
    let game = rig.make(maker, create(&[9], &["easy", "open"]));
    rig.make(ann, about("join", &game));
    assert_eq!(rig.call(maker, about("resign", &game))["code"], "not_seated");
}

#[test]
fn removing_a_games_maker_stops_the_ai_even_if_they_had_a_seat() {
    let (mut rig, maker, game) = ai_game();
    rig.make(maker, create(&[1 << 40; 9], &["me", "easy", "easy"]));
    let host = rig.connect();
    rig.send(host, remove_player("maker"));
    assert_aborted(&mut rig, &game);
}

#[test]
fn an_absent_player_gets_a_quick_reply_at_once_and_a_slow_one_when_they_are_back() {
    for (position, ply_while_away) in [(nim(&[3, 5, 7]), 1), (too_hard_sum(), 0)] {
        let mut rig = Rig::with(|config| config.limits.search_steps = 100_000);
        let ann = rig.player("ann");
        let joiner = rig.player("bob");
        let game = rig.make(ann, create_from(position, &["hard", "open"]));
        rig.leave(ann);

        rig.queue(joiner, &about("join", &game));
        rig.leave(joiner);
        assert_eq!(rig.hub.tables()[0].ply, ply_while_away);
        rig.again(joiner);
        assert_eq!(rig.hub.tables()[0].ply, 1);
    }
}

#[test]
fn the_ais_search_is_charged_to_the_games_maker() {
    let mut rig = Rig::new();
    let maker = rig.player_at(address(1));
    let ann = rig.player("ann");
    rig.held_jobs = Some(Vec::new());
    let game = rig.make(maker, create(&[9], &["easy", "open"]));
    rig.make(ann, about("join", &game));
    assert_eq!(rig.held_jobs.unwrap()[0].owner.address, address(1));
}
