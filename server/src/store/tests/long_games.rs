//! Long games: their snapshots, their unfiled events, and how they are swept.

use std::ops::ControlFlow;

use nimatron_protocol::{Clock, Ending, Level, Move, Position, Reason};
use serde_json::json;

use super::rig::*;
use crate::model::SNAPSHOT_INTERVAL as INTERVAL;
use crate::model::{
    FinishedRoom, GameEvent, JobOutput, Moment, Occupant, Player, PlayerId, Record, RoomId, Setup,
    StoreJob, Table,
};
use crate::store::{Reader, STORE_VERSION, Store, Turn};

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

/// Formats 1 and 2 had no snapshots, and get them when they are brought up to date.
#[test]
fn a_long_game_is_loaded_and_recovered_from_near_its_end_even_in_an_old_store() {
    for version in [1, 2, STORE_VERSION] {
        let folder = tempfile::tempdir().unwrap();
        let mut store = open(folder.path()).unwrap();
        let mut over = Script::new(&store, 0);
        let mut live = Script::new(&store, 1);
        over.take(8000).end().commit(&mut store);
        live.take(8000).commit(&mut store);
        live.take(3).commit(&mut store);
        store.close().unwrap();
        if version < STORE_VERSION {
            make_format(folder.path(), version);
            open(folder.path()).unwrap().close().unwrap();
        }

        let mut store = open(folder.path()).unwrap();
        assert_eq!(store.recover().unwrap().tables, [live.table.clone()]);
        assert!(store.reader.take_events_read() < FEW_EVENTS);
        assert_eq!(finished(&store.reader, 0), over.table);
        assert!(store.reader.take_events_read() < FEW_EVENTS);
        for from in [7000, 0, 4000] {
            assert_eq!(turns(&store.reader, 0, from, 1), [(from + 1, 1)]);
            assert!(store.reader.take_events_read() < FEW_EVENTS);
        }

        live.take(INTERVAL).commit(&mut store);
        assert_eq!(store.reader.take_events_read(), 0, "a snapshot needs no replay");
        assert_eq!(store.recover().unwrap().tables, [live.table]);
    }
}

#[test]
fn a_damaged_finished_game_does_not_stop_a_store_from_being_migrated() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(folder.path()).unwrap();
    Script::new(&store, 0).take(2000).end().commit(&mut store);
    store.close().unwrap();
    make_format(folder.path(), 1);
    tamper(folder.path(), "DELETE FROM runs WHERE rowid = 2");

    let store = open(folder.path()).unwrap();
    let error = store.reader.finished_room(RoomId(0)).err().unwrap();
    assert!(error.to_string().contains("an event is missing"), "{error}");
}

#[test]
fn a_short_game_has_no_snapshot() {
    let mut store = Store::for_test();
    for game in [0, 1, INTERVAL - 3] {
        Script::new(&store, game).take(INTERVAL - 3).end().commit(&mut store);
    }
    assert_eq!(number(&store, "SELECT count(*) FROM snapshots"), 0);
}

#[test]
fn games_that_keep_pace_do_not_all_have_a_snapshot_in_one_commit() {
    let mut store = Store::for_test();
    let mut scripts: Vec<Script> = (0..10).map(|game| Script::new(&store, game)).collect();
    for _ in 0..2 * INTERVAL {
        let records = Vec::from_iter(scripts.iter_mut().flat_map(|one| one.take(1).records()));
        let snapshots = records.iter().filter(|record| matches!(record, Record::Snapshot(_)));
        assert!(snapshots.count() <= 1);
        store.commit(records).unwrap();
    }
    assert_eq!(number(&store, "SELECT count(DISTINCT game) FROM snapshots"), 10);
}

