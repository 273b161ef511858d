//! The usual requests, as JSON.

use serde_json::{Value, json};

/// A position of normal Nim.
pub fn nim(heaps: &[u64]) -> Value {
    json!({"variant": "nim", "ending": "normal", "heaps": heaps})
}

/// Signs in as a new player with no name.
pub fn hello() -> Value {
    json!({"type": "hello", "version": 1})
}

/// Makes a game of normal Nim, in which the sender starts and the other seat is open.
pub fn invite(heaps: &[u64]) -> Value {
    json!({"type": "create", "position": nim(heaps), "seats": [{"kind": "me"}, {"kind": "open"}]})
}

/// The same, but whoever joins starts.
pub fn invite_to_start(heaps: &[u64]) -> Value {
    json!({"type": "create", "position": nim(heaps), "seats": [{"kind": "open"}, {"kind": "me"}]})
}

pub fn take(game: &Value, ply: u64, heap: u64, take: u64) -> Value {
    json!({"type": "move", "game": game, "ply": ply, "move": {"heap": heap, "take": take}})
}

pub fn join(game: &Value) -> Value {
    json!({"type": "join", "game": game})
}

pub fn watch(game: &Value) -> Value {
    json!({"type": "watch", "game": game})
}

pub fn resign(game: &Value) -> Value {
    json!({"type": "resign", "game": game})
}
