//! Games that go on while something fails, and the check that nothing which they saw is lost.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Peer, Server, TIMEOUT, TRANSPORTS, invite, join, take};

const TABLES: u64 = 16;

/// How often a test kills a server: as `NIMATRON_KILLS` says, or else this often.
pub fn kill_count(usual: u64) -> u64 {
    std::env::var("NIMATRON_KILLS").map_or(usual, |kills| kills.parse().unwrap())
}

pub struct Load {
    tables: Vec<Table>,
}

impl Load {
    pub fn new() -> Self {
        Self { tables: (0..TABLES).map(Table::new).collect() }
    }

    /// Has each player sign in at any of these nodes, and checks what they saw since the last time.
    pub fn resume(&mut self, nodes: &[&Server]) {
        for table in &mut self.tables {
            table.resume(nodes);
        }
    }

    /// Has every table play, and brings about a fault after this many moves among them.
    pub fn play_until<T>(&mut self, moves: u32, fault: impl FnOnce() -> T) -> T {
        let (progress, played) = mpsc::channel();
        let round = Round { progress, is_over: AtomicBool::new(false) };
        std::thread::scope(|scope| {
            for table in &mut self.tables {
                scope.spawn(|| table.play(&round));
            }
            let is_busy = (0..moves).all(|_| played.recv_timeout(TIMEOUT).is_ok());
            let output = fault();
            round.is_over.store(true, Ordering::Relaxed);
            assert!(is_busy, "the games stood still");
            output
        })
    }

    /// Checks all that was ever seen once more, and says how much that was.
    pub fn check_all(&mut self, nodes: &[&Server]) -> String {
        self.resume(nodes);
        let mut moves = 0;
        let mut results = 0;
        for table in &mut self.tables {
            for (game, seen) in &table.checked {
                check(&mut table.peers[0], game, seen);
                moves += seen.moves.len();
                results += usize::from(seen.result.is_some());
            }
        }
        assert!(moves > 0);
        format!("all {moves} moves and {results} results seen are there")
    }
}

/// What the tables share from one fault to the next.
struct Round {
    /// Gets a message for each move.
    progress: Sender<()>,
    /// Ends the play of those whom the fault has not touched.
    is_over: AtomicBool,
}

/// What clients have been sent about one game.
#[derive(Default)]
struct Seen {
    /// Each `moved` message, by the ply that it made.
    moves: BTreeMap<u64, Value>,
    result: Option<Value>,
}

/// A connection has ended, or the round is over.
struct Interrupted;

/// One player against the AI, or two against each other, game after game.
struct Table {
    tokens: Vec<Value>,
    peers: Vec<Peer>,
    rng: StdRng,
    /// How many games have been played to their end.
    finished: u64,
    /// The latest request for a move, with its seat.
    latest_move: Option<(usize, Value)>,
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
            latest_move: None,
            seen: BTreeMap::new(),
            checked: Vec::new(),
        }
    }

    /// Signs in again, and checks before any new move that nothing seen is missing.
    fn resume(&mut self, nodes: &[&Server]) {
        self.peers.clear();
        for token in &mut self.tokens {
            let node = nodes.choose(&mut self.rng).unwrap();
            let peer = node.resume(TRANSPORTS[self.rng.random_range(0..2)], token);
            *token = peer.token.clone();
            self.peers.push(peer);
        }

        self.repeat_latest_move();
        for (game, seen) in &self.seen {
            check(&mut self.peers[0], game, seen);
        }
        self.checked.extend(std::mem::take(&mut self.seen));
    }

    /// Sends the latest move again, as a client would, and checks that it counts only once.
    fn repeat_latest_move(&mut self) {
        let Some((seat, request)) = self.latest_move.take() else { return };
        let peer = &mut self.peers[seat];
        peer.call(request.clone());

        let page = peer.call(json!({"type": "moves", "game": request["game"]}));
        let later = &page["moves"].as_array().unwrap()[request["ply"].as_u64().unwrap() as usize..];
        let own = Vec::from_iter(later.iter().filter(|played| played["seat"] == seat));
        assert!(matches!(own[..], [one] if one["move"] == request["move"]), "{request}: {page}");
    }

    fn play(&mut self, round: &Round) {
        while self.play_game(round).is_ok() {
            self.finished += 1;
        }
    }

    /// Plays a new game. After a kill, the nonce leads back to the one that was interrupted.
    fn play_game(&mut self, round: &Round) -> Result<(), Interrupted> {
        let mut create = invite(&[3; 8]);
        create["nonce"] = self.finished.into();
        create["clock"] = json!({"initial_ms": 60_000, "increment_ms": 0});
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
                let request = take(&game, ply, heap.unwrap() as u64, 1);
                peer.send(&request);
                self.latest_move = Some((turn as usize, request));
            }

            let is_this_move = |message: &Value| {
                message["type"] == "moved" && message["game"] == game && message["ply"] == ply + 1
            };
            // The mover comes first. If their node has gone, the other may wait for ever.
            let seats = self.peers.len();
            for offset in 0..seats {
                latest = self.read((turn as usize + offset) % seats, is_this_move)?;
            }
            round.progress.send(()).unwrap();
            if round.is_over.load(Ordering::Relaxed) {
                return Err(Interrupted);
            }
        }
        Ok(())
    }

    fn ask(&mut self, seat: usize, mut request: Value) -> Result<Value, Interrupted> {
        request["id"] = "asked".into();
        self.peers[seat].send(&request);
        self.read(seat, |message| message["re"] == "asked")
    }

    /// Reads a seat's messages up to a wanted one, and notes each move and result among them.
    fn read(&mut self, seat: usize, wanted: impl Fn(&Value) -> bool) -> Result<Value, Interrupted> {
        loop {
            let message = self.peers[seat].next().ok_or(Interrupted)?;
            assert!(message["type"] != "error", "{message}");

            let seen = self.seen.entry(message["game"].as_str().unwrap().into()).or_default();
            if message["type"] == "moved" {
                seen.moves.insert(message["ply"].as_u64().unwrap(), message.clone());
            }
            if let Some(result) = message.get("result") {
                assert_eq!(result["reason"], "no_moves", "{message}");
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
