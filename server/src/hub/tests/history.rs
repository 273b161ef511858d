//! Finished games: their lists, moves and reviews, and when they are deleted.

use std::time::Duration;

use nimatron_engine::{Accuracy, Budget, Ending, Game, Mark, Move, Position};
use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

/// Wins a game of one move against the AI.
fn win(rig: &mut Rig, ann: ConnectionId) -> Value {
    let game = rig.make(ann, create(&[2], &["me", "easy"]));
    rig.play(&[ann], take(&game, 0, 0, 2));
    rig.hears(ann, json!({"type": "ended"}));
    game
}

#[test]
fn finished_games_come_in_pages_the_latest_first() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let bob = rig.player("bob");
    let games: Vec<Value> = (0..3).map(|_| win(&mut rig, ann)).collect();
    rig.make(ann, create(&[5], &["me", "easy"]));
    let won = |game: &Value| json!({"game": game, "seat": 0, "ply": 1, "result": {"winners": [0]}});

    let first = json!({"name": "ann", "games": [won(&games[2]), won(&games[1])]});
    let page = rig.ask(ann, json!({"type": "history", "limit": 2}), first);
    let rest = json!({"type": "history", "name": "ANN", "before": page["next"]});
    rig.ask(bob, rest, json!({"games": [won(&games[0])], "next": null}));
    rig.ask(bob, json!({"type": "history"}), json!({"name": "bob", "games": []}));
    rig.refused(bob, json!({"type": "history", "name": "eve"}), "no_such_player");
    rig.refused(bob, json!({"type": "history", "before": "?"}), "bad_message");
}

#[test]
fn a_games_moves_come_in_pages_with_the_time_that_each_took() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    for (ply, table) in [[ann, bob], [bob, ann], [ann, bob]].iter().enumerate() {
        rig.wait(100 * (ply as u64 + 1));
        rig.play(table, take(&game, ply as u64, 0, 1));
    }
    let moved = |ply: u64| json!({"ply": ply, "spent_ms": ply * 100, "position": nim(&[9 - ply])});
    let request = about("moves", &game);
    rig.ask(
        ann,
        with(request.clone(), json!({"limit": 2})),
        json!({"moves": [moved(1), moved(2)], "next": 2}),
    );
    rig.ask(ann, with(request, json!({"from": 2})), json!({"moves": [moved(3)], "next": null}));
    rig.refused(ann, about("moves", &json!("ZZZZZZ")), "no_such_game");
}

/// The moves in a long game.
const LONG: u64 = 4000;

/// What a page of ten moves may read: the game's first run, and the runs since a snapshot.
const FEW_EVENTS: u64 = 1500;

/// Every third move is from the second heap, so that both players make mistakes.
fn heap_at(ply: u64) -> u64 {
    u64::from(ply.is_multiple_of(3))
}

/// Plays a long game, and leaves it running.
fn play_long(rig: &mut Rig) -> Duel {
    let duel = rig.duel(&[LONG, LONG], json!({}));
    for ply in 0..LONG {
        let table = if ply % 2 == 0 { [duel.ann, duel.bob] } else { [duel.bob, duel.ann] };
        rig.play(&table, take(&duel.game, ply, heap_at(ply), 1));
    }
    duel
}

/// Asks for ten moves, and checks that this reads little of the game.
#[track_caller]
fn cheap_page(rig: &mut Rig, asker: ConnectionId, request: Value, from: u64) -> Value {
    rig.store.as_reader().take_events_read();
    let page = rig.ask(asker, with(request, json!({"from": from, "limit": 10})), json!({}));
    let read = rig.store.as_reader().take_events_read();
    assert!(read < FEW_EVENTS, "the page from {from} read {read} events");
    page
}

#[test]
fn any_page_of_a_long_game_reads_little_of_it() {
    let mut rig = Rig::new();
    let Duel { ann, game, .. } = play_long(&mut rig);
    for is_over in [false, true] {
        if is_over {
            rig.ask(ann, about("resign", &game), json!({"type": "ended"}));
        }
        for from in [3000, 0, 1023, 511, LONG - 11] {
            let page = cheap_page(&mut rig, ann, about("moves", &game), from);
            let second = (0..=from).map(heap_at).sum::<u64>();
            let position = nim(&[LONG - (from + 1 - second), LONG - second]);
            assert_eq!(page["moves"][0]["position"], position);
            assert_eq!(page["next"], from + 10);
        }
        let last = cheap_page(&mut rig, ann, about("moves", &game), LONG - 10);
        assert_eq!((&last["moves"][9]["ply"], &last["next"]), (&json!(LONG), &Value::Null));
        assert_eq!(cheap_page(&mut rig, ann, about("moves", &game), 1 << 50)["moves"], json!([]));
        if !is_over {
            assert_eq!(cheap_page(&mut rig, ann, about("review", &game), 0)["code"], "not_over");
        }
    }

    rig.ask(ann, about("watch", &game), json!({"status": "over", "ply": LONG}));
    assert!(rig.store.as_reader().take_events_read() < FEW_EVENTS);
}

