//! The program killed outright, again and again, while games go on. `NIMATRON_KILLS` says how often.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::rig::*;

const DEFAULT_KILLS: u64 = 15;
const TABLES: u64 = 16;

/// What clients have been sent about one game.
#[derive(Default)]
struct Seen {
    /// Each `moved` message, by the ply that it made.
    moves: BTreeMap<u64, Value>,
    result: Option<Value>,
}

/// The connection has ended, because the server was killed.
struct Killed;

/// One player against the AI, or two against each other, game after game.
struct Table {
    tokens: Vec<Value>,
    peers: Vec<Peer>,
    rng: StdRng,
    /// How many games have been played to their end.
    finished: u64,
    /// What has been seen since the last check, by the code of the game.
    seen: BTreeMap<String, Seen>,
    /// What was seen before that, to be checked once more at the end.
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
            let peer = server.resume(TRANSPORTS[self.rng.random_range(0..2)], token);
            *token = peer.token.clone();
            self.peers.push(peer);
        }

        for (game, seen) in &self.seen {
            check(&mut self.peers[0], game, seen);
        }
        self.checked.extend(std::mem::take(&mut self.seen));
    }

    /// Plays until the server is killed, and sends `progress` a message for each move.
    fn play(&mut self, progress: &Sender<()>) {
        while self.play_game(progress).is_ok() {
            self.finished += 1;
        }
    }

    /// Plays a new game. After a kill, the nonce leads back to the one that was interrupted.
    fn play_game(&mut self, progress: &Sender<()>) -> Result<(), Killed> {
        let mut create = invite(&[3; 8]);
        create["nonce"] = self.finished.into();
        if self.peers.len() == 1 {
            create["seats"][1] = json!({"kind": "ai", "level": "easy"});
        }
        let mut latest = self.ask(0, create)?;
        let game = latest["game"].clone();
        if latest["status"] == "waiting" {
            latest = self.ask(1, join(&game))?;
        }

        while let (Some(turn), Some(ply)) = (latest["turn"].as_u64(), latest["ply"].as_u64()) {
            let heaps = latest["position"]["heaps"].as_array().unwrap();
            let heap = (0..heaps.len()).filter(|&heap| heaps[heap] != 0).choose(&mut self.rng);
            if let Some(peer) = self.peers.get_mut(turn as usize) {
                peer.send(&take(&game, ply, heap.unwrap() as u64, 1));
            }

            let is_this_move = |message: &Value| {
                message["type"] == "moved" && message["game"] == game && message["ply"] == ply + 1
            };
            for seat in 0..self.peers.len() {
                latest = self.read(seat, is_this_move)?;
            }
            progress.send(()).unwrap();
        }
        Ok(())
    }

    fn ask(&mut self, seat: usize, mut request: Value) -> Result<Value, Killed> {
        request["id"] = "asked".into();
        self.peers[seat].send(&request);
        self.read(seat, |message| message["re"] == "asked")
    }

    /// Reads a seat's messages up to a wanted one, and notes each move and result among them.
    fn read(&mut self, seat: usize, wanted: impl Fn(&Value) -> bool) -> Result<Value, Killed> {
        loop {
            let message = self.peers[seat].next().ok_or(Killed)?;
            assert!(message["type"] != "error", "{message}");

            let seen = self.seen.entry(message["game"].as_str().unwrap().into()).or_default();
            if message["type"] == "moved" {
                seen.moves.insert(message["ply"].as_u64().unwrap(), message.clone());
            }
            if let Some(result) = message.get("result") {
                seen.result = Some(result.clone());
            }
            if wanted(&message) {
                return Ok(message);
            }
        }
    }
}

/// Asserts that the server still has all that was seen of a game.
fn check(peer: &mut Peer, game: &str, seen: &Seen) {
    let mut ask = |kind| {
        let answer = peer.call(json!({"type": kind, "game": game}));
        assert!(answer["type"] != "error", "{game} is lost: {answer}");
        answer
    };

    let page = ask("moves");
    for (ply, moved) in &seen.moves {
        let stored = &page["moves"][*ply as usize - 1];
        assert_eq!(stored["seat"], moved["seat"], "{game} lost ply {ply}");
        assert_eq!(stored["move"], moved["move"], "{game} lost ply {ply}");
    }
    if let Some(result) = &seen.result {
        assert_eq!(&ask("watch")["result"], result, "{game} lost its result");
    }
}

/// Has every table play, and kills the server after this many moves among them.
fn kill_during_play(server: &mut Server, tables: &mut [Table], after_moves: u32) {
    let (progress, moves) = mpsc::channel();
    std::thread::scope(|scope| {
        for table in tables {
            scope.spawn(|| table.play(&progress));
        }
        let is_busy = (0..after_moves).all(|_| moves.recv_timeout(TIMEOUT).is_ok());
        server.process.kill();
        assert!(is_busy, "the games stood still");
    });
}

#[test]
fn no_kill_loses_a_move_or_a_result_that_was_seen() {
    let kills =
        std::env::var("NIMATRON_KILLS").map_or(DEFAULT_KILLS, |kills| kills.parse().unwrap());
    let mut server = Server::start("");
    let mut rng = StdRng::seed_from_u64(0);
    let mut tables: Vec<Table> = (0..TABLES).map(Table::new).collect();

    for kill in 0..kills {
        for table in &mut tables {
            table.resume(&server);
        }
        kill_during_play(&mut server, &mut tables, rng.random_range(1..600));
        if kill % 4 == 0 {
            // The server is killed once more, at some point of its recovery.
            let mut recovering = server.home.start(SERVE);
            std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
            recovering.kill();
        }
        server.start_again();
    }

    let mut moves = 0;
    let mut results = 0;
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
