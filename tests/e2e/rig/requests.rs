//! The usual requests, as JSON.

use serde_json::{Value, json};

/// Makes a game of normal Nim, in which the sender starts and the other seat is open.
pub fn invite(heaps: &[u64]) -> Value {
    let position = json!({"variant": "nim", "ending": "normal", "heaps": heaps});
    json!({"type": "create", "position": position, "seats": [{"kind": "me"}, {"kind": "open"}]})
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
