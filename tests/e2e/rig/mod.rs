//! Servers, programs and connections for tests. Every wait is for an event, with a time limit.

mod again;
mod peer;
mod process;
mod relay;
#[cfg(unix)]
pub mod tmux;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

pub use peer::{Peer, TRANSPORTS, Transport};
pub use process::Process;
pub use relay::{Relay, Silence};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// One user's files.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The program with these space-separated arguments, and none of the caller's settings.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nimatron"));
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("NIMATRON_")) {
            command.env_remove(name);
        }
        command.args(args.split_whitespace()).env("NIMATRON_HOME", self.path()).env("USER", "kim");
        command.current_dir(self.path());
        command
    }

    pub fn start(&self, args: &str) -> Process {
        Process::start(self.command(args))
    }

    /// Runs the program to its end on this input.
    pub fn run(&self, args: &str, input: &str) -> process::Finished {
        let mut process = self.start(args);
        process.write(input);
        process.finish()
    }
}

/// A server on a free port, killed on drop.
pub struct Server {
    pub process: Process,
    pub address: String,
    pub home: Home,
    flags: String,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_in(Home::new(), flags)
    }

    pub fn start_in(home: Home, flags: &str) -> Self {
        let mut process = home.start(&format!("serve --listen 127.0.0.1:0 {flags}"));
        Self { address: process.listening(), process, home, flags: flags.into() }
    }

    /// Kills the server outright, and starts it again on the same port and data.
    pub fn restart(&mut self) {
        self.process.kill();
        self.process = self.home.start(&format!("serve --listen {} {}", self.address, self.flags));
        self.process.listening();
    }

    pub fn connect(&self, transport: Transport) -> Peer {
        Peer::connect(&self.address, transport)
    }

    pub fn player(&self, transport: Transport, name: &str) -> Peer {
        let mut peer = self.connect(transport);
        peer.hello(json!({"name": name}));
        peer
    }

    /// Two players at a running game of normal Nim, with nothing left to read.
    pub fn duel(&self, transports: [Transport; 2], heaps: &[u64]) -> (Peer, Peer, Value) {
        let (mut ann, mut bob) =
            (self.player(transports[0], "ann"), self.player(transports[1], "bob"));
        let game = ann.ask(&invite(heaps), "state")["game"].take();
        bob.ask(&json!({"type": "join", "game": game}), "state");
        ann.expect("state");
        (ann, bob, game)
    }

    /// The head and body of the answer to a GET.
    pub fn get(&self, target: &str, headers: &str) -> (String, String) {
        use std::io::{Read, Write};
        let mut stream = peer::socket(&self.address);
        write!(
            stream,
            "GET {target} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n{headers}\r\n",
            self.address
        )
        .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.into(), body.into())
    }
}

pub fn invite(heaps: &[u64]) -> Value {
    let position = json!({"variant": "nim", "ending": "normal", "heaps": heaps});
    json!({"type": "create", "position": position, "seats": [{"kind": "me"}, {"kind": "open"}]})
}

pub fn take(game: &Value, ply: u64, heap: u64, take: u64) -> Value {
    json!({"type": "move", "game": game, "ply": ply, "move": {"heap": heap, "take": take}})
}

/// A file of the project.
pub fn source(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
