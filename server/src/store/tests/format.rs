//! The stored format, and what a store does when it cannot be used.

use std::fs;
use std::path::Path;

use nimatron_protocol::{Ending, Level, Move, Position};
use serde_json::json;

use super::rig::*;
use crate::model::{Codes, GameEvent, Occupant, Record, RoomId, Setup, Table};
use crate::store::sqlite::open::{FILE_NAME, begin_in_file};
use crate::store::{Store, StoreError, backup};

/// The reason why a store is refused, having checked that its bytes stay as they were.
fn refusal(folder: &Path) -> StoreError {
    let before = fs::read(folder.join(FILE_NAME)).unwrap();
    let error = open(folder).and_then(|store| store.recover()).err().unwrap();
    assert!(before == fs::read(folder.join(FILE_NAME)).unwrap(), "the file was changed");
    error
}

fn is_damage<T>(outcome: Result<T, StoreError>) -> bool {
    outcome.is_err_and(|error| error.to_string().contains("is damaged"))
}

#[test]
fn a_second_server_is_kept_out_until_the_first_is_gone() {
    let folder = folder();
    let first = open(folder.path()).unwrap();
    assert!(matches!(refusal(folder.path()), StoreError::InUse(_)));
    drop(first);
    assert_eq!(open(folder.path()).unwrap().recover().unwrap().next_room, RoomId(1));
}

#[test]
fn a_newer_store_is_left_alone() {
    let folder = folder();
    tamper(folder.path(), "PRAGMA user_version = 99");
    assert!(matches!(refusal(folder.path()), StoreError::Newer { version: 99, .. }));
}

#[test]
fn a_damaged_store_is_left_alone() {
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes[..16].fill(b'x'),
        |bytes| bytes.truncate(6000),
        |bytes| bytes[3 * 4096..][..4096].fill(0xff),
    ];
    for damage in damages {
        let folder = folder();
        let path = folder.path().join(FILE_NAME);
        let mut bytes = fs::read(&path).unwrap();
        damage(&mut bytes);
        fs::write(&path, bytes).unwrap();
        assert!(matches!(refusal(folder.path()), StoreError::Damaged { .. }));
    }
    for sql in [
        "UPDATE journal SET lines = '0 0 {}'",
        "UPDATE journal SET lines = '0 1' || substr(lines, 4)",
        "UPDATE journal SET lines = '?'",
        "DELETE FROM journal",
        "DROP TABLE games",
        "PRAGMA application_id = 5",
    ] {
        let folder = folder();
        tamper(folder.path(), sql);
        assert!(matches!(refusal(folder.path()), StoreError::Damaged { .. }), "{sql}");
    }
}

/// Leaves every page well formed, but an index without the entry for a row.
fn damage_an_index(folder: &Path) {
    let redefine = |from: &str, to: &str| {
        let update = format!("UPDATE sqlite_schema SET sql = replace(sql, '{from}', '{to}')");
        tamper(folder, &format!("PRAGMA writable_schema = ON; {update}"));
    };
    redefine("ON players (stem, suffix)", "ON players (name, suffix)");
    tamper(folder, "INSERT INTO players VALUES (1, 'Ann', 'ann', 'ann', 1, 0, NULL, 0, 1)");
    redefine("ON players (name, suffix)", "ON players (stem, suffix)");
}

#[test]
fn a_damaged_index_is_found_at_the_start() {
    let folder = folder();
    damage_an_index(folder.path());
    let why = refusal(folder.path()).to_string();
    assert!(why.contains("is damaged") && why.contains("players_by_stem"), "{why}");
}

#[test]
fn a_backup_finds_damage_in_a_store_that_is_too_large_to_check_at_the_start() {
    let folder = folder();
    tamper(folder.path(), "INSERT INTO runs VALUES (9, 1, hex(zeroblob(17 << 20)))");
    damage_an_index(folder.path());
    open(folder.path()).unwrap();

    let elsewhere = tempfile::tempdir().unwrap();
    let error = backup(folder.path(), &elsewhere.path().join("copy.db")).unwrap_err();
    assert!(error.to_string().contains("nimatron.db is damaged"), "{error}");
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 0);
}

#[test]
fn a_damaged_store_of_format_1_is_not_migrated() {
    for damage in ["UPDATE journal SET lines = '?'", "UPDATE journal SET lines = '0 0 {}'"] {
        let folder = folder();
        make_format(folder.path(), 1);
        tamper(folder.path(), damage);
        assert!(matches!(refusal(folder.path()), StoreError::Damaged { .. }), "{damage}");

        let db = connect(folder.path());
        assert_eq!(db.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0)), Ok(1));
    }
}

