//! Opens a store of format 3, and checks what the migration to it does with a long game.
//!
//! `store-3.json` has the token of a made-up player, and what she was told before the store was
//! saved. It holds a rated match, and a long game with its snapshots and its review.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

/// A home with a copy of the store, on which some SQL has been run.
fn home(sql: &str) -> Home {
    let home = Home::new();
    let file = "server/nimatron.db";
    home.write(file, include_bytes!("store-3.db"));
    Connection::open(home.path().join(file)).unwrap().execute_batch(sql).unwrap();
    home
}

fn assert_answers_as_before(server: &Server) {
    let mut known: Value = serde_json::from_str(include_str!("store-3.json")).unwrap();
    // The move that its review called decisive was not, since the winner erred after it.
    known["asked"][1]["hear"]["decisive"].take();

    let mut ann = server.connect(Tcp);
    ann.hello(json!({"token": known["token"]}));
    ann.is_answered_as_recorded(&known["asked"]);
}

#[test]
fn its_snapshots_its_review_and_its_ranks_are_read() {
    // With these events gone, the answers can come only from a snapshot and the kept review.
    let home = home("");
    let db = Connection::open(home.path().join("server/nimatron.db")).unwrap();
    assert_ne!(db.execute("DELETE FROM runs WHERE until BETWEEN 500 AND 600", []).unwrap(), 0);
    drop(db);
    assert_answers_as_before(&Server::start_in(home, ""));
}

#[test]
fn a_long_game_of_format_2_is_replayed_after_a_line_in_the_log() {
    let home = home(
        "DROP TABLE snapshots; DROP TABLE reviews; DROP TABLE marks; DROP TABLE deleted_rooms;
         DROP TABLE rating_counts; DROP TABLE point_counts; PRAGMA user_version = 2",
    );
    let mut server = Server::start_alone(home, "");
    assert_answers_as_before(&server);

    server.process.kill();
    let log = server.process.finish().err;
    assert!(log.lines().next().unwrap().contains("replaying long games"), "{log}");
}
