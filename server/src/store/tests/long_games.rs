//! Long games: their snapshots, their unfiled events, and their kept reviews.

use std::ops::ControlFlow;

use nimatron_engine::Mark;
use nimatron_protocol::{Clock, Ending, Level, Move, Position, Reason};
use serde_json::json;

use super::rig::*;
use crate::model::{
    FinishedRoom, GameEvent, JobOutput, Occupant, Player, PlayerId, RoomId, Setup, StoreJob, Table,
};
use crate::store::snapshots::INTERVAL;
use crate::store::{Judged, Judgement, Reader, Store, Turn, Verdict};

/// The first run, for the setup, and the events since a snapshot, in whole runs.
const FEW_EVENTS: u64 = 3 * INTERVAL;

fn finished(reader: &Reader, game: u64) -> Table {
    match reader.finished_room(RoomId(game)).unwrap() {
        Some(FinishedRoom::Game(table)) => *table,
        _ => panic!("game {game} is not there"),
    }
}

/// The ply and the time of each of a game's moves after a ply, up to a number of them.
fn turns(reader: &Reader, game: u64, from: u64, most: usize) -> Vec<(u64, u64)> {
    let mut found = Vec::new();
    let visit = |turn: Turn, table: &Table| {
        found.push((table.ply, turn.spent_ms));
        if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    reader.turns(RoomId(game), from, visit).unwrap().unwrap();
    found
}

#[test]
fn a_long_game_is_loaded_and_recovered_from_near_its_end_in_either_format() {
    for is_format_1 in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::open(folder.path()).unwrap();
        let mut over = Script::new(&store, 0);
        let mut live = Script::new(&store, 1);
        over.take(8000).end().commit(&mut store);
        live.take(8000).commit(&mut store);
        live.take(3).commit(&mut store);
        store.close().unwrap();
        if is_format_1 {
            make_format_1(folder.path());
            Store::open(folder.path()).unwrap().close().unwrap();
        }

        let mut store = Store::open(folder.path()).unwrap();
        assert_eq!(store.recover().unwrap().tables, [live.table.clone()]);
        assert!(store.reader.take_events_read() < FEW_EVENTS);
        assert_eq!(finished(&store.reader, 0), over.table);
        assert!(store.reader.take_events_read() < FEW_EVENTS);
        for from in [7000, 0, 4000] {
            assert_eq!(turns(&store.reader, 0, from, 1), [(from + 1, 1)]);
            assert!(store.reader.take_events_read() < FEW_EVENTS);
        }

        live.take(INTERVAL).commit(&mut store);
        assert!(store.reader.take_events_read() < FEW_EVENTS, "a snapshot starts from the last");
        assert_eq!(store.recover().unwrap().tables, [live.table]);
    }
}

#[test]
fn a_damaged_finished_game_does_not_stop_a_store_from_being_migrated() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    Script::new(&store, 0).take(2000).end().commit(&mut store);
    store.close().unwrap();
    make_format_1(folder.path());
    tamper(folder.path(), "DELETE FROM runs WHERE rowid = 2");

    let store = Store::open(folder.path()).unwrap();
    let error = store.reader.finished_room(RoomId(0)).err().unwrap();
    assert!(error.to_string().contains("an event is missing"), "{error}");
}

#[test]
fn a_short_game_has_no_snapshot() {
    let mut store = Store::in_memory();
    for game in [0, 1, INTERVAL - 3] {
        Script::new(&store, game).take(INTERVAL - 3).end().commit(&mut store);
    }
    assert_eq!(number(&store, "SELECT count(*) FROM snapshots"), 0);
}

#[test]
fn games_that_keep_pace_are_not_all_replayed_in_one_commit() {
    let mut store = Store::in_memory();
    let mut scripts: Vec<Script> = (0..10).map(|game| Script::new(&store, game)).collect();
    for _ in 0..2 * INTERVAL {
        store.commit(scripts.iter_mut().flat_map(|one| one.take(1).records()).collect()).unwrap();
        assert!(store.reader.take_events_read() < FEW_EVENTS);
    }
    assert_eq!(number(&store, "SELECT count(DISTINCT game) FROM snapshots"), 10);
}

