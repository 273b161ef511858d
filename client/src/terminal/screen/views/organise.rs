//! The form that makes a tournament.

use nimatron_protocol::{Board, Clock, Ending, Organise, Request};
use ratatui::layout::Rect;

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{
    CLOCKS, Direction, Field, FormInput, SettingLine, Value, draw_settings,
};
use crate::words;

const ABOUT: &str = "Everyone meets everyone else. A match is two games on one deal, so that each \
                     player starts once. The next screen has the code that players enter with.";
const ENDINGS: [Option<Ending>; 3] = [None, Some(Ending::Normal), Some(Ending::Misere)];
const CYCLES: [u64; 4] = [1, 2, 3, 4];

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Name,
    Variant,
    Ending,
    Clock,
    Cycles,
}

const SETTINGS: [Setting; 5] =
    [Setting::Name, Setting::Variant, Setting::Ending, Setting::Clock, Setting::Cycles];

/// The terms of a new tournament.
pub struct OrganiseForm {
    /// The index of the setting that the cursor is on.
    cursor: usize,
    name: Field,
    variant: &'static str,
    /// Without one, it is drawn with each deal.
    ending: Option<Ending>,
    clock: Clock,
    cycles: u64,
}

impl Default for OrganiseForm {
    fn default() -> Self {
        Self {
            cursor: 0,
            name: Field::default(),
            variant: Board::VARIANTS[0],
            ending: None,
            clock: CLOCKS[1],
            cycles: 1,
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
            Setting::Cycles => chosen("Each pair meets", words::counted(self.cycles, "time")),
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
            Setting::Cycles => self.cycles = direction.step_through(self.cycles, &CYCLES),
        }
    }

    fn request(&self) -> Request {
        let terms = Organise::builder()
            .maybe_name(Some(self.name.text.trim()).filter(|name| !name.is_empty()))
            .variant(self.variant)
            .maybe_ending(self.ending)
            .clock(self.clock)
            .cycles(self.cycles);
        Request::Organise(terms.build())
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
        let inside = canvas.panel(area, "A round robin");
        canvas.paragraph(inside, ABOUT);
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
