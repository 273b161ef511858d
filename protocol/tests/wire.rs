//! The fixtures pin the wire format. A line in them may be added, but never changed.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;

use nimatron_protocol::{Board, ErrorCode, Incoming, Message, Reason, Received, SeatKind, schema};
use serde_json::{Value, json};

const REQUESTS: &str = include_str!("fixtures/requests.jsonl");
const MESSAGES: &str = include_str!("fixtures/messages.jsonl");

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn requests_decode_and_encode_to_the_same_json() {
    for line in REQUESTS.lines() {
        let Received { id, request } = Received::decode(line.as_bytes());
        assert_eq!(parsed(&request.unwrap().encode(id.as_ref())), parsed(line));
    }
}

#[test]
fn messages_decode_and_encode_to_the_same_json() {
    for line in MESSAGES.lines() {
        let Incoming { message, re } = Incoming::decode(line.as_bytes()).unwrap();
        assert_eq!(parsed(&message.encode(re.as_ref())), parsed(line));
    }
}

#[test]
fn every_type_in_the_schema_has_a_fixture() {
    let schema = schema();
    for (direction, fixtures) in [("ClientMessage", REQUESTS), ("ServerMessage", MESSAGES)] {
        let shapes = schema["$defs"][direction]["oneOf"].as_array().unwrap();
        let known: BTreeSet<_> =
            shapes.iter().map(|shape| shape["properties"]["type"]["const"].to_string()).collect();
        assert_eq!(known, fixtures.lines().map(|line| parsed(line)["type"].to_string()).collect());
    }
}

#[test]
fn a_client_bears_with_what_a_newer_server_adds() {
    let decode = |message: Value| Incoming::decode(message.to_string().as_bytes()).unwrap().message;
    assert_eq!(decode(json!({"type": "fireworks", "size": 3})), Message::Unknown);
    let error = decode(json!({"type": "error", "code": "new", "message": "x", "hint": 1}));
    assert!(matches!(error, Message::Error(refusal) if refusal.code == ErrorCode::Unknown));

    let chomp = json!({"variant": "chomp", "ending": "misere", "rows": [2]});
    let state = decode(json!({
        "type": "state", "game": "G", "status": "over", "you": null, "ply": 1, "turn": null,
        "seats": [{"kind": "team", "level": "cruel"}], "position": chomp,
        "start": {"variant": "nim", "ending": "normal", "heaps": [1], "colour": "red"},
        "last": {"seat": 0, "move": {"bite": 1}}, "result": {"winners": [], "reason": "flood"},
    }));
    let Message::State(state) = state else { panic!("{state:?}") };
    assert_eq!(state.seats[0].kind, SeatKind::Unknown);
    assert_eq!(state.seats[0].level, None);
    assert_eq!(state.position.board.variant(), "chomp");
    assert_eq!(json!(state.position), chomp);
    assert!(matches!(state.start.unwrap().board, Board::Nim(_)));
    assert_eq!(json!(state.last.unwrap().played), json!({"bite": 1}));
    assert_eq!(state.result.unwrap().reason, Reason::Unknown);
}