/// The games' snapshots fall on each step of the round in turn.
#[test]
fn a_snapshot_after_any_kind_of_event_gives_the_same_table_and_times() {
    let mut store = Store::in_memory();
    for game in 0..4 {
        let position = Position::nim([9000], Ending::Misere);
        let clock = Some(Clock { initial_ms: 90_000, increment_ms: 3 });
        let seats = vec![Occupant::Ai(Level::Easy); 3];
        let mut script = Script::with(&store, game, Setup::new(position, seats, clock, 0));
        script.take(1).apply(GameEvent::Dropped { seat: 0, reason: Reason::Resigned, spent_ms: 0 });
        for _ in 0..INTERVAL / 2 {
            let seat = script.table.turn().unwrap();
            script.apply(GameEvent::Paused { spent_ms: 100 });
            script.apply(GameEvent::Hinted { seat, spent_ms: 10 });
            script.take(1);
            script.apply(GameEvent::Paused { spent_ms: 1000 });
            script.commit(&mut store);
            assert_eq!(store.recover().unwrap().tables, [script.table.clone()]);
        }
        script.end().commit(&mut store);

        let ply = number(&store, &format!("SELECT max(ply) FROM snapshots WHERE game = {game}"));
        assert_eq!(turns(&store.reader, game, ply, 1), [(ply + 1, 1111)]);
    }
}

#[test]
fn comings_and_goings_before_the_start_do_not_burden_the_first_page() {
    let mut store = Store::in_memory();
    let seats = vec![Occupant::Open; 2];
    let mut script = Script::with(&store, 0, Setup::new(Position::default(), seats, None, 0));
    let player = Player { id: PlayerId(1), name: "ann".into(), bot: false };
    for _ in 0..3000 {
        script.apply(GameEvent::Sat { seat: 0, player: player.clone() });
        script.apply(GameEvent::Stood { seat: 0 });
    }
    script.commit(&mut store);

    store.reader.take_events_read();
    assert_eq!(turns(&store.reader, 0, 0, 1), []);
    assert!(store.reader.take_events_read() < FEW_EVENTS);
}

/// The engine takes up no position with more than 1,000 rows, though play can reach one.
#[test]
fn a_game_that_cannot_have_snapshots_still_loads_and_burdens_no_commit() {
    let mut store = Store::in_memory();
    let kayles = json!({"variant": "kayles", "ending": "normal", "heaps": [9000]});
    let seats = vec![Occupant::Ai(Level::Easy); 2];
    let setup = Setup::new(Position::read(&kayles).unwrap(), seats, None, 0);
    let mut script = Script::with(&store, 0, setup);
    for heap in 0..4000 {
        script.play(Move::Knock { heap, take: 1, at: 1 }).commit(&mut store);
        assert!(store.reader.take_events_read() < 2 * FEW_EVENTS);
    }
    script.end().commit(&mut store);
    assert_eq!(finished(&store.reader, 0), script.table);
}

#[test]
fn a_snapshot_keeps_its_stored_shape() {
    let store = Store::in_memory();
    let seat = json!({
        "occupant": {"ai": "easy"}, "out": "timeout", "clock_ms": 7, "hints": 2,
        "score": {"wins": 0, "moves": 1, "accuracy": {"kept": 0, "chances": 1}, "time_ms": 5},
        "has_had_help": true, "latest": [0, {"heap": 0, "take": 1}]});
    let stored = json!({
        "seats": [seat, seat], "ply": 1, "event_count": 3, "mover": 1,
        "position": {"variant": "nim", "ending": "normal", "heaps": [3]},
        "result": {"winners": [0], "reason": "no_moves"}});

    let mut table = Script::new(&store, 0).table;
    table.restore(serde_json::from_value(stored.clone()).unwrap()).unwrap();
    assert_eq!(json!(table.snapshot()), stored);
}

#[test]
fn a_reader_sees_a_live_games_committed_moves_without_reading_the_journal() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    let reader = store.open_reader().unwrap();
    store.commit((1..100).map(created).collect()).unwrap();
    let mut script = Script::new(&store, 0);
    script.take(2).commit(&mut store);
    assert_eq!(number(&store, "SELECT count(*) FROM runs"), 0);

    tamper(folder.path(), "UPDATE journal SET lines = '?'");
    assert_eq!(turns(&reader, 0, 0, 9), [(1, 1), (2, 1)]);
    assert_eq!(reader.take_events_read(), 3);

    // This commit files the run and ends the game, and then fails.
    let mut records = script.take(1000).end().records();
    records.push(created(1));
    assert!(store.commit(records).is_err());
    assert_eq!(turns(&reader, 0, 0, 9), [(1, 1), (2, 1)]);
}

