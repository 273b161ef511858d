//! What is sent at each ply of a game, and what must come back.

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::subject::Kind;

/// The size of a relayed message, which is about that of a `moved`.
const RELAYED_BYTES: usize = 150;

/// Nim with three equal heaps. Each move takes one stone, from each heap in turn.
#[derive(Clone)]
pub struct Script {
    pub kind: Kind,
    /// The game's code, or the name of the relay's room.
    pub code: String,
    /// The size of each heap at the start.
    pub heap: u64,
    pub ply: u64,
}

/// Who has received a move. Only the mover's copy is marked as the answer to a request.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    Mover,
    Other,
}

/// The part of a `moved` that is checked. It borrows, so that the driver outruns the server.
#[derive(PartialEq, Deserialize)]
struct Moved<'a> {
    r#type: &'a str,
    game: &'a str,
    ply: u64,
    seat: usize,
    position: Position,
    re: Option<u64>,
}

#[derive(PartialEq, Deserialize)]
struct Position {
    heaps: [u64; 3],
}

impl Script {
    pub fn mover(&self) -> usize {
        (self.ply % 2) as usize
    }

    pub fn request(&self) -> String {
        let Self { code, ply, .. } = self;
        let heap = ply % 3;
        let mut request = format!(
            r#"{{"type":"move","game":"{code}","ply":{ply},"move":{{"heap":{heap},"take":1}},"id":{ply}}}"#
        );
        if self.kind == Kind::Relay {
            request.push_str(&" ".repeat(RELAYED_BYTES - request.len()));
        }
        request
    }

    /// Checks that this announces the current ply's move.
    pub fn check(&self, message: &[u8], receiver: Receiver) -> Result<()> {
        let expected = Moved {
            r#type: "moved",
            game: &self.code,
            ply: self.ply + 1,
            seat: self.mover(),
            position: Position { heaps: self.heaps_after_move() },
            re: (receiver == Receiver::Mover).then_some(self.ply),
        };
        let is_right = match self.kind {
            Kind::Server => serde_json::from_slice(message).is_ok_and(|got: Moved| got == expected),
            Kind::Relay => message == self.request().as_bytes(),
        };
        ensure!(is_right, "{} led to {}", self.request(), String::from_utf8_lossy(message));
        Ok(())
    }

    fn heaps_after_move(&self) -> [u64; 3] {
        // The first heap is taken from first, so it is up to one stone ahead of the others.
        [3, 2, 1].map(|lead| self.heap - (self.ply + lead) / 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_right_announcement_passes() {
        let script = Script { kind: Kind::Server, code: "K7QF2M".into(), heap: 9, ply: 4 };
        let right =
            r#"{"type":"moved","game":"K7QF2M","ply":5,"seat":0,"position":{"heaps":[7,7,8]}}"#;
        script.check(right.as_bytes(), Receiver::Other).unwrap();
        assert!(
            script.check(right.as_bytes(), Receiver::Mover).is_err(),
            "the mover's copy needs its `re`"
        );

        let changes = [("moved", "ended"), ("K7", "K8"), (":5", ":4"), (":0", ":1"), ("8", "7")];
        for (from, to) in changes {
            let wrong = right.replace(from, to);
            assert!(script.check(wrong.as_bytes(), Receiver::Other).is_err(), "{to}");
        }

        let relayed = Script { kind: Kind::Relay, ..script };
        assert!(relayed.check(right.as_bytes(), Receiver::Other).is_err());
    }
}
