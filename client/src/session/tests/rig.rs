//! A session that is driven with JSON, and the messages that several tests need.

use std::time::Instant;

use nimatron_protocol::{State, Welcome};
use serde_json::{Value, from_value, json};

use crate::{Session, Update};

/// A session, and all that it has sent. Each request's id is its index.
pub struct Rig {
    pub session: Session,
    pub sent: Vec<Value>,
}

impl Rig {
    /// A player who has these unfinished games.
    pub fn new(games: &[&str]) -> Self {
        Self { session: Session::new(&welcome(games)), sent: Vec::new() }
    }

    /// Sends what the session has queued, and returns the latest request of all.
    pub fn flush(&mut self) -> &Value {
        self.session.flush(|request| {
            self.sent.push(json!(request));
            self.sent.len() as u64 - 1
        });
        self.sent.last().unwrap()
    }

    pub fn send(&mut self, request: Value) {
        self.session.send(from_value(request).unwrap());
        self.flush();
    }

    /// Answers the latest request.
    pub fn answer(&mut self, message: Value) -> Update {
        self.flush();
        let re = self.sent.len() as u64 - 1;
        self.session.receive(from_value(message).unwrap(), Some(re), Instant::now())
    }

    /// Delivers a message that answers nothing.
    pub fn receive(&mut self, message: Value) -> Update {
        self.session.receive(from_value(message).unwrap(), None, Instant::now())
    }

    /// Sends a seek, which the server takes.
    pub fn seek(&mut self, seek: Value) {
        self.send(seek);
        self.answer(json!({"type": "seeking"}));
    }

    pub fn state(&self, code: &str) -> State {
        self.session.table(code).unwrap().state().clone()
    }
}

pub fn welcome(games: &[&str]) -> Welcome {
    let games = games.iter().map(|&code| code.to_owned()).collect();
    Welcome::builder().name("ann").token("t").games(games).build()
}

pub fn position() -> Value {
    json!({"variant": "kayles", "ending": "normal", "heaps": [5]})
}

/// The state of a game in which it is our turn; `fields` adds or replaces some of it.
pub fn state(code: &str, fields: Value) -> Value {
    let mut state = json!({
        "type": "state", "game": code, "status": "playing", "you": 0, "ply": 0, "turn": 0,
        "seats": [{"kind": "human", "name": "ann"}, {"kind": "human", "name": "bob"}],
        "position": position(),
    });
    state.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    state
}

/// The same, for a game with this kind of origin.
pub fn state_from(code: &str, kind: &str) -> Value {
    state(code, json!({"origin": {"kind": kind}}))
}

/// The end of a game, which we have won.
pub fn ended(code: &str) -> Value {
    let result = json!({"winners": [0], "reason": "resigned"});
    json!({"type": "ended", "game": code, "ply": 0, "result": result})
}

pub fn refusal(code: &str) -> Value {
    json!({"type": "error", "code": code, "message": "No."})
}

pub fn tournament(status: &str, matches_done: u64) -> Value {
    json!({
        "type": "tournament", "tournament": "CUP", "name": "Cup", "maker": "bob", "status": status,
        "variant": "nim", "clock": {"initial_ms": 1000}, "matches": 3, "matches_done": matches_done,
        "standings": [], "playing": [],
    })
}
