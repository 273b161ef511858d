//! A field of entrants, for the tests of tournaments.

mod formats;
mod organiser;
mod round_robin;
mod told;

use std::collections::HashMap;

use nimatron_engine::Level;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::rig::*;
use crate::model::ConnectionId;

fn organise(terms: Value) -> Value {
    with(json!({"type": "organise", "seed": 1}), terms)
}

/// A tournament, with entrants named `p0`, `p1` and so on, who play when they are told to.
struct Field {
    rig: Rig,
    maker: ConnectionId,
    code: Value,
    entrants: Vec<Entrant>,
    /// The state in which each game was first seen.
    games: HashMap<String, Value>,
    rng: StdRng,
}

struct Entrant {
    connection: ConnectionId,
    level: Level,
    /// The time that each move takes.
    pause_ms: u64,
    seats: HashMap<String, Value>,
    /// They stay connected, and make no move.
    is_idle: bool,
    /// The latest `placing` that they have been sent.
    placing: Value,
}

impl Field {
    fn gathered(levels: &[Level], terms: Value) -> Self {
        let mut rig = Rig::new();
        let maker = rig.player("maker");
        let code =
            rig.ask(maker, organise(terms), json!({"status": "waiting"}))["tournament"].take();
        let games = HashMap::new();
        let rng = StdRng::seed_from_u64(1);
        let mut field = Self { rig, maker, code, entrants: Vec::new(), games, rng };
        for &level in levels {
            field.enter(level);
        }
        field
    }

    fn enter(&mut self, level: Level) {
        let name = format!("p{}", self.entrants.len());
        let (connection, _) = self.rig.hello(json!({"name": name, "placings": true}));
        self.rig.ask(connection, about("join", &self.code), json!({"type": "tournament"}));
        let placing = self.rig.hears(connection, json!({"type": "placing"}));
        let seats = HashMap::new();
        self.entrants.push(Entrant {
            connection,
            level,
            pause_ms: 0,
            seats,
            is_idle: false,
            placing,
        });
    }

    fn started(levels: &[Level], terms: Value) -> Self {
        let mut field = Self::gathered(levels, terms);
        field.rig.ask(field.maker, field.start(), json!({"status": "playing"}));
        field
    }

    fn start(&self) -> Value {
        self.request("start")
    }

    fn request(&self, kind: &str) -> Value {
        json!({"type": kind, "tournament": self.code})
    }

    fn as_maker(&mut self, kind: &str) -> Value {
        self.rig.call(self.maker, self.request(kind))
    }

    /// What an entrant has been told comes next, once the news has had time to go out.
    fn told(&mut self, entrant: usize) -> String {
        self.rig.wait(100);
        let entrant = &mut self.entrants[entrant];
        let placings = self.rig.drain_only(entrant.connection, "placing");
        entrant.placing = placings.last().unwrap_or(&entrant.placing).clone();
        entrant.placing["text"].as_str().unwrap().into()
    }

    /// Lets so many seconds pass, in each of which everyone answers what they have heard.
    fn play_for(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.step();
            self.rig.wait(1000);
        }
    }

    fn standing(&mut self, name: &str) -> Value {
        let now = self.now();
        now["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap().clone()
    }

    fn send(&mut self, entrant: usize, kind: &str) {
        self.rig.send(self.entrants[entrant].connection, about(kind, &self.code));
    }

    /// Has each entrant answer the turns that they have heard of. Says whether there were any.
    fn step(&mut self) -> bool {
        let mut any = false;
        for entrant in &mut self.entrants {
            for heard in self.rig.drain(entrant.connection) {
                if heard["type"] == "placing" {
                    entrant.placing = heard.clone();
                }
                let Some(game) = heard["game"].as_str() else { continue };
                if heard["type"] == "state" {
                    entrant.seats.insert(game.into(), heard["you"].clone());
                    self.games.entry(game.into()).or_insert_with(|| heard.clone());
                }
                if !entrant.is_idle
                    && heard["turn"].is_u64()
                    && entrant.seats[game] == heard["turn"]
                {
                    self.rig.wait(entrant.pause_ms);
                    self.rig.send(entrant.connection, reply(&heard, entrant.level, &mut self.rng));
                    any = true;
                }
            }
        }
        any
    }

    fn play_on(&mut self) -> Value {
        assert!((0..10_000).any(|_| !self.step()), "the games never end");
        self.now()
    }

    fn now(&mut self) -> Value {
        self.rig.drain(self.maker);
        self.rig.ask(self.maker, about("watch", &self.code), json!({"type": "tournament"}))
    }

    fn crash(&mut self) {
        self.rig.crash(DAY);
        self.maker = self.rig.again(self.maker);
        for entrant in &mut self.entrants {
            let token = self.rig.token(entrant.connection);
            entrant.connection = self.rig.hello(json!({"token": token, "placings": true})).0;
        }
    }
}

/// One field of each standing, from the leader down.
fn column(tournament: &Value, field: &str) -> Value {
    tournament["standings"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn swiss(rounds: u64) -> Value {
    json!({"format": "swiss", "rounds": rounds})
}

fn timed(duration_ms: u64) -> Value {
    json!({"format": "timed", "duration_ms": duration_ms})
}
