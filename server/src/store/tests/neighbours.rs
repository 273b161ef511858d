//! A store beside its own readers, and beside other programs that open it.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;

use rusqlite::Connection;

use super::rig::*;
use crate::model::{Claim, JobOutput, SecretHash, StoreJob};
use crate::store::Store;
use crate::store::sqlite::log;
use crate::store::sqlite::open::FILE_NAME;
use crate::store::value::params;

fn log_bytes(folder: &Path) -> u64 {
    log::path(&folder.join(FILE_NAME)).metadata().unwrap().len()
}

/// Commits about 100 KiB.
fn write_much(store: &mut Store) {
    let insert = "INSERT INTO runs SELECT -1, count(*), hex(zeroblob(50000)) FROM runs";
    store.execute(insert);
    store.commit(Vec::new()).unwrap();
}

/// Opens a transaction that has read something.
fn begin_reading(db: &Connection) {
    db.execute_batch("BEGIN").unwrap();
    db.query_row("SELECT count(*) FROM games", [], |_| Ok(())).unwrap();
}

#[test]
fn the_log_stays_short_though_reads_overlap_without_a_break() {
    let folder = folder();
    let mut store = open(folder.path()).unwrap();
    store.stop_syncing().unwrap();
    let is_done = AtomicBool::new(false);
    let long_read = "WITH RECURSIVE up(n) AS (SELECT count(*) FROM games UNION ALL
                     SELECT n + 1 FROM up WHERE n < 100000) SELECT count(*) FROM up";

    let longest = thread::scope(|scope| {
        for reader in [(); 3].map(|()| store.open_reader().unwrap()) {
            let is_done = &is_done;
            scope.spawn(move || {
                while !is_done.load(Ordering::Relaxed) {
                    let db = &reader.database.db;
                    db.run(db.query(long_read, params![]).value::<u64>()).unwrap();
                }
            });
        }
        let sizes = (0..400).map(|_| {
            write_much(&mut store);
            log_bytes(folder.path())
        });
        let longest = sizes.max();
        is_done.store(true, Ordering::Relaxed);
        longest.unwrap()
    });
    assert!(longest < log::MOST_BYTES + (1 << 20), "the log grew to {longest} bytes");
}

#[test]
fn the_log_shrinks_again_after_another_programs_long_read() {
    let folder = folder();
    let mut store = open(folder.path()).unwrap();
    store.stop_syncing().unwrap();
    write_much(&mut store);

    let other = connect(folder.path());
    begin_reading(&other);
    for _ in 0..150 {
        write_much(&mut store);
    }
    assert!(log_bytes(folder.path()) > log::MOST_BYTES);

    drop(other);
    write_much(&mut store);
    write_much(&mut store);
    assert!(log_bytes(folder.path()) <= log::MOST_BYTES);
}

#[test]
fn a_commit_that_reads_first_waits_for_another_programs_lock() {
    let folder = folder();
    let other = connect(folder.path());
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut store = open(folder.path()).expect("a start writes nothing");
    assert!(store.open_reader().unwrap().player("ann").unwrap().is_none());

    let (found_locked, locked) = mpsc::channel();
    // Each attempt then fails at once, until the holder has seen three and gone.
    let report = move |_| found_locked.send(()).is_err();
    sqlite(&mut store).busy_handler(Some(report)).unwrap();
    let holder = thread::spawn(move || {
        locked.iter().take(3).for_each(drop);
        other.execute_batch("COMMIT").unwrap();
    });

    let claim = Claim::New { token: SecretHash([1; 32]), name: "ann".into(), bot: false };
    let signed_in = run(&mut store, StoreJob::SignIn { claim, at_ms: 0 });
    assert!(matches!(signed_in, JobOutput::Player(Some(_))));
    holder.join().unwrap();
}

#[test]
fn a_store_closes_beside_another_programs_lock_and_loses_nothing() {
    let folder = folder();
    let mut store = open(folder.path()).unwrap();
    store.commit(vec![created(1)]).unwrap();
    let other = connect(folder.path());
    other.execute_batch("BEGIN IMMEDIATE").unwrap();

    store.close().unwrap();
    assert_eq!(open(folder.path()).unwrap().recover().unwrap().tables.len(), 2);
}
