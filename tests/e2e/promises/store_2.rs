//! Opens a store of format 2, and checks what the migration to it does with one of format 1.
//!
//! `store-2.json` has the tokens of its made-up players, and requests that they have sent before.

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

/// Serves a copy of a store, after running some SQL on it.
fn serve(store: &[u8], sql: &str) -> Server {
    let home = Home::with_store(store);
    home.open_store().execute_batch(sql).unwrap();
    Server::start_in(home, "")
}

#[test]
fn its_requests_are_known_again_and_its_removed_player_stays_out() {
    // A guest of that age would be forgotten, and then refused whether or not they were removed.
    let keep_guests = "UPDATE players SET idle_since_ms = NULL";
    let server = serve(include_bytes!("store-2.db"), keep_guests);
    let known: Value = serde_json::from_str(include_str!("store-2.json")).unwrap();

    let hello = json!({"type": "hello", "version": 1, "token": known["tokens"]["eve"]});
    assert_eq!(server.connect(Tcp).ask(&hello, "error")["code"], "bad_token");

    let mut ann = server.resume(Tcp, &known["tokens"]["ann"]);
    for retry in known["retries"].as_array().unwrap() {
        ann.send(&retry["send"]);
        let answer = ann.next().unwrap();
        for (field, expected) in retry["hear"].as_object().unwrap() {
            assert_eq!(&answer[field], expected, "{retry}");
        }
    }
}

#[test]
fn a_player_who_was_removed_in_format_1_stays_off_the_leaderboard() {
    let as_format_1_removed = "UPDATE players SET token_hash = CAST(id AS BLOB) WHERE name = 'bob'";
    let server = serve(include_bytes!("store-1.db"), as_format_1_removed);

    let mut dan = server.player(Tcp, "dan");
    let people = dan.ask(&json!({"type": "leaderboard"}), "leaderboard")["people"].take();
    let names: Vec<&Value> = people.as_array().unwrap().iter().map(|one| &one["name"]).collect();
    assert_eq!(names, ["ann"]);
}
