//! Setting up a new game.

use crossterm::event::KeyCode;
use nimatron_protocol::{
    Clock, Ending, Level, MAX_SEATS, Message, Position, Preset, Request, SeatRequest,
};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::View;
use crate::terminal::screen::board_panel::BoardPanel;
use crate::terminal::screen::canvas::{Canvas, Key, enter, escape, top};
use crate::terminal::screen::context::{Context, Input};
use crate::terminal::screen::dialog::Field;
use crate::terminal::screen::look::{ACCENT, BAD, FAINT, PLAIN};
use crate::{First, GameChoice, GameSetup, Start, words};

/// Minutes, and seconds a move.
const CLOCKS: [(u64, u64); 6] = [(0, 0), (1, 0), (3, 2), (5, 3), (10, 5), (30, 0)];
const FIRSTS: [(First, &str); 3] =
    [(First::Me, "you"), (First::Opponent, "the others"), (First::Random, "by lot")];

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Game,
    Heaps,
    Ending,
    Friends,
    Computers,
    Level,
    First,
    Clock,
    Listed,
}

pub(in crate::terminal::screen) struct Form {
    presets: Vec<Preset>,
    cursor: usize,
    preset: usize,
    heaps: Field,
    ending: Ending,
    friends: usize,
    computers: usize,
    level: usize,
    first: usize,
    clock: usize,
    listed: bool,
    /// The latest `build` request, and whether its answer is still to come.
    asked: Option<Request>,
    is_building: bool,
    /// Enter was pressed while the game was being built.
    starts_when_built: bool,
    /// The latest game that the server has built, and its word on it: the rules, or what is wrong.
    preview: Option<BoardPanel>,
    rules: Result<String, String>,
}

impl Form {
    /// `None` with no presets.
    pub fn new(presets: Vec<Preset>) -> Option<Self> {
        let ending = presets.first()?.position.ending;
        Some(Self {
            presets,
            cursor: 0,
            preset: 0,
            heaps: Field::default(),
            ending,
            friends: 0,
            computers: 1,
            level: 1,
            first: 0,
            clock: 0,
            listed: true,
            asked: None,
            is_building: false,
            starts_when_built: false,
            preview: None,
            rules: Ok(String::new()),
        })
    }

    fn settings(&self, cx: &Context) -> Vec<Setting> {
        use Setting::*;
        let applies = |setting: &Setting| match setting {
            Friends => cx.address.is_some(),
            Level => self.computers > 0,
            Listed => self.friends > 0,
            _ => true,
        };
        [Game, Heaps, Ending, Friends, Computers, Level, First, Clock, Listed]
            .into_iter()
            .filter(applies)
            .collect()
    }

    /// The request that builds the game as it is set, or why the typed heaps cannot be read.
    fn build_request(&self) -> Result<Request, String> {
        let heaps = Some(&self.heaps.0)
            .filter(|typed| !typed.trim().is_empty())
            .map(|typed| typed.parse())
            .transpose()?;
        let position = Some(self.presets[self.preset].position.clone());
        let choice =
            GameChoice { position, heaps, ending: Some(self.ending), ..GameChoice::default() };
        Ok(choice.request())
    }

    fn time_control(&self) -> Option<Clock> {
        let (minutes, seconds) = CLOCKS[self.clock];
        (minutes > 0)
            .then_some(Clock { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 })
    }

    fn request(&self, position: Position) -> Request {
        let (first, _) = FIRSTS[self.first];
        let mut seats = [
            vec![SeatRequest::Open; self.friends],
            vec![SeatRequest::Ai { level: Level::ALL[self.level] }; self.computers],
        ]
        .concat();
        seats.insert(if first == First::Opponent { seats.len() } else { 0 }, SeatRequest::Me);
        let wish = GameSetup {
            first: Some(first),
            clock: self.time_control(),
            public: self.listed,
            ..GameSetup::new(Start::Seats(seats))
        };
        wish.request(Some(position))
    }

    fn turn(&mut self, setting: Setting, forwards: bool) {
        let cycle = |at: &mut usize, count: usize| {
            *at = (*at + if forwards { 1 } else { count - 1 }) % count
        };
        let others = |form: &Self| form.presets[form.preset].max_players.clamp(2, MAX_SEATS) - 1;
        let most = others(self);
        match setting {
            Setting::Game => {
                cycle(&mut self.preset, self.presets.len());
                (self.heaps, self.ending) =
                    (Field::default(), self.presets[self.preset].position.ending);
                self.friends = self.friends.min(others(self));
                self.computers = self.computers.min(others(self) - self.friends);
            }
            Setting::Heaps => {}
            Setting::Ending => {
                self.ending =
                    if self.ending == Ending::Normal { Ending::Misere } else { Ending::Normal }
            }
            Setting::Friends => {
                // The first friend takes the place of the one computer.
                let replaces = (self.friends, self.computers) == (0, 1);
                cycle(&mut self.friends, most + 1);
                self.computers = if replaces {
                    0
                } else {
                    self.computers.min(most - self.friends).max((self.friends == 0).into())
                };
            }
            Setting::Computers => {
                cycle(&mut self.computers, most + 1);
                self.friends = self.friends.min(most - self.computers);
                self.computers = self.computers.max((self.friends == 0).into());
            }
            Setting::Level => cycle(&mut self.level, Level::ALL.len()),
            Setting::First => cycle(&mut self.first, FIRSTS.len()),
            Setting::Clock => cycle(&mut self.clock, CLOCKS.len()),
            Setting::Listed => self.listed = !self.listed,
        }
    }