#[test]
fn a_room_with_no_end_is_not_passed_off_as_finished() {
    let mut store = Store::for_test();
    store.commit(vec![created(0)]).unwrap();
    assert!(is_damage(store.reader.finished_room(RoomId(0))));
    assert!(matches!(store.reader.finished_room(RoomId(1)), Ok(None)));
}

#[test]
fn an_emptied_file_does_not_cost_the_log_beside_it() {
    let folder = folder();
    open(folder.path()).unwrap().commit(vec![created(1)]).unwrap();
    fs::write(folder.path().join(FILE_NAME), "").unwrap();
    assert!(matches!(refusal(folder.path()), StoreError::Damaged { .. }));
    assert!(fs::metadata(folder.path().join("nimatron.db-wal")).unwrap().len() > 0);
}

#[test]
fn the_log_of_one_file_is_not_taken_for_that_of_another_with_the_same_stem() {
    let folder = folder();
    open(folder.path()).unwrap().commit(vec![created(1)]).unwrap();
    let draft = begin_in_file(&folder.path().join("nimatron.partial")).unwrap();
    assert_eq!(number(&draft, "SELECT count(*) FROM games"), 0);
}

#[test]
fn a_batch_that_does_not_fit_is_named_and_leaves_nothing() {
    let mut store = Store::in_memory();
    store.execute("PRAGMA max_page_count = 1");
    assert!(matches!(store.commit((0..500).map(created).collect()), Err(StoreError::DiskFull(_))));
    store.reopen();
    assert!(store.recover().unwrap().tables.is_empty());
}

/// Game 0 is busy, game 1 never moves, and the rest move now and then.
#[test]
fn no_event_is_lost_on_its_way_through_the_journal() {
    let mut store = Store::for_test();
    let codes = Codes([7; 16]);
    let seats = vec![Occupant::Ai(Level::Easy); 2];
    let setup = Setup::new(Position::nim([9000], Ending::Normal), seats, None, 0);
    let mut tables = Vec::new();
    for game in (0..20).map(RoomId) {
        let event = GameEvent::Created(Box::new(setup.clone()));
        store.commit(vec![Record::GameEvent { game, number: 0, event }]).unwrap();
        tables.push(Table::new(game, &codes, setup.clone()).unwrap());
    }
    for round in 1..=200 {
        let mut records = Vec::new();
        for game in std::iter::repeat_n(0, 20).chain((2..20).filter(|game| round % game == 0)) {
            let table = &mut tables[game];
            let played = Move::Take { heap: 0, take: 1 };
            let event = GameEvent::Moved { seat: table.turn().unwrap(), played, spent_ms: 1 };
            records.push(Record::GameEvent {
                game: table.id,
                number: table.event_count,
                event: event.clone(),
            });
            table.apply(&event).unwrap();
        }
        store.commit(records).unwrap();
        if round % 50 == 0 {
            store.reopen();
            assert_eq!(store.recover().unwrap().tables, tables);
            for table in &tables {
                assert_eq!(store.reader.replay(table.id, |_, _| {}).unwrap().as_ref(), Some(table));
            }
        }
    }
    let number = |sql| number(&store, sql);
    assert!(number("SELECT sum(length(lines)) FROM journal") <= 20 * 2048 + 32 * 1024);
    assert!(number("SELECT max(length(events)) FROM runs") < 17 * 1024);
    assert_eq!(number("SELECT count(DISTINCT game) FROM runs"), 20);
    store.execute(
        "DELETE FROM runs WHERE game = 0 AND until = (SELECT min(until) FROM runs WHERE game = 0)",
    );
    assert!(is_damage(store.recover()));
}

#[test]
fn every_event_keeps_its_stored_shape() {
    let ann = json!({"id": 1, "name": "ann", "bot": true});
    for stored in [
        json!({"created": {
            "position": {"variant": "nim", "ending": "normal", "heaps": [3]},
            "seats": ["open", {"kept": ann}, {"player": ann}, {"ai": "hard"}],
            "clock": {"initial_ms": 9, "increment_ms": 1}, "maker": ann, "nonce": 4, "public": true,
            "series": {"previous": 7, "score": [0, 1, 0, 2]}, "at_ms": 5}}),
        json!({"sat": {"seat": 0, "player": {"id": 2, "name": "bob"}}}),
        json!({"stood": {"seat": 0}}),
        json!({"moved": {"seat": 1, "move": {"heap": 0, "take": 2}, "spent_ms": 8}}),
        json!({"dropped": {"seat": 1, "reason": "timeout", "spent_ms": 8}}),
        json!({"paused": {"spent_ms": 8}}),
        json!({"ended": {"result": {"winners": [0], "reason": "no_moves"}, "at_ms": 6}}),
    ] {
        assert_eq!(json!(serde_json::from_value::<GameEvent>(stored.clone()).unwrap()), stored);
    }
    assert_eq!(Codes([7; 16]).code(RoomId(0)), "8AND73");
}
