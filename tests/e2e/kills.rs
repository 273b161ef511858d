//! The program killed outright, again and again, while games go on. `NIMATRON_KILLS` says how often.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::rig::*;

const USUAL_KILLS: u64 = 15;
const TABLES: u64 = 16;

/// What clients have been told of one game.
#[derive(Default)]
struct Seen {
    /// The seat and the move, by the ply that it made.
    moves: BTreeMap<u64, (Value, Value)>,
    result: Option<Value>,
}

/// One player against the AI, or two against each other, game after game.
struct Table {
    tokens: Vec<Value>,
    peers: Vec<Peer>,
    rng: StdRng,
    finished: u64,
    /// Since the last check.
    seen: BTreeMap<String, Seen>,
    checked: Vec<(String, Seen)>,
}

impl Table {
    fn new(number: u64) -> Self {
        Self {
            tokens: vec![Value::Null; 1 + number as usize % 2],
            peers: Vec::new(),
            rng: StdRng::seed_from_u64(number),
            finished: 0,
            seen: BTreeMap::new(),
            checked: Vec::new(),
        }
    }

    /// Signs in again, and checks before any new move that nothing seen is missing.
    fn resume(&mut self, server: &Server) {
        self.peers.clear();
        for token in &mut self.tokens {
            let mut peer = server.connect(TRANSPORTS[self.rng.random_range(0..2)]);
            *token = peer.hello(json!({"token": token}))["token"].take();
            self.peers.push(peer);
        }
        self.seen.iter().for_each(|(game, seen)| check(&mut self.peers[0], game, seen));
        self.checked.extend(std::mem::take(&mut self.seen));
    }

    /// Returns when the server has died.
    fn play(&mut self, progress: &Sender<()>) -> Option<()> {
        loop {
            let mut create = invite(&[3; 8]);
            create["nonce"] = self.finished.into();
            if self.peers.len() == 1 {
                create["seats"][1] = json!({"kind": "ai", "level": "easy"});
            }
            let mut latest = self.ask(0, create)?;
            let game = latest["game"].clone();
            if latest["status"] == "waiting" {
                latest = self.ask(1, json!({"type": "join", "game": game}))?;
            }
            while let (Some(turn), Some(ply)) = (latest["turn"].as_u64(), latest["ply"].as_u64()) {
                let heaps = latest["position"]["heaps"].as_array().unwrap();
                let heap = (0..heaps.len()).filter(|&heap| heaps[heap] != 0).choose(&mut self.rng);
                if let Some(peer) = self.peers.get_mut(turn as usize) {
                    peer.send(&take(&game, ply, heap.unwrap() as u64, 1));
                }
                for seat in 0..self.peers.len() {
                    latest = self.read(seat, |m| {
                        m["type"] == "moved" && m["game"] == game && m["ply"] == ply + 1
                    })?;
                }
                progress.send(()).unwrap();
            }
            self.finished += 1;
        }
    }

    fn ask(&mut self, seat: usize, mut request: Value) -> Option<Value> {
        request["id"] = "asked".into();
        self.peers[seat].send(&request);
        self.read(seat, |message| message["re"] == "asked")
    }

    fn read(&mut self, seat: usize, wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        loop {
            let message = self.peers[seat].next()?;
            assert!(message["type"] != "error", "{message}");
            let seen = self.seen.entry(message["game"].as_str().unwrap().into()).or_default();
            if message["type"] == "moved" {
                let played = (message["seat"].clone(), message["move"].clone());
                seen.moves.insert(message["ply"].as_u64().unwrap(), played);
            }
            seen.result = message.get("result").cloned().or(seen.result.take());
            if wanted(&message) {
                return Some(message);
            }
        }
    }
}

fn check(peer: &mut Peer, game: &str, seen: &Seen) {
    let mut ask = |kind| {
        peer.send(&json!({"type": kind, "game": game, "id": "check"}));
        let answer = peer.until(|message| message["re"] == "check");
        assert!(answer["type"] != "error", "{game} is lost: {answer}");
        answer
    };
    let stored = ask("moves");
    for (ply, (seat, played)) in &seen.moves {
        let stored = &stored["moves"][*ply as usize - 1];
        assert_eq!((&stored["seat"], &stored["move"]), (seat, played), "{game} lost ply {ply}");
    }
    if let Some(result) = &seen.result {
        assert_eq!(&ask("watch")["result"], result, "{game} lost its result");
    }
}

#[test]
fn no_kill_loses_a_move_or_a_result_that_was_seen() {
    let kills = std::env::var("NIMATRON_KILLS").map_or(USUAL_KILLS, |kills| kills.parse().unwrap());
    let (mut server, mut rng) = (Server::start(""), StdRng::seed_from_u64(0));
    let mut tables: Vec<Table> = (0..TABLES).map(Table::new).collect();
    for kill in 0..kills {
        tables.iter_mut().for_each(|table| table.resume(&server));
        let (progress, moves) = mpsc::channel();
        std::thread::scope(|scope| {
            for table in &mut tables {
                scope.spawn(|| table.play(&progress));
            }
            let busy = (0..rng.random_range(1..600)).all(|_| moves.recv_timeout(PATIENCE).is_ok());
            server.process.kill();
            assert!(busy, "the games stood still");
        });
        if kill % 4 == 0 {
            // One more, at some point of the recovery.
            let _recovering = server.home.start("serve --listen 127.0.0.1:0");
            std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        }
        server.start_again();
    }
    let (mut moves, mut results) = (0, 0);
    for table in &mut tables {
        table.resume(&server);
        for (game, seen) in &table.checked {
            check(&mut table.peers[0], game, seen);
            moves += seen.moves.len();
            results += usize::from(seen.result.is_some());
        }
    }
    assert!(moves > 0);
    println!("{kills} kills under load: all {moves} moves and {results} results seen are there");
}
