//! The choices on the form, and the requests that they make.

use nimatron_protocol::{Clock, Ending, Level, MAX_SEATS, Position, Preset, Request, SeatRequest};

use crate::terminal::screen::widgets::Field;
use crate::{First, GameChoice, GameSetup, Start, words};

const FIRSTS: [First; 3] = [First::Me, First::Opponent, First::Random];
const CLOCKS: [Option<Clock>; 6] =
    [None, clock(1, 0), clock(3, 2), clock(5, 3), clock(10, 5), clock(30, 0)];

const fn clock(minutes: u64, seconds_a_move: u64) -> Option<Clock> {
    Some(Clock { initial_ms: minutes * 60_000, increment_ms: seconds_a_move * 1000 })
}

/// One line of the form.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Game,
    Heaps,
    Ending,
    Friends,
    Computers,
    Level,
    First,
    Clock,
    Joiners,
    Watchers,
}

impl Setting {
    pub fn label(self) -> &'static str {
        match self {
            Self::Game => "Game",
            Self::Heaps => "Your own heaps",
            Self::Ending => "Ending",
            Self::Friends => "Seats for friends",
            Self::Computers => "Computers",
            Self::Level => "Level",
            Self::First => "Who starts",
            Self::Clock => "Clock",
            Self::Joiners => "Who may join",
            Self::Watchers => "Who may watch",
        }
    }
}

/// Which way to go through a setting's values. Both ways wrap round.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Next,
    Previous,
}

impl Direction {
    /// The neighbour of an index among `count` of them.
    pub fn step(self, index: usize, count: usize) -> usize {
        match self {
            Self::Next => (index + 1) % count,
            Self::Previous => (index + count - 1) % count,
        }
    }

    fn step_through<T: Copy + PartialEq>(self, value: T, values: &[T]) -> T {
        let index = values.iter().position(|other| *other == value).unwrap_or(0);
        values[self.step(index, values.len())]
    }
}

/// The value of every setting.
pub(super) struct Settings {
    presets: Vec<Preset>,
    /// The index of the chosen preset.
    preset: usize,
    pub heaps: Field,
    ending: Ending,
    friends: usize,
    computers: usize,
    level: Level,
    first: First,
    clock: Option<Clock>,
    is_public: bool,
    is_unlisted: bool,
}

impl Settings {
    /// The first preset, against one computer; `None` if there are no presets.
    pub fn new(presets: Vec<Preset>) -> Option<Self> {
        let ending = presets.first()?.position.ending;
        Some(Self {
            presets,
            preset: 0,
            heaps: Field::default(),
            ending,
            friends: 0,
            computers: 1,
            level: Level::Medium,
            first: First::Me,
            clock: None,
            is_public: true,
            is_unlisted: false,
        })
    }

    fn preset(&self) -> &Preset {
        &self.presets[self.preset]
    }

    fn max_opponents(&self) -> usize {
        self.preset().max_players.clamp(2, MAX_SEATS) - 1
    }

    /// The settings that apply now. `address` is the server's, if friends can reach it.
    pub fn shown(&self, address: Option<&str>) -> Vec<Setting> {
        let mut shown = vec![Setting::Game, Setting::Heaps, Setting::Ending];
        if address.is_some() {
            shown.push(Setting::Friends);
        }
        shown.push(Setting::Computers);
        if self.computers > 0 {
            shown.push(Setting::Level);
        }
        shown.extend([Setting::First, Setting::Clock]);
        if self.friends > 0 {
            shown.push(Setting::Joiners);
        }
        if address.is_some() {
            shown.push(Setting::Watchers);
        }
        shown
    }

    /// A setting's value in words.
    pub fn value(&self, setting: Setting) -> String {
        match setting {
            Setting::Game => self.preset().title.clone(),
            Setting::Heaps => self.heaps.text.clone(),
            Setting::Ending if self.ending == Ending::Normal => "normal: the last move wins".into(),
            Setting::Ending => "misère: the last move loses".into(),
            Setting::Friends => self.friends.to_string(),
            Setting::Computers => self.computers.to_string(),
            Setting::Level => self.level.to_string(),
            Setting::First => match self.first {
                First::Me => "you".into(),
                First::Opponent => "the others".into(),
                First::Random => "by lot".into(),
            },
            Setting::Clock => self.clock.map_or("none".into(), words::clock),
            Setting::Joiners if self.is_public => "anyone in the lobby".into(),
            Setting::Watchers if !self.is_unlisted => "anyone in the lobby".into(),
            Setting::Joiners | Setting::Watchers => "those with the code".into(),
        }
    }

    /// Gives a setting its next or its previous value.
    pub fn change(&mut self, setting: Setting, direction: Direction) {
        match setting {
            Setting::Game => self.change_preset(direction),
            Setting::Heaps => {}
            Setting::Ending => {
                self.ending =
                    direction.step_through(self.ending, &[Ending::Normal, Ending::Misere]);
            }
            Setting::Friends => self.change_friends(direction),
            Setting::Computers => {
                self.computers = direction.step(self.computers, self.max_opponents() + 1);
                self.friends = self.friends.min(self.max_opponents() - self.computers);
                self.keep_an_opponent();
            }
            Setting::Level => self.level = direction.step_through(self.level, Level::ALL),
            Setting::First => self.first = direction.step_through(self.first, &FIRSTS),
            Setting::Clock => self.clock = direction.step_through(self.clock, &CLOCKS),
            // Open seats in the lobby would show everyone the code of an unlisted game.
            Setting::Joiners => {
                self.is_public = !self.is_public;
                self.is_unlisted &= !self.is_public;
            }
            Setting::Watchers => {
                self.is_unlisted = !self.is_unlisted;
                self.is_public &= !self.is_unlisted;
            }
        }
    }

    fn change_preset(&mut self, direction: Direction) {
        self.preset = direction.step(self.preset, self.presets.len());
        self.heaps = Field::default();
        self.ending = self.preset().position.ending;
        self.friends = self.friends.min(self.max_opponents());
        self.computers = self.computers.min(self.max_opponents() - self.friends);
    }

    fn change_friends(&mut self, direction: Direction) {
        // The first friend takes the seat of the one computer.
        if self.friends == 0 && self.computers == 1 {
            self.computers = 0;
        }
        self.friends = direction.step(self.friends, self.max_opponents() + 1);
        self.computers = self.computers.min(self.max_opponents() - self.friends);
        self.keep_an_opponent();
    }

    fn keep_an_opponent(&mut self) {
        if self.friends == 0 {
            self.computers = self.computers.max(1);
        }
    }

    /// The game for the server to build, or why the typed heaps cannot be read.
    pub fn choice(&self) -> Result<GameChoice, String> {
        let heaps = if self.heaps.is_blank() { None } else { Some(self.heaps.text.parse()?) };
        Ok(GameChoice {
            position: Some(self.preset().position.clone()),
            heaps,
            ending: Some(self.ending),
            ..GameChoice::default()
        })
    }

    /// The request that creates the game, given the position that the server has built.
    pub fn create_request(&self, position: Position) -> Request {
        let mut opponents = vec![SeatRequest::Open; self.friends];
        opponents.extend(vec![SeatRequest::Ai { level: self.level }; self.computers]);

        let setup = GameSetup {
            first: Some(self.first),
            clock: self.clock,
            public: self.is_public,
            unlisted: self.is_unlisted,
            ..GameSetup::new(Start::Seats(self.first.seats_with(opponents)))
        };
        setup.request(Some(position))
    }
}
