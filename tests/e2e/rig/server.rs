//! The program as a server, and the ways to connect to it.

use std::fs;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Duel, Home, Peer, Process, Transport, postgres, sockets};

/// The arguments that start a server on a free port.
pub const SERVE: &str = "serve --listen 127.0.0.1:0";

/// A server on a free port, killed on drop.
pub struct Server {
    pub process: Process,
    pub address: String,
    pub home: Home,
    pub flags: String,
}

/// The answer to an HTTP request.
#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub body: String,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_in(Home::new(), flags)
    }

    /// If the tests are run on PostgreSQL, it is a node, and any store in its home is moved there.
    pub fn start_in(home: Home, flags: &str) -> Self {
        let Some(url) = postgres::new_schema() else { return Self::start_alone(home, flags) };
        if home.store().exists() {
            home.run(&format!("admin migrate --database {url}"), "").assert_status(0);
        }
        Self::start_alone(home, &format!("{flags} --database {url}"))
    }

    /// Starts it with just these flags, whatever the tests are run on.
    pub fn start_alone(home: Home, flags: &str) -> Self {
        let mut process = home.start(&format!("{SERVE} {flags}"));
        Self { address: process.listening(), process, home, flags: flags.into() }
    }

    /// The same, with its log in its standard output, where a test can wait for a line of it.
    #[cfg(unix)]
    pub fn start_with_log(home: Home, flags: &str) -> Self {
        let mut process = home.start_after("exec", &format!("{SERVE} {flags}"));
        let address = process.expect("listening on ").replace("listening on ", "");
        Self { process, address, home, flags: flags.into() }
    }

    /// Starts a server after a shell script, as [`Home::start_after`] does.
    #[cfg(unix)]
    pub fn start_after(home: Home, script: &str) -> Self {
        let mut process = home.start_after(script, SERVE);
        Self { address: process.listening(), process, home, flags: String::new() }
    }

    /// Kills the server outright, and starts it again on the same port and data.
    pub fn restart(&mut self) {
        self.process.kill();
        self.process = self.home.start(&format!("serve --listen {} {}", self.address, self.flags));
        self.process.listening();
    }

    /// Starts a server that has ended again, on the same data and a new port.
    pub fn start_again(&mut self) {
        self.process = self.home.start(&format!("{SERVE} {}", self.flags));
        self.address = self.process.listening();
    }

    pub fn id(&self) -> String {
        let proof = self.connect(Transport::Tcp).call(json!({"type": "prove", "random": "r"}));
        proof["server"].as_str().unwrap().into()
    }

    /// What a user has saved of their first player on this server.
    pub fn identity_in(&self, home: &Home) -> Value {
        home.read_json(home.identity_file(&self.id()))
    }

    /// Whether any file in its data folder holds this text.
    pub fn has_on_disk(&self, text: &str) -> bool {
        let entries = fs::read_dir(self.home.path().join("server")).unwrap();
        // A file of a running server may be locked, or may have just gone.
        let mut files = entries.filter_map(|entry| fs::read(entry.unwrap().path()).ok());
        files.any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
    }

    pub fn connect(&self, transport: Transport) -> Peer {
        Peer::connect(&self.address, transport)
    }

    /// Connects as a new player.
    pub fn player(&self, transport: Transport, name: &str) -> Peer {
        Peer::player(&self.address, transport, name)
    }

    /// Connects as the player who has this token.
    pub fn resume(&self, transport: Transport, token: &Value) -> Peer {
        let mut peer = self.connect(transport);
        peer.hello(json!({"token": token}));
        peer
    }

    /// Seats two new players at a game of normal Nim.
    pub fn duel(&self, transports: [Transport; 2], heaps: &[u64]) -> Duel {
        Duel::start(self.player(transports[0], "ann"), self.player(transports[1], "bob"), heaps)
    }

    /// The arguments with which `play` or `bot` joins the room that has this code.
    pub fn join_args(&self, code: &Value) -> String {
        format!("{} --join {}", self.address, code.as_str().unwrap())
    }

    /// Sends a GET. Each line of `headers` must end with CRLF.
    pub fn get(&self, target: &str, headers: &str) -> Response {
        let host = &self.address;
        let mut stream = sockets::connect(host);
        write!(
            stream,
            "GET {target} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{headers}\r\n"
        )
        .unwrap();

        let answer = io::read_to_string(stream).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        let status = &head.strip_prefix("HTTP/1.1 ").unwrap()[..3];
        Response { status: status.parse().unwrap(), body: body.into() }
    }

    /// The status with which `/metrics` answers someone who gives this key.
    pub fn metrics_status(&self, key: &str) -> u16 {
        self.get("/metrics", &format!("Authorization: Bearer {key}\r\n")).status
    }
}
