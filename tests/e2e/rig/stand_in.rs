//! A stand-in for a server of the first release, which says what a test has it say.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use super::sockets;

pub struct StandIn(BufReader<TcpStream>);

impl StandIn {
    /// Takes the next connection.
    pub fn accept(listener: &TcpListener) -> Self {
        Self(BufReader::new(sockets::accept(listener)))
    }

    /// Welcomes a client that has just started, and so first asks for the server's id.
    pub fn meet(listener: &TcpListener) -> Self {
        Self::accept(listener).deny_having_an_id();
        Self::welcome(listener)
    }

    /// Welcomes a client that is coming back.
    pub fn welcome(listener: &TcpListener) -> Self {
        let mut server = Self::accept(listener);
        let welcome =
            json!({"type": "welcome", "version": 1, "name": "ann", "token": "t", "games": []});
        server.answer("hello", welcome);
        server
    }

    pub fn deny_having_an_id(&mut self) {
        self.answer("prove", json!({"type": "error", "code": "unknown_type", "message": "What?"}));
    }

    pub fn send(&mut self, message: &Value) {
        writeln!(self.0.get_mut(), "{message}").unwrap();
    }

    /// Answers the next request, which must be of this type, and returns it.
    pub fn answer(&mut self, kind: &str, mut answer: Value) -> Value {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        let request: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(request["type"], kind);
        if let Some(id) = request.get("id") {
            answer["re"] = id.clone();
        }
        self.send(&answer);
        request
    }

    /// All else that the client sends before it hangs up.
    pub fn rest(self) -> String {
        std::io::read_to_string(self.0).unwrap()
    }
}
