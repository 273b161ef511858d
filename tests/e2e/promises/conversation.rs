//! Replays recorded conversations, which between them use every message of version 1.
//!
//! Each line has `who` and what they `send` or `hear`; `stop` is the host's SIGTERM. What is heard
//! may have more fields than were recorded, and other messages may come between. Text that starts
//! with `$` stands for a code or a secret, the same one each time. `"*"` is any value.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::rig::*;

const RECORDINGS: [&str; 9] = [
    include_str!("conversation-1.jsonl"),
    include_str!("conversation-build.jsonl"),
    include_str!("conversation-classes.jsonl"),
    include_str!("conversation-learning.jsonl"),
    include_str!("conversation-notice.jsonl"),
    include_str!("conversation-people.jsonl"),
    include_str!("conversation-retries.jsonl"),
    include_str!("conversation-tournaments.jsonl"),
    include_str!("conversation-watchers.jsonl"),
];

/// What each `$` name has turned out to stand for.
type Names = HashMap<String, Value>;

/// Whether a value has all that was recorded. A `$` name that is new is added to `names`.
fn fits(found: &Value, recorded: &Value, names: &mut Names) -> bool {
    match (found, recorded) {
        (_, Value::String(text)) if text == "*" => true,
        (_, Value::String(name)) if name.starts_with('$') => {
            names.entry(name.clone()).or_insert_with(|| found.clone()) == found
        }
        (Value::Object(found), Value::Object(fields)) => fields
            .iter()
            .all(|(key, value)| found.get(key).is_some_and(|found| fits(found, value, names))),
        (Value::Array(found), Value::Array(items)) => {
            found.len() >= items.len()
                && found.iter().zip(items).all(|(found, item)| fits(found, item, names))
        }
        _ => found == recorded,
    }
}

#[test]
fn the_server_still_says_what_it_said() {
    // The first recording waits ten seconds for a heartbeat.
    side_by_side(TRANSPORTS, |transport| {
        for recording in RECORDINGS {
            replay(recording, transport);
        }
    });
}

fn replay(recording: &str, transport: Transport) {
    let server = Server::start("");
    let admin_key = server.home.read("server/admin.key");
    let mut names = Names::from([("$admin".into(), json!(admin_key.trim()))]);
    let mut peers = HashMap::new();

    for line in json_lines(recording) {
        if line["stop"] == true {
            server.process.signal("TERM");
            continue;
        }
        let peer =
            peers.entry(line["who"].to_string()).or_insert_with(|| server.connect(transport));
        if let Some(request) = line.get("send") {
            assert!(peer.send(&fill_in(request, &names)));
        } else {
            println!("{transport:?}: waiting for {line}");
            receive(peer, &line["hear"], &mut names);
        }
    }
}

/// The text of a request, with each `$` name replaced by its value.
fn fill_in(request: &Value, names: &Names) -> String {
    let mut text = request.to_string();
    for (name, value) in names {
        text = text.replace(&format!("\"{name}\""), &value.to_string());
    }
    text
}

/// Reads up to a message that fits the recorded one. No answer to a request may be skipped.
fn receive(peer: &mut Peer, recorded: &Value, names: &mut Names) {
    loop {
        let message = peer.next_of_any_kind().expect("the connection ended");
        // Only a message that fits may give a name its value.
        let mut new_names = names.clone();
        if fits(&message, recorded, &mut new_names) {
            *names = new_names;
            return;
        }
        assert!(message["re"].is_null(), "the answer is now {message}");
    }
}

#[test]
fn the_conversations_have_every_type_of_message() {
    let schema = nimatron_protocol::schema();
    for (direction, verb) in [("ClientMessage", "send"), ("ServerMessage", "hear")] {
        let shapes = schema["$defs"][direction]["oneOf"].as_array().unwrap();
        let mut known: BTreeSet<String> =
            shapes.iter().map(|shape| shape["properties"]["type"]["const"].to_string()).collect();
        // This one needs a change of network, which the tests in `lan.rs` make.
        known.remove(r#""address""#);
        let recorded: BTreeSet<String> = RECORDINGS
            .into_iter()
            .flat_map(json_lines)
            .filter_map(|line| Some(line.get(verb)?["type"].to_string()))
            .collect();
        assert_eq!(known, recorded);
    }
}
