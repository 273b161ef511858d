//! An app, a stand-in for its server, and a terminal of any size.

use std::time::Duration;

use crossterm::event::KeyCode;
use nimatron_engine::{Budget, Game, Preset};
use nimatron_protocol::{Move, Position, PositionSpec, Request, Welcome};
use rand::SeedableRng;
use rand::rngs::StdRng;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, from_value, json};

use crate::terminal::screen::Look;
use crate::terminal::screen::app::App;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Input;

pub struct Rig {
    pub(in crate::terminal::screen) app: App,
    /// The requests that the stand-in has no answer to.
    pub sent: Vec<Value>,
    game: Option<Game>,
    ply: u64,
}

pub fn preset(name: &str) -> Value {
    json!(
        Preset::all(&mut StdRng::seed_from_u64(1))
            .into_iter()
            .find(|preset| preset.name == name)
            .unwrap()
            .position
    )
}

pub fn nim(heaps: &[u64]) -> Value {
    json!({"variant": "nim", "ending": "normal", "heaps": heaps})
}

pub(in crate::terminal::screen) fn paint(
    width: u16,
    height: u16,
    look: Look,
    draw: impl FnOnce(&mut Canvas),
) -> (Buffer, Vec<(Rect, Input)>) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let targets = Canvas::paint(&mut buffer, look, draw);
    (buffer, targets)
}

pub fn text(buffer: &Buffer) -> String {
    let line = |cells: &[ratatui::buffer::Cell]| {
        cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
    };
    buffer.content.chunks(buffer.area.width.into()).map(line).collect::<Vec<_>>().join("\n")
}

impl Rig {
    pub fn new(hosting: bool) -> Self {
        let welcome = Welcome::builder().name("ann").token("t").games(Vec::new()).build();
        let mut rig = Self {
            app: App::new(&welcome, Some("192.168.1.20:7357".into()), hosting, false),
            sent: Vec::new(),
            game: None,
            ply: 0,
        };
        rig.settle();
        rig
    }

    /// At a table against bob, with our turn first; `more` replaces fields of the state.
    pub fn at(position: Value, more: Value) -> Self {
        let (mut rig, game) =
            (Self::new(false), Game::new(from_value(position.clone()).unwrap()).unwrap());
        let mut state = json!({
            "type": "state", "game": "K7QF2M", "status": "playing", "you": 0, "ply": 0, "turn": 0,
            "seats": [{"kind": "human", "name": "ann", "connected": true}, {"kind": "human", "name": "bob", "connected": true}],
            "position": position, "start": position, "title": game.title(), "rules": game.rules_text(), "goal": game.goal_text(),
        });
        state.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        rig.game = Some(game);
        rig.answer(json!({"type": "watch", "game": "K7QF2M"}), state);
        rig
    }

    pub fn hear(&mut self, message: Value) {
        self.app.heard(from_value(message).unwrap(), None);
        self.settle();
    }

    pub fn answer(&mut self, request: Value, message: Value) {
        self.app.heard(from_value(message).unwrap(), Some(from_value(request).unwrap()));
        self.settle();
    }

    /// Announces the next move of a game of two.
    pub fn moved(&mut self, played: Value) {
        let game = self.game.as_mut().unwrap();
        game.play(&Move::read(&played).unwrap()).unwrap();
        self.ply += 1;
        let moved = json!({"type": "moved", "game": "K7QF2M", "ply": self.ply, "seat": (self.ply - 1) % 2, "move": played, "turn": self.ply % 2, "position": game.position()});
        self.hear(moved);
    }

    pub fn wait(&mut self, ms: u64) {
        self.app.advance(self.app.cx.now + Duration::from_millis(ms));
        self.settle();
    }

    /// Presses keys. The arrows are `↑↓←→`, Enter is `\n`, and Escape is `⎋`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.app.input(Input::Key(match key {
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '\n' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            }));
            self.settle();
        }
        self
    }

    /// Clicks the `nth` of a glyph on the screen, in reading order.
    pub fn click(&mut self, glyph: &str, nth: usize) {
        let (buffer, targets) = paint(80, 24, Look::default(), |canvas| self.app.draw(canvas));
        let at = buffer
            .area
            .positions()
            .filter(|at| at.y > 0 && buffer[*at].symbol() == glyph)
            .nth(nth)
            .unwrap();
        self.app.input(targets.iter().rfind(|(area, _)| area.contains(at)).unwrap().1);
        self.settle();
    }

    pub fn screen(&self) -> String {
        text(&paint(80, 24, Look::default(), |canvas| self.app.draw(canvas)).0)
    }

    fn settle(&mut self) {
        let start =
            |position: Result<&Position, _>| Game::new(position.cloned().ok().unwrap()).unwrap();
        while let requests @ [_, ..] = &self.app.take_requests()[..] {
            for request in requests {
                let answer = match request {
                    Request::Presets => {
                        json!({"type": "presets", "presets": Preset::all(&mut StdRng::seed_from_u64(1))})
                    }
                    Request::Build(build) => {
                        let spec = PositionSpec::try_from(build.clone()).unwrap();
                        let game = Game::new(spec.resolve(&[]).unwrap()).unwrap();
                        json!({"type": "built", "position": game.position(), "rules": game.rules_text(), "dealt": spec.is_dealt()})
                    }
                    Request::Legal(asked) => {
                        let game = start(asked.position.get());
                        json!({"type": "legal", "legal": game.legal(), "rules": game.rules_text()})
                    }
                    Request::Analyse(asked) => {
                        let mut game = start(asked.position.get());
                        asked
                            .played
                            .iter()
                            .for_each(|played| game.play(played.get().unwrap()).unwrap());
                        let explanation = game.explain(2, &mut Budget::default()).unwrap();
                        json!({"type": "analysis", "mover_wins": explanation.mover_wins, "winning_moves": [], "explanation": explanation})
                    }
                    _ => {
                        self.sent.push(json!(request));
                        continue;
                    }
                };
                self.app.heard(from_value(answer).unwrap(), Some(request.clone()));
            }
        }
    }
}
