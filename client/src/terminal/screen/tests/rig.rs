//! An app, a stand-in for its server, and a terminal of any size.

use std::time::Duration;

use crossterm::event::KeyCode;
use nimatron_engine::{Budget, Game, Preset};
use nimatron_protocol::{Move, Position, PositionSpec, Request, Strict, Welcome};
use rand::SeedableRng;
use rand::rngs::StdRng;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, from_value, json};

use crate::terminal::screen::Look;
use crate::terminal::screen::app::App;
use crate::terminal::screen::canvas::{Canvas, ClickTarget, clicked};
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::Input;

/// The code of the game that a rig is at.
pub const CODE: &str = "K7QF2M";

/// An app whose questions about positions are answered by the engine.
pub(super) struct Rig {
    pub app: App,
    /// The requests that the stand-in has no answer to. Each one's id is its index.
    pub sent: Vec<Value>,
    game: Option<Game>,
    ply: u64,
}

/// What has been drawn, and what can be clicked in it.
pub(super) struct Frame {
    pub buffer: Buffer,
    pub targets: Vec<ClickTarget>,
}

impl Frame {
    pub fn new(width: u16, height: u16, look: Look, draw: impl FnOnce(&mut Canvas)) -> Self {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let targets = Canvas::render(&mut buffer, look, draw);
        Self { buffer, targets }
    }

    /// A frame on a terminal of the usual size and look.
    pub fn usual(draw: impl FnOnce(&mut Canvas)) -> Self {
        Self::new(80, 24, Look::default(), draw)
    }

    pub fn text(&self) -> String {
        let mut lines = Vec::new();
        for cells in self.buffer.content.chunks(self.buffer.area.width.into()) {
            let line: String = cells.iter().map(|cell| cell.symbol()).collect();
            lines.push(line.trim_end().to_owned());
        }
        lines.join("\n")
    }
}

fn presets() -> Vec<Preset> {
    Preset::all(&mut StdRng::seed_from_u64(1))
}

pub fn preset(name: &str) -> Value {
    let preset = presets().into_iter().find(|preset| preset.name == name).unwrap();
    json!(preset.position)
}

pub fn nim(heaps: &[u64]) -> Value {
    json!({"variant": "nim", "ending": "normal", "heaps": heaps})
}

pub fn seat(name: &str) -> Value {
    json!({"kind": "human", "name": name, "connected": true})
}