    fn line(&self, setting: Setting, is_here: bool) -> Line<'static> {
        let (label, value): (&str, String) = match setting {
            Setting::Game => ("Game", self.presets[self.preset].title.clone()),
            Setting::Heaps => ("Your own heaps", String::new()),
            Setting::Ending => (
                "Ending",
                if self.ending == Ending::Normal {
                    "normal: the last move wins"
                } else {
                    "misère: the last move loses"
                }
                .into(),
            ),
            Setting::Friends => ("Seats for friends", self.friends.to_string()),
            Setting::Computers => ("Computers", self.computers.to_string()),
            Setting::Level => ("Level", Level::ALL[self.level].to_string()),
            Setting::First => ("Who starts", FIRSTS[self.first].1.into()),
            Setting::Clock => ("Clock", self.time_control().map_or("none".into(), words::clock)),
            Setting::Listed => (
                "Who may join",
                if self.listed { "anyone in the lobby" } else { "those with the code" }.into(),
            ),
        };
        let style = if is_here { ACCENT } else { PLAIN };
        let value = match (setting, is_here) {
            (Setting::Heaps, _) if self.heaps.0.is_empty() => {
                vec![Span::styled("  type sizes, such as 1 3 5 7", FAINT)]
            }
            (Setting::Heaps, true) => [vec![Span::raw("  ")], self.heaps.spans(40)].concat(),
            (Setting::Heaps, false) => vec![Span::raw(format!("  {}", self.heaps.0))],
            (_, true) => vec![Span::styled(format!("‹ {value} ›"), style)],
            _ => vec![Span::raw(format!("  {value}"))],
        };
        Line::from(
            [
                vec![Span::styled(
                    format!("{} {label:18}", if is_here { "▶" } else { " " }),
                    style,
                )],
                value,
            ]
            .concat(),
        )
    }
}

impl View for Form {
    fn title(&self) -> String {
        "New game".into()
    }

    fn keys(&self, _: &Context) -> Vec<Key> {
        vec![
            ("↑↓", "move", None),
            ("←→", "change", Some(KeyCode::Right)),
            enter("start"),
            escape("back"),
        ]
    }

    fn status(&self, _: &Context) -> Line<'static> {
        Line::styled(self.build_request().and(self.rules.clone()).err().unwrap_or_default(), BAD)
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        let settings = self.settings(cx);
        let inside = canvas.panel(top(&mut area, settings.len() as u16 + 2), "Settings");
        for (at, (row, setting)) in inside.rows().zip(settings).enumerate() {
            canvas.put(row, self.line(setting, at == self.cursor));
            canvas.target(row, Input::Item(at));
        }
        if let (Some(preview), Ok(rules)) = (&self.preview, &self.rules) {
            preview.draw_board(canvas, area, "The board", rules);
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let settings = self.settings(cx);
        let (count, setting) = (settings.len(), settings[self.cursor.min(settings.len() - 1)]);
        let is_size = matches!(
            input,
            Input::Key(KeyCode::Backspace | KeyCode::Char('0'..='9' | ' ' | ',' | '-'))
        );
        match input.arrows() {
            _ if is_size && matches!(setting, Setting::Game | Setting::Heaps) => {
                self.cursor = self.heaps.input(input).into()
            }
            Input::Key(KeyCode::Up | KeyCode::BackTab) => {
                self.cursor = (self.cursor + count - 1) % count
            }
            Input::Key(KeyCode::Down | KeyCode::Tab) => self.cursor = (self.cursor + 1) % count,
            Input::Key(KeyCode::Left) => self.turn(setting, false),
            Input::Key(KeyCode::Right | KeyCode::Char(' ')) => self.turn(setting, true),
            Input::Item(at) if at < count => {
                self.cursor = at;
                self.turn(settings[at], true);
            }
            Input::Key(KeyCode::Enter) => self.starts_when_built = self.build_request().is_ok(),
            _ => return false,
        }
        true
    }

    fn answered(&mut self, message: &Message, asked: &Request, _: &mut Context) {
        if self.asked.as_ref() != Some(asked) {
            return;
        }
        self.is_building = false;
        match message {
            Message::Built(built) => {
                self.preview = Some(BoardPanel::new(built.position.clone()));
                self.rules = Ok(built.rules.clone());
            }
            Message::Error(refusal) => self.rules = Err(refusal.message.clone()),
            _ => {}
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Ok(request) = self.build_request()
            && self.asked.as_ref() != Some(&request)
        {
            cx.ask(request.clone());
            self.asked = Some(request);
            self.is_building = true;
        }

        if self.starts_when_built && !self.is_building {
            self.starts_when_built = false;
            if let (Some(preview), Ok(_)) = (&self.preview, &self.rules) {
                cx.ask(self.request(preview.position.clone()));
            }
        }
    }
}
