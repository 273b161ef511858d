//! Stands in for the driver: no threads, no sockets, and time that moves only when told to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use nimatron_engine::Budget;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

pub use super::requests::*;
use crate::Config;
use crate::hub::{Hub, Input, Now};
use crate::model::{ConnectionEvent, ConnectionId, Delivery, Job, Signal};
use crate::runtime::jobs;
use crate::store::Store;

pub const MINUTE: u64 = 60_000;
pub const DAY: u64 = 24 * 60 * MINUTE;

pub struct Rig {
    pub hub: Hub,
    pub store: Store,
    pub closed: BTreeSet<ConnectionId>,
    pub now: Now,
    /// The connections that send no receipts.
    pub stalled: BTreeSet<ConnectionId>,
    /// While there is a list here, workers' jobs are put in it and not done.
    pub held_jobs: Option<Vec<Job>>,
    config: Config,
    /// Where the next connection comes from.
    address: IpAddr,
    heard: BTreeMap<ConnectionId, VecDeque<Value>>,
    tokens: BTreeMap<ConnectionId, Value>,
}

/// Two players at a running game, with nothing left to read.
pub struct Duel {
    pub ann: ConnectionId,
    pub bob: ConnectionId,
    pub game: Value,
}

/// An address other than the usual one.
pub fn address(number: u8) -> IpAddr {
    Ipv4Addr::new(10, 0, 0, number).into()
}

/// Checks that a message has at least these fields.
#[track_caller]
pub fn assert_fits(found: &Value, expected: Value) {
    assert!(fits(found, &expected), "expected {expected}\nbut found {found}");
}

/// Whether `found` has at least the fields of `expected`, at every depth. Null means absent too.
fn fits(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(key, value)| fits(&found[key], value))
        }
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len()
                && found.iter().zip(items).all(|(one, other)| fits(one, other))
        }
        _ => found == expected,
    }
}

