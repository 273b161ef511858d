//! Checks that a store of format 3 is read from its snapshots, and how a long game gets them.

use super::later_stores::assert_answers_as_before;
use crate::rig::*;

const STORE: &[u8] = include_bytes!("store-3.db");

#[test]
fn its_snapshots_its_review_and_its_ranks_are_read() {
    // With these events gone, the answers can come only from a snapshot and the kept review.
    let home = Home::with_store(STORE);
    let delete = "DELETE FROM runs WHERE until BETWEEN 500 AND 600";
    assert_ne!(home.open_store().execute(delete, []).unwrap(), 0);
    assert_answers_as_before(&Server::start_in(home, ""), 3);
}

#[test]
fn a_long_game_of_format_2_is_replayed_after_a_line_in_the_log() {
    let home = Home::with_store(STORE);
    let back_to_format_2 =
        "DROP TABLE snapshots; DROP TABLE reviews; DROP TABLE marks; DROP TABLE deleted_rooms;
         DROP TABLE rating_counts; DROP TABLE point_counts; PRAGMA user_version = 2";
    home.open_store().execute_batch(back_to_format_2).unwrap();
    let mut server = Server::start_alone(home, "");
    assert_answers_as_before(&server, 3);

    server.process.kill();
    let log = server.process.finish().err;
    assert!(log.lines().next().unwrap().contains("replaying long games"), "{log}");
}
