//! Checks that a store of format 3 is read from its snapshots, and how a long game gets them.

use rusqlite::Connection;

use super::later_stores::assert_answers_as_before;
use crate::rig::*;

/// A home with a copy of the store, on which some SQL has been run.
fn home(sql: &str) -> Home {
    let home = Home::new();
    let file = "server/nimatron.db";
    home.write(file, include_bytes!("store-3.db"));
    Connection::open(home.path().join(file)).unwrap().execute_batch(sql).unwrap();
    home
}

#[test]
fn its_snapshots_its_review_and_its_ranks_are_read() {
    // With these events gone, the answers can come only from a snapshot and the kept review.
    let home = home("");
    let db = Connection::open(home.path().join("server/nimatron.db")).unwrap();
    assert_ne!(db.execute("DELETE FROM runs WHERE until BETWEEN 500 AND 600", []).unwrap(), 0);
    drop(db);
    assert_answers_as_before(&Server::start_in(home, ""), 3);
}

#[test]
fn a_long_game_of_format_2_is_replayed_after_a_line_in_the_log() {
    let home = home(
        "DROP TABLE snapshots; DROP TABLE reviews; DROP TABLE marks; DROP TABLE deleted_rooms;
         DROP TABLE rating_counts; DROP TABLE point_counts; PRAGMA user_version = 2",
    );
    let mut server = Server::start_alone(home, "");
    assert_answers_as_before(&server, 3);

    server.process.kill();
    let log = server.process.finish().err;
    assert!(log.lines().next().unwrap().contains("replaying long games"), "{log}");
}