#[test]
fn a_replay_holds_no_transaction_and_survives_the_filing_or_deleting_of_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    let reader = store.open_reader().unwrap();
    let mut script = Script::new(&store, 0);
    script.take(600).commit(&mut store);
    script.take(5).commit(&mut store);

    let filed_meanwhile = reader.turns(RoomId(0), 0, |_, table| {
        if table.ply == 1 {
            script.take(1).end().commit(&mut store);
            assert_eq!(number(&store, "PRAGMA wal_checkpoint(TRUNCATE)"), 0, "a read is open");
        }
        ControlFlow::Continue(())
    });
    assert_eq!(filed_meanwhile.unwrap(), Some(script.table));

    let deleted_meanwhile = reader.turns(RoomId(0), 0, |_, table| {
        if table.ply == 1 {
            run(&mut store, StoreJob::Sweep(sweep_all_games()));
        }
        ControlFlow::Continue(())
    });
    assert_eq!(deleted_meanwhile.unwrap(), None);
}

/// A review in which each move's better one takes as many stones as the move's index.
fn review_of(moves: u64) -> Judged {
    let mistake =
        |take| Judgement { mark: Mark::Mistake, better: Some(Move::Take { heap: 0, take }) };
    let verdict = Verdict { accuracy: Vec::new(), decisive: Some(7) };
    Judged { verdict, judgements: (0..moves).map(mistake).collect() }
}

#[test]
fn a_review_is_saved_in_slices_and_can_be_read_all_the_while() {
    let mut store = Store::in_memory();
    Script::new(&store, 0).end().commit(&mut store);
    let review = review_of(10_000);
    store.reader.keep_review(RoomId(0), &review).unwrap();

    let saved_bytes = "SELECT ifnull(sum(length(judgements)), 0) FROM marks";
    while store.has_unsaved_reviews() {
        let before = number(&store, saved_bytes);
        store.commit(Vec::new()).unwrap();
        assert!((1..100_000).contains(&(number(&store, saved_bytes) - before)));

        let found = store.reader.review(RoomId(0), 9700..10_000).unwrap().unwrap();
        assert_eq!(json!(found.judgements), json!(review.judgements[9700..]));
    }

    store.reopen();
    let found = store.reader.review(RoomId(0), 300..301).unwrap().unwrap();
    assert_eq!(json!(found.verdict), json!({"accuracy": [], "decisive": 7}));
    let stored = json!([{"mark": "mistake", "better": {"heap": 0, "take": 300}}]);
    assert_eq!(json!(found.judgements), stored);
}

#[test]
fn reviews_do_not_pile_up_while_the_writer_is_held_up() {
    let store = Store::in_memory();
    let mut review = review_of(1);
    review.judgements[0].better = Some(Move::Unknown(json!("x".repeat(6 << 20))));
    let is_kept = |game| {
        store.reader.keep_review(RoomId(game), &review).unwrap();
        store.reader.review(RoomId(game), 0..0).unwrap().is_some()
    };
    assert_eq!([0, 1, 2, 3].map(is_kept), [true, true, true, false]);
}

#[test]
fn long_games_are_swept_a_slice_at_a_time_and_leave_nothing() {
    let mut store = Store::in_memory();
    Script::new(&store, 0).take(40_000).end().commit(&mut store);
    Script::new(&store, 1).take(1000).end().commit(&mut store);
    store.reader.keep_review(RoomId(0), &review_of(1000)).unwrap();
    store.commit(Vec::new()).unwrap();

    let stored_bytes = "SELECT ifnull(sum(length(events)), 0) FROM runs";
    let mut has_more = true;
    while has_more {
        let before = number(&store, stored_bytes);
        let swept = run(&mut store, StoreJob::Sweep(sweep_all_games()));
        has_more = matches!(swept, JobOutput::Swept { has_more: true });
        assert!(before - number(&store, stored_bytes) < 1_100_000);
        assert!(matches!(store.reader.finished_room(RoomId(0)), Ok(None)));
        assert!(matches!(store.reader.finished_room(RoomId(1)), Ok(None)));
    }

    store.reader.keep_review(RoomId(1), &review_of(1000)).unwrap();
    store.commit(Vec::new()).unwrap();
    for table in ["games", "runs", "snapshots", "reviews", "marks", "deleted_rooms"] {
        assert_eq!(number(&store, &format!("SELECT count(*) FROM {table}")), 0, "{table}");
    }
}