impl Rig {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::new("unused");
        adjust(&mut config);
        let store = Store::for_test();
        let now = Now { mono_ms: 0, unix_ms: 1_800_000_000_000 };
        let hub = Hub::new(
            &config,
            ADMIN_KEY.into(),
            store.recover().unwrap(),
            StdRng::seed_from_u64(0),
            now,
        );
        Self {
            hub,
            store,
            config,
            now,
            address: Ipv4Addr::LOCALHOST.into(),
            stalled: BTreeSet::new(),
            held_jobs: None,
            closed: BTreeSet::new(),
            heard: BTreeMap::new(),
            tokens: BTreeMap::new(),
        }
    }

    /// Loses everything but the store, and starts again after a while.
    pub fn crash(&mut self, down_ms: u64) {
        self.now = Now { mono_ms: 0, unix_ms: self.now.unix_ms + down_ms };
        let rng = StdRng::seed_from_u64(self.now.unix_ms + self.heard.len() as u64);
        self.hub =
            Hub::new(&self.config, ADMIN_KEY.into(), self.store.recover().unwrap(), rng, self.now);
        self.settle();
    }

    pub fn input(&mut self, input: Input) {
        self.hub.handle(input, self.now);
        self.settle();
    }

    /// Does all that there is to do. Time passes only while an address rests.
    pub fn settle(&mut self) {
        loop {
            while self.hub.has_work() || !self.hub.output().is_empty() {
                self.run_batch();
            }
            let Some(until_ms) = self.hub.rest_ends_ms() else { return };
            self.skip(until_ms.saturating_sub(self.now.mono_ms));
            self.hub.handle(Input::Tick, self.now);
        }
    }

    /// Gathers one batch, saves it and acts on it. Returns what it cost.
    pub fn run_batch(&mut self) -> usize {
        while self.hub.work(self.now) {}
        let output = self.hub.take_output();
        let cost = output.cost();

        for result in self.store.commit(output.records).unwrap() {
            self.hub.handle(Input::JobDone(result), self.now);
        }
        for delivery in output.deliveries {
            self.deliver(delivery);
        }
        self.hub.handle(Input::Announced(output.timed_turns), self.now);
        match &mut self.held_jobs {
            Some(held) => held.extend(output.jobs),
            None => self.run_jobs(output.jobs),
        }
        cost
    }

    /// How many of the held jobs anyone still waits for.
    pub fn wanted_jobs(&self) -> usize {
        self.held_jobs.iter().flatten().filter(|job| job.is_wanted()).count()
    }

    pub fn run_jobs(&mut self, jobs: Vec<Job>) {
        for job in jobs.into_iter().filter(Job::is_wanted) {
            let mut budget = Budget::new(self.config.limits.search_steps);
            let result = jobs::run(job, self.store.as_reader(), &mut budget);
            self.hub.handle(Input::JobDone(result), self.now);
        }
    }

    fn deliver(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Send { to, text, .. } => {
                self.heard.get_mut(&to).unwrap().push_back(serde_json::from_slice(&text).unwrap());
            }
            Delivery::Signal { to, signal: Signal::Close(_) } => assert!(self.closed.insert(to)),
            Delivery::Signal { to, signal: Signal::AskForReceipt }
                if !self.stalled.contains(&to) =>
            {
                self.hub.handle(Input::Connection(to, ConnectionEvent::Delivered), self.now);
            }
            Delivery::Signal { .. } => {}
        }
    }

    /// Lets time pass, with a tick at each deadline on the way.
    pub fn wait(&mut self, ms: u64) {
        let until_ms = self.now.mono_ms + ms;
        while let Some(due_ms) = self.hub.next_deadline().filter(|&due_ms| due_ms <= until_ms) {
            self.skip(due_ms.saturating_sub(self.now.mono_ms));
            self.input(Input::Tick);
        }
        self.skip(until_ms - self.now.mono_ms);
    }

    /// Lets time pass with no tick, as if the driver were late.
    pub fn skip(&mut self, ms: u64) {
        self.now.mono_ms += ms;
        self.now.unix_ms += ms;
    }

    pub fn connect(&mut self) -> ConnectionId {
        let connection = ConnectionId::numbered(self.heard.len() as u64);
        self.heard.insert(connection, VecDeque::new());
        let address = self.address;
        self.input(opened(connection, address));
        connection
    }

    /// Connects and says hello with these fields. Returns the welcome too.
    pub fn hello(&mut self, fields: Value) -> (ConnectionId, Value) {
        let connection = self.connect();
        let hello = with(json!({"type": "hello", "version": 1}), fields);
        let welcome = self.ask(connection, hello, json!({"type": "welcome"}));
        self.tokens.insert(connection, welcome["token"].clone());
        (connection, welcome)
    }

    pub fn player(&mut self, name: &str) -> ConnectionId {
        self.hello(json!({"name": name})).0
    }

    /// A new player, at an address of their own.
    pub fn player_at(&mut self, address: IpAddr) -> ConnectionId {
        let usual = std::mem::replace(&mut self.address, address);
        let connection = self.player("guest");
        self.address = usual;
        connection
    }

    pub fn token(&self, connection: ConnectionId) -> Value {
        self.tokens[&connection].clone()
    }

    /// The `hello` with which a connection's player would come back.
    pub fn hello_as(&self, connection: ConnectionId) -> Value {
        json!({"type": "hello", "version": 1, "token": self.token(connection)})
    }

    /// Another connection of the same player.
    pub fn again(&mut self, connection: ConnectionId) -> ConnectionId {
        self.hello(json!({"token": self.token(connection)})).0
    }

    pub fn leave(&mut self, connection: ConnectionId) {
        self.input(Input::Connection(connection, ConnectionEvent::Closed));
    }

    pub fn duel(&mut self, heaps: &[u64], more: Value) -> Duel {
        let ann = self.player("ann");
        let bob = self.player("bob");
        let game = self.make(ann, with(create(heaps, &["me", "open"]), more));
        self.ask(bob, about("join", &game), json!({"status": "playing", "you": 1}));
        self.hears(ann, json!({"status": "playing", "you": 0}));
        Duel { ann, bob, game }
    }

    /// Sends a request that is answered with a state, and returns the game's code.
    pub fn make(&mut self, connection: ConnectionId, request: Value) -> Value {
        self.ask(connection, request, json!({"type": "state"}))["game"].take()
    }

    /// Makes a tournament on the usual terms, and returns its code.
    pub fn organise(&mut self, maker: ConnectionId) -> Value {
        let waiting = json!({"status": "waiting"});
        self.ask(maker, json!({"type": "organise"}), waiting)["tournament"].take()
    }

    /// Plays a move, which each of the table's connections must hear.
    #[track_caller]
    pub fn play(&mut self, table: &[ConnectionId], request: Value) -> Value {
        let moved = self.ask(table[0], request, json!({"type": "moved"}));
        for &other in &table[1..] {
            self.hears(other, moved.clone());
        }
        moved
    }

    pub fn send(&mut self, connection: ConnectionId, request: Value) {
        self.send_together(connection, &[request]);
    }

    /// Sends requests that all arrive before any commit or look-up is done.
    pub fn send_together(&mut self, connection: ConnectionId, requests: &[Value]) {
        for request in requests {
            self.arrive(connection, request);
        }
        self.settle();
    }

    /// Has the hub serve a request, and does nothing yet with what comes of it.
    pub fn arrive(&mut self, connection: ConnectionId, request: &Value) {
        self.queue(connection, request);
        while self.hub.work(self.now) {}
    }

    /// Gives the hub a request, which it does not serve yet.
    pub fn queue(&mut self, connection: ConnectionId, request: &Value) {
        self.hub.handle(received(connection, request), self.now);
    }

    /// Sends a request, and returns its answer whatever else the connection has heard.
    pub fn call(&mut self, connection: ConnectionId, request: Value) -> Value {
        self.send(connection, with(request, json!({"id": "call"})));
        self.drain(connection).into_iter().find(|message| message["re"] == "call").unwrap()
    }

    #[track_caller]
    pub fn ask(&mut self, connection: ConnectionId, request: Value, expected: Value) -> Value {
        self.send(connection, request);
        self.hears(connection, expected)
    }

    #[track_caller]
    pub fn refused(&mut self, connection: ConnectionId, request: Value, code: &str) {
        self.ask(connection, request, json!({"type": "error", "code": code}));
    }

    /// The connection's next message, which must have these fields.
    #[track_caller]
    pub fn hears(&mut self, connection: ConnectionId, expected: Value) -> Value {
        let found = self.heard.get_mut(&connection).unwrap().pop_front().unwrap_or_default();
        assert_fits(&found, expected);
        found
    }

    #[track_caller]
    pub fn hears_nothing(&mut self, connection: ConnectionId) {
        assert_eq!(self.drain(connection), [] as [Value; 0]);
    }

    /// Takes out the messages of one type, and leaves the others to be heard.
    pub fn drain_only(&mut self, connection: ConnectionId, kind: &str) -> Vec<Value> {
        let (taken, left): (Vec<_>, _) =
            self.drain(connection).into_iter().partition(|message| message["type"] == kind);
        self.heard.insert(connection, left.into());
        taken
    }

    pub fn drain(&mut self, connection: ConnectionId) -> Vec<Value> {
        self.heard.get_mut(&connection).unwrap().drain(..).collect()
    }
}

/// The news of a connection that has just been accepted.
pub fn opened(connection: ConnectionId, address: IpAddr) -> Input {
    let event = ConnectionEvent::Opened { address, exact_address: address, age: Duration::ZERO };
    Input::Connection(connection, event)
}

/// The news of a request that has come on a connection.
pub fn received(connection: ConnectionId, request: &Value) -> Input {
    let json = request.to_string().into_bytes();
    Input::Connection(connection, ConnectionEvent::Received(Ok(json.into())))
}
