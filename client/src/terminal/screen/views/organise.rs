//! The form that makes a tournament.

use nimatron_protocol::{Board, Clock, Ending, Format, Organise, Request};
use ratatui::layout::Rect;

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{
    CLOCKS, Direction, Field, FormInput, SettingLine, Value, draw_settings,
};
use crate::{standings, words};

const ABOUT: &str = "A match is two games on one deal, so that each player starts once. The next \
                     screen has the code that players enter with.";
const FORMATS: [Format; 3] = [Format::RoundRobin, Format::Swiss, Format::Timed];
const ENDINGS: [Option<Ending>; 3] = [None, Some(Ending::Normal), Some(Ending::Misere)];
const CYCLES: [u64; 4] = [1, 2, 3, 4];
const ROUNDS: [u64; 7] = [3, 4, 5, 6, 7, 9, 11];
const MINUTES: [u64; 7] = [5, 10, 15, 20, 30, 45, 60];
const MOST_STONES: [Option<u64>; 4] = [None, Some(8), Some(12), Some(20)];

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Name,
    Format,
    /// The cycles, the rounds or the minutes, as the format has it.
    Length,
    Variant,
    Size,
    Ending,
    Clock,
}

const SETTINGS: [Setting; 7] = [
    Setting::Name,
    Setting::Format,
    Setting::Length,
    Setting::Variant,
    Setting::Size,
    Setting::Ending,
    Setting::Clock,
];

/// The terms of a new tournament.
pub struct OrganiseForm {
    /// The index of the setting that the cursor is on.
    cursor: usize,
    name: Field,
    variant: &'static str,
    /// Without one, it is drawn with each deal.
    ending: Option<Ending>,
    clock: Clock,
    most_stones: Option<u64>,
    format: Format,
    cycles: u64,
    rounds: u64,
    minutes: u64,
}

impl Default for OrganiseForm {
    fn default() -> Self {
        Self {
            cursor: 0,
            name: Field::default(),
            variant: Board::VARIANTS[0],
            ending: None,
            clock: CLOCKS[1],
            most_stones: None,
            format: Format::RoundRobin,
            cycles: 1,
            rounds: 5,
            minutes: 15,
        }
    }
}

impl OrganiseForm {
    fn line(&self, setting: Setting) -> SettingLine<'_> {
        let chosen = |label, value| SettingLine { label, value: Value::Chosen(value) };
        match setting {
            Setting::Name => SettingLine {
                label: "Name",
                value: Value::Typed { field: &self.name, advice: "type one, such as Friday cup" },
            },
            Setting::Variant => chosen("Game", self.variant.into()),
            Setting::Ending => {
                chosen("Ending", self.ending.map_or("by lot, with each deal", words::ending).into())
            }
            Setting::Clock => chosen("Clock", words::clock(self.clock)),
            Setting::Size => {
                let bound = self.most_stones.map(|most| format!("up to {most} stones"));
                chosen("Deals", bound.unwrap_or("the usual size".into()))
            }
            Setting::Format => chosen("Format", standings::format_name(self.format).into()),
            Setting::Length => match self.format {
                Format::Swiss => chosen("It has", words::counted(self.rounds, "round")),
                Format::Timed => chosen("It lasts", words::counted(self.minutes, "minute")),
                _ => chosen("Each pair meets", words::counted(self.cycles, "time")),
            },
        }
    }

    fn change(&mut self, direction: Direction) {
        match SETTINGS[self.cursor] {
            Setting::Name => {}
            Setting::Variant => {
                self.variant = direction.step_through(self.variant, Board::VARIANTS)
            }
            Setting::Ending => self.ending = direction.step_through(self.ending, &ENDINGS),
            Setting::Clock => self.clock = direction.step_through(self.clock, &CLOCKS),
            Setting::Size => {
                self.most_stones = direction.step_through(self.most_stones, &MOST_STONES)
            }
            Setting::Format => self.format = direction.step_through(self.format, &FORMATS),
            Setting::Length => match self.format {
                Format::Swiss => self.rounds = direction.step_through(self.rounds, &ROUNDS),
                Format::Timed => self.minutes = direction.step_through(self.minutes, &MINUTES),
                _ => self.cycles = direction.step_through(self.cycles, &CYCLES),
            },
        }
    }

    fn request(&self) -> Request {
        let terms = Organise::builder()
            .maybe_name(Some(self.name.text.trim()).filter(|name| !name.is_empty()))
            .variant(self.variant)
            .maybe_ending(self.ending)
            .clock(self.clock)
            .maybe_most_stones(self.most_stones)
            .format(self.format);
        Request::Organise(match self.format {
            Format::Swiss => terms.rounds(self.rounds).build(),
            Format::Timed => terms.duration_ms(self.minutes * 60_000).build(),
            _ => terms.cycles(self.cycles).build(),
        })
    }

    fn about_format(&self) -> &'static str {
        match self.format {
            Format::Swiss => {
                "In each round, players with similar scores meet. Latecomers can enter."
            }
            Format::Timed => "Whoever is free gets a new match at once. Latecomers can enter.",
            _ => "Everyone meets everyone else, which suits up to about eight people.",
        }
    }

    fn is_naming(&self) -> bool {
        SETTINGS[self.cursor] == Setting::Name
    }
}

impl View for OrganiseForm {
    fn title(&self) -> String {
        "New tournament".into()
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::up_down("move"),
            KeyHint::left_right("change"),
            KeyHint::enter("make it"),
            KeyHint::escape("back"),
        ]
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, _: &Context) {
        let lines = SETTINGS.map(|setting| self.line(setting));
        draw_settings(canvas, &mut area, lines.into(), self.cursor);
        let inside = canvas.panel(area, "How it is played");
        canvas.paragraph(inside, format!("{} {ABOUT}", self.about_format()));
    }

    fn reads(&self, _: char) -> Letter {
        if self.is_naming() { Letter::Text } else { Letter::Shortcut }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if self.is_naming() && self.name.input(input) {
            return true;
        }
        match FormInput::read(input, self.cursor, SETTINGS.len()) {
            Some(FormInput::Move(index)) => self.cursor = index,
            Some(FormInput::Change(index, direction)) => {
                self.cursor = index;
                self.change(direction);
            }
            Some(FormInput::Submit) if cx.is_double_press => {}
            Some(FormInput::Submit) => cx.send(self.request()),
            None => return false,
        }
        true
    }
}
