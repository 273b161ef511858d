//! One run: mishaps, with calms in which all must agree, and then everyone leaves.

use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::time::Duration;

use nimatron_engine::Preset;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::client::Client;
use super::guest::Guest;
use super::ledger::Ledger;
use super::server::Server;
use crate::Config;
use crate::hub::Input;
use crate::hub::tests::rig::{DAY, MINUTE, admin, opened};
use crate::model::{ConnectionEvent, ConnectionId};

const STEPS: usize = 1000;

/// More rounds than any calm needs; only a hub that never comes to rest uses them up.
const ROUNDS: usize = 10_000;

pub struct World {
    rng: StdRng,
    server: Server,
    clients: Vec<Client>,
    /// One run in four has a hostile guest.
    guest: Option<Guest>,
    /// One run in seven has classes.
    has_classes: bool,
    /// What cut links have yet to bring to the server, which learns of the cut last.
    strays: Vec<VecDeque<Input>>,
    next_connection: u64,
    presets: Vec<Preset>,
    ledger: Ledger,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut config = Config::new("unused");
        config.hints = rng.random_bool(0.9);
        let limits = &mut config.limits;
        limits.grace = Duration::from_secs(*[0, 1, 10, 300].choose(&mut rng).unwrap());
        limits.games_per_player = *[3, 200, 200].choose(&mut rng).unwrap();
        limits.plies = *[6, 200, 200, 200].choose(&mut rng).unwrap();
        limits.search_steps = 20_000;
        limits.game_bytes = 3 << 20;
        // No guest expires within a run, so a token that stops working is a fault.
        limits.idle_guest = Duration::from_millis(10_000 * DAY);
        Self {
            server: Server::new(config, &mut rng),
            clients: (0..rng.random_range(2..=8)).map(|_| Client::default()).collect(),
            guest: seed.is_multiple_of(4).then(Guest::default),
            has_classes: seed.is_multiple_of(7),
            strays: Vec::new(),
            next_connection: 0,
            presets: Preset::all(&mut rng),
            ledger: Ledger::default(),
            rng,
        }
    }

    pub fn run(mut self) -> Ledger {
        // A class takes a while to fill.
        let steps = if self.has_classes { 5 * STEPS } else { STEPS };
        for _ in 0..steps {
            self.step();
        }
        self.converge();
        self.delete_classes();
        self.desert();
        self.count_outcomes();
        self.ledger
    }

    /// Adds to the tally what has become of the games and the tournaments.
    fn count_outcomes(&mut self) {
        let ledger = &mut self.ledger;
        for table in ledger.check_against(self.server.store.as_reader()).into_values() {
            ledger.count(format!("ended: {:?}", table.result.unwrap().reason));
            ledger.count_many("move", table.ply);
        }

        let class_games = ledger.games.values().filter(|seen| seen.class.is_some()).count();
        ledger.count_many("class game", class_games as u64);

        for seen in Vec::from_iter(ledger.tournaments.values().cloned()) {
            let what = format!("tournament match: {:?}", seen.format.unwrap());
            ledger.count_many(what, seen.matches_done);
        }
    }

    fn step(&mut self) {
        let who = self.rng.random_range(0..self.clients.len());
        let burst = self.rng.random_range(1..8);
        match self.rng.random_range(0..1000) {
            0..120 => self.act(who),
            120..130 => self.let_guest_act(),
            130..340 => {
                for _ in 0..burst {
                    self.carry_up(who);
                }
            }
            340..590 => {
                for _ in 0..burst {
                    self.clients[who].read(&mut self.ledger);
                }
            }
            590..830 => self.advance(),
            830..900 => {
                self.server.finish_a_job(&mut self.rng);
            }
            900..940 => self.server.pass(self.rng.random_range(0..300)),
            940..965 => self.server.tick(),
            965..980 => self.carry_stray(),
            980..988 => self.cut(who),
            988..990 => self.server.pass(self.rng.random_range(0..6 * MINUTE)),
            990..993 => {
                let jump_ms = self.rng.random_range(0..20 * DAY);
                self.server.now.unix_ms = self.server.now.unix_ms + jump_ms - 10 * DAY;
            }
            993..996 if !self.server.has_batch() => self.server.check_replay_equals_live(),
            996 => self.converge(),
            997..999 => {
                let moment = self.restart();
                self.ledger.count(moment);
            }
            999 => self.stop(),
            _ => {}
        }
    }

    fn act(&mut self, who: usize) {
        let client = &mut self.clients[who];
        if client.link.is_none() {
            return self.connect(who);
        }
        let Some(request) =
            client.next_request(&self.presets, self.has_classes, &mut self.ledger, &mut self.rng)
        else {
            return;
        };
        if self.rng.random_bool(0.1) {
            client.send(request.clone());
        }
        client.send(request);
    }

    fn let_guest_act(&mut self) {
        let Some(guest) = &mut self.guest else { return };
        for input in guest.act(&mut self.rng) {
            self.server.input(input);
        }
    }

    fn make_guest_leave(&mut self) {
        for input in self.guest.iter_mut().flat_map(Guest::leave) {
            self.server.input(input);
        }
    }

    fn connect(&mut self, who: usize) {
        if self.clients[who].identity.is_none() && self.rng.random_bool(0.3) {
            let twin = self.clients.choose(&mut self.rng).unwrap();
            self.clients[who].identity = twin.identity.clone();
        }
        let connection = ConnectionId::numbered(self.next_connection);
        self.next_connection += 1;
        let address = Ipv4Addr::LOCALHOST.into();
        self.server.input(opened(connection, address));
        self.clients[who].connect(connection);
    }

    fn carry_up(&mut self, who: usize) {
        if let Some(input) = self.clients[who].link.as_mut().and_then(|link| link.up.pop_front()) {
            self.server.input(input);
        }
    }

    fn carry_stray(&mut self) {
        if !self.strays.is_empty() {
            let stray = self.strays.swap_remove(self.rng.random_range(0..self.strays.len()));
            for input in stray {
                self.server.input(input);
            }
        }
    }

    /// Some of what was sent may still arrive, even after the client's next link has spoken.
    fn cut(&mut self, who: usize) {
        let Some(mut link) = self.clients[who].disconnect() else { return };
        link.up.truncate(self.rng.random_range(0..=link.up.len()));
        link.up.push_back(Input::Connection(link.connection, ConnectionEvent::Lost));
        self.strays.push(link.up);
        self.ledger.count("link cut");
    }

    fn advance(&mut self) {
        self.server.work(self.rng.random_range(0..20));
        for delivery in self.server.advance() {
            if let Some(guest) = &mut self.guest
                && let Some(receipt) = guest.take(&delivery, &mut self.ledger)
            {
                self.server.input(receipt);
            }
            let mut links = self.clients.iter_mut().filter_map(|client| client.link.as_mut());
            if let Some(link) = links.find(|link| link.connection == delivery.to()) {
                link.down.push_back(delivery);
            }
        }
    }

    fn stop(&mut self) {
        self.server.input(Input::Stop);
        while self.server.has_batch() {
            self.advance();
        }
        self.server.check_replay_equals_live();
        self.restart();
        self.ledger.count("stop");
    }

    /// Clients read what had left the server, and all of that must be in the store.
    fn restart(&mut self) -> &'static str {
        self.strays.clear();
        for client in &mut self.clients {
            while client.read(&mut self.ledger) {}
            client.disconnect();
        }
        self.make_guest_leave();
        let moment = self.server.restart(&mut self.rng);
        self.ledger.check_against(self.server.store.as_reader());
        moment
    }

    /// Carries everything until nothing moves. Time passes only while an address rests.
    fn settle(&mut self, reconnect: bool) {
        self.server.tick();
        for _ in 0..ROUNDS {
            let mut busy = self.server.finish_a_job(&mut self.rng);
            busy |= self.server.has_batch() || !self.strays.is_empty();
            self.advance();
            self.carry_stray();
            for who in 0..self.clients.len() {
                while self.clients[who].read(&mut self.ledger) {}
                match &self.clients[who].link {
                    None if reconnect => self.connect(who),
                    Some(link) if !link.up.is_empty() => self.carry_up(who),
                    _ => continue,
                }
                busy = true;
            }
            if !busy && !self.server.wait_out_a_rest() {
                self.server.check_replay_equals_live();
                self.server.check_memory_is_bounded();
                return self.server.check_no_ai_is_stuck();
            }
        }
        panic!("the hub never comes to rest");
    }

    fn converge(&mut self) {
        self.settle(true);
        if self.has_classes {
            // A teacher is told of changes a little later.
            self.server.pass(1000);
            self.settle(true);
        }
        let stored = self.ledger.check_against(self.server.store.as_reader());
        let classes = self.server.stored_classes();
        for client in &self.clients {
            client.check_converged(&stored, &classes, &mut self.ledger);
        }
    }

    /// A class stays until it is deleted.
    fn delete_classes(&mut self) {
        for code in self.server.stored_classes().into_keys() {
            self.clients[0].send(admin(json!({"kind": "abort", "game": code})));
            self.ledger.classes.entry(code).or_default().may_be_erased = true;
        }
        self.settle(true);
    }

    /// Each absent seat of a game may be waited for in turn, for up to a day.
    fn desert(&mut self) {
        for who in 0..self.clients.len() {
            self.cut(who);
        }
        self.make_guest_leave();
        self.settle(false);
        for _ in 0..100 {
            self.server.pass(DAY);
            self.settle(false);
            if !self.server.has_games() {
                break;
            }
        }
        self.server.pass(DAY);
        self.settle(false);
        self.server.check_nothing_is_left();
    }
}