/// Each move's mark and better move in the long game, judged in turn with one budget.
fn judge_long(steps: u64) -> Vec<(Mark, Option<Move>)> {
    let budget = &mut Budget::new(steps);
    let mut game = Game::new(Position::nim([LONG, LONG], Ending::Normal)).unwrap();
    let judge = |ply| {
        let played = Move::Take { heap: heap_at(ply) as usize, take: 1 };
        let mark = game.judge(&played, 2, budget);
        let better = (mark == Mark::Mistake).then(|| game.winning_move(2, budget).ok().flatten());
        game.play(&played).unwrap();
        (mark, better.flatten())
    };
    (0..LONG).map(judge).collect()
}

#[test]
fn a_long_review_is_worked_out_once_with_one_budget() {
    let steps = 20_000;
    let expected = judge_long(steps);
    assert_eq!((expected[5].0, expected[3999].0), (Mark::Mistake, Mark::Unknown));
    let mut accuracy = [Accuracy::default(); 2];
    for (index, (mark, _)) in expected.iter().enumerate() {
        accuracy[index % 2].count(*mark);
    }
    // Nothing is known of the last moves, so no move is known to have decided the game.
    let whole = json!({"accuracy": accuracy, "decisive": null});

    let mut rig = Rig::with(|config| config.limits.search_steps = steps);
    let Duel { ann, game, .. } = play_long(&mut rig);
    rig.ask(ann, about("resign", &game), json!({"type": "ended"}));
    rig.ask(ann, with(about("review", &game), json!({"from": 2000})), whole.clone());

    rig.crash(0);
    let ann = rig.again(ann);
    for from in [3990, 0, 250, 2498, 1020] {
        let page = cheap_page(&mut rig, ann, about("review", &game), from as u64);
        assert_eq!(json!({"accuracy": page["accuracy"], "decisive": page["decisive"]}), whole);
        for (index, (mark, better)) in expected[from..][..10].iter().enumerate() {
            let found = &page["moves"][index];
            assert_eq!((&found["mark"], &found["better"]), (&json!(mark), &json!(better)));
        }
    }
}

#[test]
fn a_review_that_fits_on_its_page_takes_no_space() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let game = win(&mut rig, ann);
    rig.ask(ann, about("review", &game), json!({"moves": [{"mark": "kept"}]}));

    let reader = rig.store.as_reader();
    let id = reader.codes().id(game.as_str().unwrap()).unwrap();
    assert!(reader.review(id, 0..1).unwrap().is_none());
}

#[test]
fn old_games_are_pruned_only_if_asked_and_their_codes_are_not_used_again() {
    for keep in [None, Some(Duration::from_millis(2 * DAY))] {
        let mut rig = Rig::with(|config| config.keep_games = keep);
        let ann = rig.player("ann");
        let old = win(&mut rig, ann);
        rig.wait(2 * DAY - MINUTE);
        rig.ask(ann, about("watch", &old), json!({"status": "over"}));
        rig.wait(DAY);
        let Some(_) = keep else {
            rig.ask(ann, about("watch", &old), json!({"status": "over"}));
            continue;
        };
        rig.refused(ann, about("watch", &old), "no_such_game");
        rig.ask(ann, json!({"type": "history"}), json!({"games": []}));
        rig.crash(0);
        let ann = rig.again(ann);
        assert_ne!(win(&mut rig, ann), old);
    }
}

#[test]
fn an_idle_guest_is_forgotten_but_not_one_who_is_here_or_has_played() {
    let mut rig = Rig::new();
    let [idle, here, played] = ["idle", "here", "played"].map(|name| rig.player(name));
    win(&mut rig, played);
    rig.leave(idle);
    rig.leave(played);
    rig.wait(31 * DAY);
    rig.again(here);
    rig.again(played);
    let connection = rig.connect();
    rig.refused(connection, rig.hello_as(idle), "bad_token");
    assert_eq!(rig.hello(json!({"name": "idle"})).1["name"], "idle");
}

#[test]
fn a_history_is_in_the_order_in_which_its_games_ended() {
    let mut rig = Rig::new();
    let ann = rig.player("ann");
    let games = [(); 3].map(|()| rig.make(ann, create(&[9], &["me", "easy"])));
    for index in [1, 2, 0] {
        rig.wait(1);
        rig.call(ann, about("resign", &games[index]));
    }

    let mut before = json!(null);
    for index in [0, 2, 1] {
        let page = json!({"type": "history", "limit": 1, "before": before});
        before = rig.ask(ann, page, json!({"games": [{"game": games[index]}]}))["next"].take();
    }
    assert!(before.is_null());
}

#[test]
fn a_tournament_has_a_history_of_its_own() {
    let mut rig = Rig::new();
    let Duel { ann, bob, game } = rig.duel(&[9], json!({}));
    rig.call(bob, about("resign", &game));
    let cup = rig.call(ann, json!({"type": "organise", "name": "Cup"}))["tournament"].take();
    for player in [ann, bob] {
        rig.call(player, about("join", &cup));
    }
    rig.call(ann, start(&cup));
    rig.call(bob, about("resign", &cup));

    let forfeited = json!({"cause": {"kind": "withdrew"}});
    let history = |code| json!({"type": "history", "tournament": code});
    rig.ask(bob, history(&cup), json!({"name": "Cup", "games": [forfeited, forfeited]}));
    rig.refused(bob, history(&game), "no_such_game");
}