/// The games' snapshots fall on each step of the round in turn.
#[test]
fn a_snapshot_after_any_kind_of_event_gives_the_same_table_and_times() {
    let mut store = Store::for_test();
    for game in 0..4 {
        let position = Position::nim([9000], Ending::Misere);
        let clock = Some(Clock { initial_ms: 90_000, increment_ms: 3 });
        let seats = vec![Occupant::Ai(Level::Easy); 3];
        let mut script = Script::with(&store, game, Setup::new(position, seats, clock, 0));
        script.take(1).apply(GameEvent::Dropped {
            seat: 0,
            reason: Reason::Resigned,
            forfeit: None,
            spent_ms: 0,
        });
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
    let mut store = Store::for_test();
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

/// A sum with the most ranges of moves that a position may have. A split of its pins adds two.
fn widest_sum(store: &Store, game: u64) -> Script {
    let takes: Vec<u64> = (1..=171).step_by(2).collect();
    let parts = json!([
        {"variant": "subtraction", "heaps": vec![1_000_000; 93], "takes": takes},
        {"variant": "kayles", "heaps": [5]}]);
    let position = Position::read(&json!({"variant": "sum", "ending": "normal", "parts": parts}));
    let seats = vec![Occupant::Ai(Level::Easy); 2];
    Script::with(store, game, Setup::new(position.unwrap(), seats, None, 0))
}

fn split_pins() -> Move {
    Move::Knock { heap: 0, take: 1, at: 2 }.in_part(1)
}

fn take_in_sum(script: &mut Script, moves: u64) -> &mut Script {
    for _ in 0..moves {
        script.play(Move::Take { heap: 0, take: 1 }.in_part(0));
    }
    script
}

/// One game has a snapshot due after the move that outgrows it, and the other after its end.
#[test]
fn a_sum_that_gains_too_many_ranges_is_aborted_and_still_loads() {
    let mut store = Store::for_test();
    for (game, moves) in [(0, INTERVAL - 2), (INTERVAL, INTERVAL - 3)] {
        let mut script = widest_sum(&store, game);
        let table = &take_in_sum(&mut script, moves).table;
        let at = Moment { spent_ms: 0, unix_ms: 0 };
        let seat = table.turn().unwrap();
        let moved = table.play(seat, moves, &split_pins().into(), at).unwrap();
        script.apply(moved);
        script.apply(script.table.end_after_move(seat, at, u64::MAX).unwrap());
        assert_eq!(script.table.result.as_ref().unwrap().reason, Reason::Aborted);

        script.commit(&mut store);
        let loaded = store.reader.turns(RoomId(game), moves + 1, |_, _| ControlFlow::Continue(()));
        assert_eq!(loaded.unwrap(), Some(script.table));
    }
}

#[test]
fn a_sum_that_went_on_outgrown_in_format_1_loads_and_has_snapshots_once_it_fits_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(folder.path()).unwrap();
    let mut script = widest_sum(&store, 0);
    take_in_sum(script.play(split_pins()), 5 * INTERVAL).commit(&mut store);
    store.close().unwrap();
    make_format(folder.path(), 1);

    let mut store = open(folder.path()).unwrap();
    assert_eq!(store.recover().unwrap().tables, [script.table.clone()]);

    script.play(Move::Knock { heap: 0, take: 2, at: 0 }.in_part(1));
    take_in_sum(&mut script, INTERVAL).commit(&mut store);
    store.reader.take_events_read();
    assert_eq!(store.recover().unwrap().tables, [script.table]);
    assert!(store.reader.take_events_read() < FEW_EVENTS);
}

#[test]
fn a_snapshot_keeps_its_stored_shape() {
    let store = Store::for_test();
    let seat = json!({
        "occupant": {"ai": "easy"}, "out": "timeout", "clock_ms": 7, "hints": 2,
        "score": {"wins": 0, "moves": 1, "accuracy": {"kept": 0, "chances": 1}, "time_ms": 5},
        "has_had_help": true, "latest": [0, {"heap": 0, "take": 1}]});
    let stored = json!({
        "seats": [seat, seat], "ply": 1, "event_count": 3, "mover": 1,
        "position": {"variant": "nim", "ending": "normal", "heaps": [3]},
        "result": {"winners": [0], "reason": "no_moves"}});

    let mut table = Script::new(&store, 0).table;
    table.restore(serde_json::from_value(stored.clone()).unwrap(), 0).unwrap();
    assert_eq!(json!(table.snapshot()), stored);
}

#[test]
fn a_reader_sees_a_live_games_committed_moves_without_reading_the_journal() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = with_readers(&folder);
    let reader = store.open_reader().unwrap();
    store.commit((1..100).map(created).collect()).unwrap();
    let mut script = Script::new(&store, 0);
    script.take(2).commit(&mut store);
    assert_eq!(number(&store, "SELECT count(*) FROM runs"), 0);

    store.execute("UPDATE journal SET lines = 'x'");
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
    let mut store = with_readers(&folder);
    let reader = store.open_reader().unwrap();
    let mut script = Script::new(&store, 0);
    script.take(600).commit(&mut store);
    script.take(5).commit(&mut store);

    let filed_meanwhile = reader.turns(RoomId(0), 0, |_, table| {
        if table.ply == 1 {
            script.take(1).end().commit(&mut store);
            if let Some(db) = try_sqlite(&mut store) {
                let is_busy = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
                assert_eq!(is_busy, Ok(false), "a read is open");
            }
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

#[test]
fn long_games_are_swept_a_slice_at_a_time_and_leave_nothing() {
    let mut store = Store::for_test();
    Script::new(&store, 0).take(40_000).end().commit(&mut store);
    Script::new(&store, 1).take(1000).end().commit(&mut store);
    store.reader.keep_review(RoomId(0), &review_of(1000)).unwrap();
    store.commit(Vec::new()).unwrap();

    let stored_bytes = "SELECT coalesce(sum(length(events)), 0) FROM runs";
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
