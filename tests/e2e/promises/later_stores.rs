//! Opens a small store of each format from 3 on, in SQLite and in PostgreSQL.
//!
//! Beside each `store-N.db` is a `store-N.json`. It has the token of a made-up player, some
//! requests of theirs, and what the server that wrote the store answered.
//!
//! | Format | Its store holds |
//! |---|---|
//! | 3 | A rated match, and a long game with its snapshots and its review |
//! | 4 | A player with two devices, a rated match, and a declined challenge |
//! | 5 | A finished step, one that is under way, two quiz levels and an unanswered puzzle |
//! | 6 | A class with two pupils, open and closed tasks, answers, a game, chat and a saved set |
//! | 7 | A finished Swiss tournament with a bye, and a timed one with a paused and a dropped entrant |
//! | 8 | Moves as lists: those of a finished game in a run, and of an unfinished one in the journal |
//!
//! `postgres-8/` has the same stores as PostgreSQL's format 8 keeps them, written by `pg_dump`.

use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::rig::Transport::Tcp;
use crate::rig::*;

const FORMATS: RangeInclusive<u32> = 3..=8;

fn file(name: &str) -> PathBuf {
    source("tests/e2e/promises").join(name)
}

fn read_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(file(name)).unwrap()).unwrap()
}

fn serve(format: u32) -> Server {
    let store = fs::read(file(&format!("store-{format}.db"))).unwrap();
    Server::start_in(Home::with_store(store), "")
}

/// Checks that a server has all that the store of this format is known to hold.
pub fn assert_answers_as_before(server: &Server, format: u32) {
    let mut known = read_json(&format!("store-{format}.json"));
    if format == 3 {
        // The move that its review called decisive was not, since the winner erred after it.
        known["asked"][1]["hear"]["decisive"].take();
    }

    let mut player = server.resume(Tcp, &known["token"]);
    for exchange in known["asked"].as_array().unwrap() {
        let answer = without_deviation(player.call(exchange["send"].clone()));
        for (field, expected) in without_deviation(exchange["hear"].clone()).as_object().unwrap() {
            assert_eq!(&answer[field], expected, "format {format}: {exchange}");
        }
    }

    if let Some(id) = known["server"].as_str() {
        assert_eq!(server.id(), id);
    }
    if let Some(token) = known.get("pupil_token") {
        let class = server.resume(Tcp, token).call(watch(&known["class"]));
        assert_eq!((&class["you"], &class["open_tasks"]), (&json!("Zoë Adler"), &json!(2)));
    }
}

/// A rating grows less certain with time.
fn without_deviation(mut message: Value) -> Value {
    if let Some(deviation) = message.pointer_mut("/rating/deviation") {
        deviation.take();
    }
    message
}

#[test]
fn each_stored_file_is_read() {
    for format in FORMATS {
        assert_answers_as_before(&serve(format), format);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs PostgreSQL"]
fn each_dump_of_postgresql_is_read() {
    let postgres = Postgres::start();
    for format in FORMATS {
        postgres.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        postgres.run_file(&file("postgres-8/schema.sql"));
        postgres.run_file(&file(&format!("postgres-8/store-{format}.sql")));

        let node = Server::start_alone(Home::new(), &format!("--database {}", postgres.url()));
        assert_answers_as_before(&node, format);
    }
}

#[test]
fn an_identity_that_is_filed_under_its_servers_id_is_used_and_kept_whole() {
    let server = serve(4);
    let home = Home::new();
    let saved = read_json("identity-by-id.json");
    home.write(home.identity_file(&server.id()), saved.to_string());

    let played = home.run(&format!("play {} --ai easy", server.address), "resign\n");
    assert!(played.out.contains("You are playing as ann."), "{played:?}");
    let kept = server.identity_in(&home);
    for field in ["token", "old_tokens", "addresses", "linked_at_ms"] {
        assert_eq!(kept[field], saved[field], "{field}");
    }
}
