//! Replays recorded conversations, which between them use every message of version 1.
//!
//! Each line has `who` and what they `send` or `hear`; `stop` is the host's SIGTERM. What is heard
//! may have more fields than were recorded, and other messages may come between. Text that starts
//! with `$` stands for a code or a secret, the same one each time. `"*"` is any value.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::rig::*;

const RECORDINGS: [&str; 3] = [
    include_str!("conversation-1.jsonl"),
    include_str!("conversation-build.jsonl"),
    include_str!("conversation-retries.jsonl"),
];

type Names = HashMap<String, Value>;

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
                && found.iter().zip(items).all(|(one, other)| fits(one, other, names))
        }
        _ => found == recorded,
    }
}

fn lines(recording: &str) -> impl Iterator<Item = Value> {
    recording.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn the_server_still_says_what_it_said() {
    for recording in RECORDINGS {
        replay(recording);
    }
}

fn replay(recording: &str) {
    for transport in TRANSPORTS {
        let server = Server::start("");
        let key = std::fs::read_to_string(server.home.path().join("server/admin.key")).unwrap();
        let (mut peers, mut names) =
            (HashMap::new(), Names::from([("$admin".into(), json!(key.trim()))]));
        for line in lines(recording) {
            if line["stop"] == true {
                server.process.signal("TERM");
                continue;
            }
            let peer =
                peers.entry(line["who"].to_string()).or_insert_with(|| server.connect(transport));
            if let Some(request) = line.get("send") {
                let text = names.iter().fold(request.to_string(), |text, (name, value)| {
                    text.replace(&format!("\"{name}\""), &value.to_string())
                });
                assert!(peer.send(&text));
                continue;
            }
            println!("waiting for {line}");
            names = loop {
                let (heard, mut tried) =
                    (peer.next_of_any_kind().expect("the connection ended"), names.clone());
                if fits(&heard, &line["hear"], &mut tried) {
                    break tried;
                }
                assert!(heard["re"].is_null(), "the answer is now {heard}");
            };
        }
    }
}

#[test]
fn the_conversations_have_every_type_of_message() {
    let schema = nimatron_protocol::schema();
    for (direction, verb) in [("ClientMessage", "send"), ("ServerMessage", "hear")] {
        let shapes = schema["$defs"][direction]["oneOf"].as_array().unwrap();
        let known: BTreeSet<String> =
            shapes.iter().map(|shape| shape["properties"]["type"]["const"].to_string()).collect();
        assert_eq!(
            known,
            RECORDINGS
                .into_iter()
                .flat_map(lines)
                .filter_map(|line| Some(line.get(verb)?["type"].to_string()))
                .collect()
        );
    }
}
