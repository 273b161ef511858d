//! Classes. The helpers here open one, and ask things of it.

mod entry;
mod games;
mod privacy;
mod results;
mod tasks;

use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

/// A class on a server of its own, with its people's connections.
struct TestClass {
    rig: Rig,
    code: Value,
    teacher: ConnectionId,
    pupils: Vec<ConnectionId>,
}

fn task(ask: &str, heaps: &[u64]) -> Value {
    json!({"ask": ask, "position": nim(heaps)})
}

fn taking(heap: u64, take: u64) -> Value {
    json!({"move": {"heap": heap, "take": take}})
}

/// The messages of one type.
fn only(messages: Vec<Value>, kind: &str) -> Vec<Value> {
    messages.into_iter().filter(|message| message["type"] == kind).collect()
}

impl TestClass {
    /// A class that has this roster, or none if it is empty, and that nobody has joined.
    fn open(roster: &[&str]) -> Self {
        let mut rig = Rig::new();
        let teacher = rig.player("teacher");
        let request = json!({"type": "open_class", "name": "4b", "roster": roster});
        let code =
            rig.ask(teacher, request, json!({"type": "class", "name": "4b"}))["class"].take();
        Self { rig, code, teacher, pupils: Vec::new() }
    }

    /// A class whose pupils have all joined, with nothing left to read.
    fn with(names: &[&str]) -> Self {
        let mut class = Self::open(names);
        for name in names {
            let pupil = class.rig.player("guest");
            class.rig.ask(pupil, class.join(name), json!({"type": "class", "you": name}));
            class.pupils.push(pupil);
        }
        class.quieten();
        class
    }

    /// Lets what has been gathered go out, and throws away all that anyone has heard.
    fn quieten(&mut self) {
        self.rig.wait(1000);
        for &connection in self.pupils.iter().chain([&self.teacher]) {
            self.rig.drain(connection);
        }
    }

    /// Crashes the server, and has everyone come back and look at the class.
    fn crash(&mut self) {
        self.rig.crash(7 * DAY);
        for connection in self.pupils.iter_mut().chain([&mut self.teacher]) {
            *connection = self.rig.again(*connection);
        }
        self.rig.send(self.teacher, about("watch", &self.code));
    }

    fn join(&self, name: &str) -> Value {
        json!({"type": "join", "game": self.code, "as": name})
    }

    fn request(&self, kind: &str, more: Value) -> Value {
        with(json!({"type": kind, "class": self.code}), more)
    }

    /// The answer to a request of the teacher's about the class.
    fn teach(&mut self, kind: &str, more: Value) -> Value {
        self.rig.call(self.teacher, self.request(kind, more))
    }

    #[track_caller]
    fn manage(&mut self, kind: &str, more: Value) -> Value {
        let answer = self.teach("manage", json!({"change": with(json!({"kind": kind}), more)}));
        assert_ne!(answer["type"], "error", "{answer}");
        answer
    }

    #[track_caller]
    fn assign(&mut self, tasks: &[Value]) {
        assert_eq!(self.teach("assign", json!({"tasks": tasks}))["type"], "class");
    }

    fn answer(&mut self, pupil: usize, task: u64, given: Value) -> Value {
        let request = self.request("answer", with(json!({"task": task}), given));
        self.rig.call(self.pupils[pupil], request)
    }

    fn answers_of(&mut self, pupil: usize) -> Value {
        self.teach("results", json!({}))["pupils"][pupil]["answers"].take()
    }

    fn start_tournament(&mut self) -> Value {
        let code = self.teach("organise", json!({}))["tournament"].take();
        self.rig.call(self.teacher, start(&code));
        code
    }

    /// The state of the game that a pupil has last been sent.
    fn game_of(&mut self, pupil: usize) -> Value {
        only(self.rig.drain(self.pupils[pupil]), "state").pop().unwrap()
    }
}
