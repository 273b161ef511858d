//! The choices on the form, and the requests that they make.

use crossterm::event::KeyCode;
use nimatron_protocol::{
    Board, Ending, Leaves, Level, MAX_SEATS, OctalCode, Position, Preset, Request, SeatRequest,
};
use serde_json::{Map, json};

use crate::terminal::screen::destination::Purpose;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::preferences::SetupChoices;
use crate::terminal::screen::widgets::{CLOCKS, Direction, Field, SettingLine, Value};
use crate::{First, GameChoice, GameSetup, Start, words};

const FIRSTS: [First; 3] = [First::Me, First::Opponent, First::Random];

/// One line of the form.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Game,
    Heaps,
    /// In a take-and-break game, the number of pins that the next three lines are about.
    Take,
    MayLeave(Leaves),
    Ending,
    Friends,
    Computers,
    Level,
    First,
    Clock,
    Joiners,
    Watchers,
}

/// The value of every setting.
pub(super) struct Settings {
    presets: Vec<Preset>,
    pub purpose: Purpose,
    /// Others can reach the server.
    is_shared: bool,
    heaps: Field,
    /// Those are still the sizes from the last time.
    are_heaps_remembered: bool,
    /// The value of [`Setting::Take`].
    take: u64,
    chosen: SetupChoices,
}

impl Settings {
    /// Starts from the last choices, as far as they suit; `None` if there are no presets.
    pub fn new(
        presets: Vec<Preset>,
        purpose: Purpose,
        is_shared: bool,
        last: SetupChoices,
    ) -> Option<Self> {
        presets.first()?;
        let heaps = Field { text: last.heaps.clone() };
        let mut settings = Self {
            presets,
            purpose,
            is_shared,
            heaps,
            are_heaps_remembered: true,
            take: 1,
            chosen: last,
        };

        if !is_shared {
            settings.chosen.friends = 0;
        } else if purpose == Purpose::Friends && settings.chosen.friends == 0 {
            settings.change_friends(Direction::Next);
        }
        settings.fit_seats();
        Some(settings)
    }

    /// What to start from next time.
    pub fn choices(&self) -> SetupChoices {
        SetupChoices { heaps: self.heaps.text.clone(), ..self.chosen.clone() }
    }

    fn preset_index(&self) -> usize {
        self.presets.iter().position(|preset| preset.name == self.chosen.preset).unwrap_or(0)
    }

    fn preset(&self) -> &Preset {
        &self.presets[self.preset_index()]
    }

    fn ending(&self) -> Ending {
        self.chosen.ending.unwrap_or(self.preset().position.ending)
    }

    /// The rules as they are ticked, in a take-and-break game.
    fn code(&self) -> Option<OctalCode> {
        let Board::Octal(game) = &self.preset().position.board else { return None };
        let changed = self.chosen.code.as_ref().and_then(|code| code.parse().ok());
        changed.or(Some(game.code))
    }

    fn max_opponents(&self) -> usize {
        self.preset().max_players.clamp(2, MAX_SEATS) - 1
    }

    /// The settings that apply now.
    pub fn shown(&self) -> Vec<Setting> {
        let chooses_seats = matches!(self.purpose, Purpose::AnyGame | Purpose::Friends);
        let is_game = self.purpose != Purpose::Analysis;
        let has_code = self.code().is_some();
        let applies = [
            (Setting::Game, true),
            (Setting::Heaps, true),
            (Setting::Take, has_code),
            (Setting::MayLeave(Leaves::Nothing), has_code),
            (Setting::MayLeave(Leaves::OneRow), has_code),
            (Setting::MayLeave(Leaves::TwoRows), has_code),
            (Setting::Ending, true),
            (Setting::Friends, chooses_seats && self.is_shared),
            (Setting::Computers, chooses_seats),
            (Setting::Level, chooses_seats && self.chosen.computers > 0),
            (Setting::First, is_game),
            (Setting::Clock, is_game),
            (Setting::Joiners, chooses_seats && self.chosen.friends > 0),
            (Setting::Watchers, is_game && self.is_shared),
        ];
        applies.into_iter().filter_map(|(setting, applies)| applies.then_some(setting)).collect()
    }

