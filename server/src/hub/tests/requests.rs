//! The positions and requests that many tests send, as JSON.

use nimatron_engine::{Budget, Game, Level, Position};
use rand::rngs::StdRng;
use serde_json::{Value, json};

pub const ADMIN_KEY: &str = "admin key";

pub fn nim(heaps: &[u64]) -> Value {
    json!({"variant": "nim", "ending": "normal", "heaps": heaps})
}

/// A position that takes about 130 KiB of memory, and 34 KiB in a `state`.
pub fn bulky_sum() -> Value {
    let part = json!({"variant": "subtraction", "heaps": [9], "takes": vec![1; 1000]});
    json!({"variant": "sum", "ending": "normal", "parts": vec![part; 8]})
}

/// A position that uses up any budget.
pub fn too_hard_sum() -> Value {
    let parts =
        json!([{"variant": "kayles", "heaps": [60]}, {"variant": "nim", "heaps": [20, 30, 40]}]);
    json!({"variant": "sum", "ending": "misere", "parts": parts})
}

pub fn create_from(position: Value, kinds: &[&str]) -> Value {
    with(create(&[], kinds), json!({"position": position}))
}

/// A game of Nim. Each seat is `me`, `open`, `hot_seat` or a level of the AI.
pub fn create(heaps: &[u64], kinds: &[&str]) -> Value {
    let seat = |kind: &&str| match *kind {
        "me" | "open" | "hot_seat" => json!({"kind": kind}),
        level => json!({"kind": "ai", "level": level}),
    };
    let seats: Vec<Value> = kinds.iter().map(seat).collect();
    json!({"type": "create", "position": nim(heaps), "seats": seats})
}

/// A game in which the sender starts, against the player of this name.
pub fn challenge(name: &str) -> Value {
    with(create(&[9], &[]), json!({"seats": [{"kind": "me"}, {"kind": "player", "name": name}]}))
}

pub fn clock(initial_ms: u64, increment_ms: u64) -> Value {
    json!({"clock": {"initial_ms": initial_ms, "increment_ms": increment_ms}})
}

pub fn admin(command: Value) -> Value {
    json!({"type": "admin", "key": ADMIN_KEY, "command": command})
}

pub fn remove_player(name: &str) -> Value {
    admin(json!({"kind": "remove", "name": name}))
}

pub fn start(tournament: &Value) -> Value {
    json!({"type": "start", "tournament": tournament})
}

pub fn call_off(tournament: &Value) -> Value {
    json!({"type": "call_off", "tournament": tournament})
}

pub fn rated_seek() -> Value {
    json!({"type": "seek", "rated": true})
}

/// The move that a level makes on the turn in a `state` or a `moved`.
pub fn reply(turn: &Value, level: Level, rng: &mut StdRng) -> Value {
    let game = Game::new(Position::read(&turn["position"]).unwrap()).unwrap();
    let played = game.choose(level, 2, rng, &mut Budget::default()).unwrap();
    json!({"type": "move", "game": turn["game"], "ply": turn["ply"], "move": played})
}

pub fn take(game: &Value, ply: u64, heap: u64, take: u64) -> Value {
    json!({"type": "move", "game": game, "ply": ply, "move": {"heap": heap, "take": take}})
}

/// A request that only names a room.
pub fn about(kind: &str, game: &Value) -> Value {
    json!({"type": kind, "game": game})
}

/// A request with more fields.
pub fn with(mut request: Value, more: Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}
