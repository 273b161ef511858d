//! What the guest sends, as bytes that are encoded once and shared.

use bytes::Bytes;
use nimatron_protocol::MAX_NUMBER;
use serde_json::{Value, json};

/// What a WebSocket ping holds, and so its pong.
pub const PING_PAYLOAD: &[u8] = b"guest";

pub const WEBSOCKET_UPGRADE: &[u8] = b"GET /ws HTTP/1.1\r\nHost: localhost\r\n\
    Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// A request as a line. It has an `id`, by which its answer is known.
pub fn line(mut request: Value) -> Bytes {
    request["id"] = 0.into();
    format!("{request}\n").into()
}

pub fn get(path: &str) -> Bytes {
    format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").into()
}

/// A final WebSocket frame, masked with zeros. The payload is under 126 bytes.
fn frame(opcode: u8, payload: &[u8]) -> Bytes {
    [&[0x80 | opcode, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat().into()
}

pub fn websocket_hello() -> Bytes {
    frame(0x1, &hello("guest"))
}

pub fn websocket_ping() -> Bytes {
    frame(0x9, PING_PAYLOAD)
}

pub fn hello(name: &str) -> Bytes {
    line(json!({"type": "hello", "version": 1, "name": name}))
}

pub fn resume(token: &str) -> Bytes {
    line(json!({"type": "hello", "version": 1, "token": token}))
}

pub fn ping() -> Bytes {
    line(json!({"type": "ping"}))
}

pub fn lobby() -> Bytes {
    line(json!({"type": "lobby", "follow": false}))
}

/// A request that names only a game, such as `resign`.
pub fn about_game(kind: &str, code: &str) -> Bytes {
    line(json!({"type": kind, "game": code}))
}

/// A request that holds only a position, such as `legal`.
pub fn about_position(kind: &str, position: Value) -> Bytes {
    line(json!({"type": kind, "position": position}))
}

/// A public game. Each seat is `me`, `open` or a level of the AI.
pub fn create(position: Value, seats: &[&str]) -> Bytes {
    let seats = Vec::from_iter(seats.iter().map(|&seat| match seat {
        "me" | "open" => json!({"kind": seat}),
        level => json!({"kind": "ai", "level": level}),
    }));
    line(json!({"type": "create", "position": position, "seats": seats, "public": true}))
}

/// A game of 1,000 heaps that waits for its second player.
pub fn open_large_game() -> Bytes {
    create(large_nim(), &["me", "open"])
}

/// 1,000 heaps, which last for as many moves as a game may have. They are small enough that the
/// game counts only once against its player's limit.
pub fn large_nim() -> Value {
    json!({"variant": "nim", "ending": "normal", "heaps": Vec::from_iter(1_000_000..1_001_000)})
}

/// An endless game in which `easy` draws each move from 8,000 ranges.
pub fn slow_to_draw() -> Value {
    let part = json!({"variant": "subtraction", "heaps": vec![MAX_NUMBER; 8], "takes": odd(1000)});
    json!({"variant": "sum", "ending": "normal", "parts": [part]})
}

/// Takes that are each a range of their own, out of order.
fn odd(count: u64) -> Vec<u64> {
    (0..count).rev().map(|number| 2 * number + 1).collect()
}

/// A position with a title of nearly the most that a list shows.
pub fn long_titled_nim() -> Value {
    json!({"variant": "nim", "ending": "normal", "heaps": [MAX_NUMBER, MAX_NUMBER]})
}

/// A position that uses up a search's whole budget. Each number gives another.
pub fn too_hard_sum(number: u64) -> Value {
    let nim = json!({"variant": "nim", "heaps": [20, 30, 40 + number]});
    let kayles = json!({"variant": "kayles", "heaps": [60]});
    json!({"variant": "sum", "ending": "misere", "parts": [nim, kayles]})
}

/// A position whose legal moves fill 72 KB for each heap. It may have eight at most.
pub fn many_ranges(heaps: usize) -> Value {
    let takes = Vec::from_iter((0..1000).map(|number| MAX_NUMBER - 2 * number));
    let part = json!({"variant": "subtraction", "heaps": vec![MAX_NUMBER; heaps], "takes": takes});
    json!({"variant": "sum", "ending": "normal", "parts": [part]})
}

/// A sum that fills a request. Each of its 64 parts is sound, but together they have too many ranges.
pub fn too_many_ranges() -> Value {
    let part = json!({"variant": "subtraction", "heaps": vec![999; 15], "takes": odd(235)});
    json!({"variant": "sum", "ending": "normal", "parts": vec![part; 64]})
}

#[cfg(test)]
mod tests {
    use nimatron_engine::{Budget, Game, Position};
    use nimatron_protocol::MAX_REQUEST_BYTES;

    use super::*;

    fn game(position: &Value) -> Result<Game, String> {
        Game::new(Position::read(position).unwrap()).map_err(|why| why.to_string())
    }

    #[test]
    fn each_position_is_as_bad_as_it_claims() {
        assert_eq!(game(&large_nim()).unwrap().legal().len(), 1000);
        assert_eq!(game(&many_ranges(8)).unwrap().legal().len(), 8000);
        assert_eq!(game(&slow_to_draw()).unwrap().legal().len(), 8000);
        assert!(game(&too_hard_sum(0)).unwrap().analyse(&mut Budget::default()).is_err());

        assert!(game(&too_many_ranges()).unwrap_err().contains("separate ranges"));
        let bytes = about_position("legal", too_many_ranges()).len();
        assert!((60_000..MAX_REQUEST_BYTES).contains(&bytes), "{bytes} bytes");
    }
}