/// An object with some fields added or replaced.
pub fn with_fields(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

/// The state of a new game against bob, with our turn first.
pub fn state(position: &Value) -> Value {
    let game = Game::new(from_value(position.clone()).unwrap()).unwrap();
    json!({
        "type": "state", "game": CODE, "status": "playing", "you": 0, "ply": 0, "turn": 0,
        "seats": [seat("ann"), seat("bob")], "position": position, "start": position,
        "title": game.title(), "rules": game.rules_text(), "goal": game.goal_text(),
    })
}

/// A lobby with this many players, none of whom is listed.
pub fn lobby_of(player_count: u64) -> Value {
    json!({
        "type": "lobby", "player_count": player_count, "seek_count": 0, "open_count": 0,
        "playing_count": 0, "players": [], "open": [], "playing": [],
    })
}

/// The refusal of a game against the AI, because of the game with this code.
pub fn no_help_in(code: &str) -> Value {
    let message = format!(
        "The host allows no help during a game, and you are in game {code}. Playing the computer \
         counts as help, so finish or resign that game first."
    );
    json!({"type": "error", "code": "disabled", "message": message, "game": code})
}

/// A challenge from bob to a timed game of Nim.
pub fn challenge() -> Value {
    json!({
        "type": "challenge", "game": "CCCCCC", "name": "bob", "title": "Nim 3-4", "variant": "nim",
        "ending": "normal", "seats": [seat("bob"), {"kind": "open", "name": "ann"}],
        "clock": {"initial_ms": 300_000, "increment_ms": 3000}, "position": nim(&[3, 4]),
        "rules": "Take any number of stones from one row. Whoever takes the last stone wins.",
    })
}

/// Bob's profile, as ann sees it.
pub fn profile() -> Value {
    json!({
        "type": "profile", "name": "bob", "kind": "human", "challenges": true,
        "rating": {
            "rank": 2, "name": "bob", "rating": 1338, "deviation": 290, "provisional": true,
            "matches": 1, "accuracy": {"kept": 0, "chances": 1},
        },
        "matches": [{
            "game": CODE, "opponent": "ann", "won": 0, "rating_before": 1500, "rating_after": 1338,
            "ended_at_ms": 0,
        }],
        "against_you": {"won": 0, "lost": 2}, "games": [],
    })
}

/// A tournament that we have made, and that nobody has entered.
pub fn tournament() -> Value {
    json!({
        "type": "tournament", "tournament": "TTTTTT", "name": "Cup", "maker": "ann",
        "status": "waiting", "variant": "nim",
        "clock": {"initial_ms": 180_000, "increment_ms": 2000},
        "matches": 0, "matches_done": 0, "standings": [], "playing": [],
    })
}

impl Rig {
    /// A guest in the lobby.
    pub fn new() -> Self {
        let welcome =
            Welcome::builder().name("ann").token("t").games(Vec::new()).server("s").build();
        let cx = Context::new(&welcome, Some("192.168.1.20:7357".into()));
        let mut rig = Self { app: App::new(cx), sent: Vec::new(), game: None, ply: 0 };
        rig.settle();
        rig
    }

    /// The server's host, in the lobby.
    pub fn hosting() -> Self {
        let mut rig = Self::new();
        rig.app.cx.is_hosting = true;
        rig
    }

    /// At a table against bob, with our turn first; `fields` replaces fields of the state.
    pub fn at(position: Value, fields: Value) -> Self {
        let mut rig = Self::new();
        rig.game = Some(Game::new(from_value(position.clone()).unwrap()).unwrap());
        rig.send(json!({"type": "watch", "game": CODE}));
        rig.answer(with_fields(state(&position), fields));
        rig
    }

    /// At a table that has an open seat.
    pub fn waiting() -> Self {
        let seats = json!([seat("ann"), {"kind": "open"}]);
        Self::at(preset("classic"), json!({"status": "waiting", "turn": null, "seats": seats}))
    }

    pub fn last_sent(&self) -> &Value {
        self.sent.last().unwrap()
    }

    /// Has the app's session send a request.
    pub fn send(&mut self, request: Value) {
        self.app.cx.send(from_value(request).unwrap());
        self.settle();
    }

    pub fn go(&mut self, destination: Destination) {
        self.app.go(destination);
        self.settle();
    }

    /// Answers the latest request.
    pub fn answer(&mut self, message: Value) {
        self.deliver(message, Some(self.sent.len() as u64 - 1));
        self.settle();
    }

    /// Delivers a message that answers nothing.
    pub fn receive(&mut self, message: Value) {
        self.deliver(message, None);
        self.settle();
    }

    /// Announces the next move of a game of two.
    pub fn moved(&mut self, played: Value) {
        let game = self.game.as_mut().unwrap();
        game.play(&Move::read(&played).unwrap()).unwrap();
        let seat = self.ply % 2;
        self.ply += 1;

        let moved = json!({
            "type": "moved", "game": CODE, "ply": self.ply, "seat": seat, "move": played,
            "turn": 1 - seat, "position": game.position(),
        });
        self.receive(moved);
    }

    pub fn wait(&mut self, ms: u64) {
        self.app.advance(self.app.cx.now + Duration::from_millis(ms));
        self.settle();
    }

    /// Presses keys. The arrows are `↑↓←→`, Enter is `\n`, and Escape is `⎋`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '\n' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            };
            self.app.input(Input::Key(code));
            self.settle();
        }
        self
    }

    /// Clicks the `nth` of a glyph below the header, in reading order.
    pub fn click(&mut self, glyph: &str, nth: usize) {
        let Frame { buffer, targets } = Frame::usual(|canvas| self.app.draw(canvas));
        let mut points =
            buffer.area.positions().filter(|at| at.y > 0 && buffer[*at].symbol() == glyph);
        self.app.input(clicked(&targets, points.nth(nth).unwrap()).unwrap());
        self.settle();
    }

    pub fn screen_of(&self, width: u16, height: u16) -> String {
        Frame::new(width, height, Look::default(), |canvas| self.app.draw(canvas)).text()
    }

    pub fn screen(&self) -> String {
        Frame::usual(|canvas| self.app.draw(canvas)).text()
    }

    fn deliver(&mut self, message: Value, re: Option<u64>) {
        let now = self.app.cx.now;
        let update = self.app.cx.session.receive(from_value(message).unwrap(), re, now);
        self.app.receive(&update);
    }

    /// Answers what the stand-in can, until the app asks for nothing more.
    fn settle(&mut self) {
        loop {
            self.app.refresh();
            let mut answers = Vec::new();
            self.app.cx.session.flush(|request| match engine_answer(&request) {
                Some(answer) => {
                    let id = u64::MAX - answers.len() as u64;
                    answers.push((id, answer));
                    id
                }
                None => {
                    self.sent.push(json!(request));
                    self.sent.len() as u64 - 1
                }
            });

            if answers.is_empty() {
                return;
            }
            for (id, answer) in answers {
                self.deliver(answer, Some(id));
            }
        }
    }
}

/// The answer to a request that needs only the engine.
fn engine_answer(request: &Request) -> Option<Value> {
    let start = |position: &Strict<Position>| Game::new(position.get().unwrap().clone()).unwrap();
    match request {
        Request::Missed => Some(json!({"type": "missed", "games": []})),
        Request::Presets => Some(json!({"type": "presets", "presets": presets()})),
        Request::Build(build) => {
            let spec = PositionSpec::try_from(build.clone()).unwrap();
            let game = Game::new(spec.resolve(&presets()).unwrap()).unwrap();
            Some(json!({
                "type": "built", "position": game.position(), "rules": game.rules_text(),
                "dealt": spec.is_dealt(),
            }))
        }
        Request::Legal(asked) => {
            let game = start(&asked.position);
            Some(json!({"type": "legal", "legal": game.legal(), "rules": game.rules_text()}))
        }
        Request::Analyse(asked) => {
            let mut game = start(&asked.position);
            if let Some(played) = &asked.played {
                game.play(played.get().unwrap()).unwrap();
            }
            let explanation = game.explain(2, &mut Budget::default()).unwrap();
            Some(json!({
                "type": "analysis", "mover_wins": explanation.mover_wins, "winning_moves": [],
                "explanation": explanation,
            }))
        }
        _ => None,
    }
}