    /// A setting and its value in words.
    pub fn line(&self, setting: Setting) -> SettingLine<'_> {
        let chosen = &self.chosen;
        let who = |is_anyone| if is_anyone { "anyone in the lobby" } else { "those with the code" };
        let (label, value) = match setting {
            Setting::Game => ("Game", self.game_name()),
            Setting::Heaps => {
                let value =
                    Value::Typed { field: &self.heaps, advice: "type sizes, such as 1 3 5 7" };
                return SettingLine { label: "Your own rows", value };
            }
            Setting::Take => ("Rules for taking", words::counted(self.take, "pin")),
            Setting::MayLeave(leaves) => return self.leaves_line(leaves),
            Setting::Ending => {
                let name = if self.ending() == Ending::Normal { "normal" } else { "misère" };
                ("Ending", format!("{name}: {}", words::ending(self.ending())))
            }
            Setting::Friends => ("Seats for friends", chosen.friends.to_string()),
            Setting::Computers => ("Computers", chosen.computers.to_string()),
            Setting::Level => ("Level", chosen.level.to_string()),
            Setting::First => ("Who starts", self.starter()),
            Setting::Clock => ("Clock", chosen.clock.map_or("none".into(), words::clock)),
            Setting::Joiners => ("Who may join", who(chosen.is_public).into()),
            Setting::Watchers => ("Who may watch", who(!chosen.is_unlisted).into()),
        };
        SettingLine { label, value: Value::Chosen(value) }
    }

    fn game_name(&self) -> String {
        let title = &self.preset().title;
        match (&self.preset().position.board, self.code()) {
            (Board::Octal(game), Some(code)) if code != game.code => format!("Your own ({code})"),
            _ => title.clone(),
        }
    }

    fn leaves_line(&self, leaves: Leaves) -> SettingLine<'_> {
        let (label, meaning) = match leaves {
            Leaves::Nothing => ("  That may leave", "nothing: take a whole row"),
            Leaves::OneRow => ("", "one row: take from an end"),
            Leaves::TwoRows => ("", "two rows: take from inside"),
        };
        let is_ticked = self.code().is_some_and(|code| code.allows(self.take, leaves));
        SettingLine { label, value: Value::Ticked(is_ticked, meaning) }
    }

    fn starter(&self) -> String {
        match (self.chosen.first, self.purpose) {
            (First::Me, _) => "you".into(),
            (First::Random, _) => "by lot".into(),
            (First::Opponent, Purpose::Challenge(name)) => name.to_string(),
            (First::Opponent, Purpose::HotSeat) => "your friend".into(),
            (First::Opponent, _) => "the others".into(),
        }
    }

    /// Gives a setting its next or its previous value.
    pub fn change(&mut self, setting: Setting, direction: Direction) {
        let ending = self.ending();
        let max_opponents = self.max_opponents();
        let code = self.code();
        let chosen = &mut self.chosen;
        match setting {
            Setting::Game => self.change_preset(direction),
            Setting::Heaps => {}
            Setting::Take => {
                self.take =
                    direction.step_through(self.take, &Vec::from_iter(1..=OctalCode::MAX_TAKE));
            }
            Setting::MayLeave(leaves) => {
                chosen.code = code.map(|code| code.toggled(self.take, leaves).to_string());
            }
            Setting::Ending => {
                chosen.ending =
                    Some(direction.step_through(ending, &[Ending::Normal, Ending::Misere]));
            }
            Setting::Friends => self.change_friends(direction),
            Setting::Computers => {
                chosen.computers = direction.step(chosen.computers, max_opponents + 1);
                chosen.friends = chosen.friends.min(max_opponents - chosen.computers);
            }
            Setting::Level => chosen.level = direction.step_through(chosen.level, Level::ALL),
            Setting::First => chosen.first = direction.step_through(chosen.first, &FIRSTS),
            Setting::Clock => {
                let clocks: Vec<_> = [None].into_iter().chain(CLOCKS.map(Some)).collect();
                chosen.clock = direction.step_through(chosen.clock, &clocks);
            }
            // Open seats in the lobby would show everyone the code of an unlisted game.
            Setting::Joiners => {
                chosen.is_public = !chosen.is_public;
                chosen.is_unlisted &= !chosen.is_public;
            }
            Setting::Watchers => {
                chosen.is_unlisted = !chosen.is_unlisted;
                chosen.is_public &= !chosen.is_unlisted;
            }
        }
        self.fit_seats();
    }

    /// Edits the sizes. The first that is typed replaces those from the last time.
    pub fn type_heaps(&mut self, input: Input) {
        if std::mem::take(&mut self.are_heaps_remembered) && input != Input::Key(KeyCode::Backspace)
        {
            self.heaps = Field::default();
        }
        self.heaps.input(input);
    }

    fn change_preset(&mut self, direction: Direction) {
        let index = direction.step(self.preset_index(), self.presets.len());
        self.chosen.preset = self.presets[index].name.clone();
        self.chosen.code = None;
        self.chosen.ending = None;
        self.heaps = Field::default();
    }

    fn change_friends(&mut self, direction: Direction) {
        // The first friend takes the seat of the one computer.
        if self.chosen.friends == 0 && self.chosen.computers == 1 {
            self.chosen.computers = 0;
        }
        self.chosen.friends = direction.step(self.chosen.friends, self.max_opponents() + 1);
    }

    /// Leaves at least one opponent, and no more than the game has seats for.
    fn fit_seats(&mut self) {
        let max_opponents = self.max_opponents();
        let chosen = &mut self.chosen;
        chosen.friends = chosen.friends.min(max_opponents);
        let fewest_computers = usize::from(chosen.friends == 0);
        chosen.computers = chosen.computers.clamp(fewest_computers, max_opponents - chosen.friends);
    }

    /// The game for the server to build, or why the typed heaps cannot be read.
    pub fn choice(&self) -> Result<GameChoice, String> {
        let heaps = if self.heaps.is_blank() { None } else { Some(self.heaps.text.parse()?) };
        let code = self.code().map(|code| ("code".into(), json!(code)));
        Ok(GameChoice {
            position: Some(self.preset().position.clone()),
            heaps,
            ending: Some(self.ending()),
            rules: Map::from_iter(code),
            ..GameChoice::default()
        })
    }

    /// The request that creates the game, given the position that the server has built.
    pub fn create_request(&self, position: Position) -> Request {
        let chosen = &self.chosen;
        let (start, public) = match self.purpose {
            Purpose::Challenge(name) => (Start::Challenge(name), false),
            Purpose::HotSeat => (Start::HotSeat, false),
            _ => {
                let mut opponents = vec![SeatRequest::Open; chosen.friends];
                opponents.extend(vec![SeatRequest::Ai { level: chosen.level }; chosen.computers]);
                (Start::Seats(chosen.first.seats_with(opponents)), chosen.is_public)
            }
        };

        let setup = GameSetup {
            first: Some(chosen.first),
            clock: chosen.clock,
            public,
            unlisted: chosen.is_unlisted,
            ..GameSetup::new(start)
        };
        setup.request(Some(position))
    }
}
