//! The lines of a form, each a setting whose value is chosen with the arrows or typed.

use crossterm::event::KeyCode;
use nimatron_protocol::Clock;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::field::Field;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::layout::cut_top;
use crate::terminal::screen::look::{ACCENT, FAINT, PLAIN};

/// The clocks that forms offer.
pub const CLOCKS: [Clock; 5] = [clock(1, 0), clock(3, 2), clock(5, 3), clock(10, 5), clock(30, 0)];

const fn clock(minutes: u64, seconds_a_move: u64) -> Clock {
    Clock { initial_ms: minutes * 60_000, increment_ms: seconds_a_move * 1000 }
}

/// Which way to go through a list. Both ways wrap round.
#[derive(Clone, Copy)]
pub enum Direction {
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

    pub fn step_through<T: Copy + PartialEq>(self, value: T, values: &[T]) -> T {
        let index = values.iter().position(|other| *other == value).unwrap_or(0);
        values[self.step(index, values.len())]
    }
}

/// What an input does on any form.
pub enum FormInput {
    /// Puts the cursor on the setting with this index.
    Move(usize),
    /// The same, and gives that setting another value.
    Change(usize, Direction),
    Submit,
}

impl FormInput {
    /// Reads an input on a form of `count` settings, whose cursor is on one of them.
    pub fn read(input: Input, cursor: usize, count: usize) -> Option<Self> {
        Some(match input.with_vi_keys() {
            Input::Key(KeyCode::Up | KeyCode::BackTab) => {
                Self::Move(Direction::Previous.step(cursor, count))
            }
            Input::Key(KeyCode::Down | KeyCode::Tab) => {
                Self::Move(Direction::Next.step(cursor, count))
            }
            Input::Key(KeyCode::Left) => Self::Change(cursor, Direction::Previous),
            Input::Key(KeyCode::Right | KeyCode::Char(' ')) => {
                Self::Change(cursor, Direction::Next)
            }
            Input::Item(index) if index < count => Self::Change(index, Direction::Next),
            Input::Key(KeyCode::Enter) => Self::Submit,
            _ => return None,
        })
    }
}

pub struct SettingLine<'a> {
    pub label: &'static str,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Chosen(String),
    /// A box that is ticked or not, and what it stands for.
    Ticked(bool, &'static str),
    /// While the field is empty, the advice stands in its place.
    Typed {
        field: &'a Field,
        advice: &'static str,
    },
}

/// Draws the settings in a panel, which is cut off the top of an area.
pub fn draw_settings(
    canvas: &mut Canvas,
    area: &mut Rect,
    settings: Vec<SettingLine>,
    cursor: usize,
) {
    let inside = canvas.panel(cut_top(area, settings.len() as u16 + 2), "Settings");
    for (index, (row, setting)) in inside.rows().zip(settings).enumerate() {
        canvas.put(row, setting.line(index == cursor));
        canvas.on_click(row, Input::Item(index));
    }
}

impl SettingLine<'_> {
    fn line(self, has_cursor: bool) -> Line<'static> {
        let mark = if has_cursor { "▶" } else { " " };
        let style = if has_cursor { ACCENT } else { PLAIN };
        let mut line = Line::from(Span::styled(format!("{mark} {:18}", self.label), style));

        match self.value {
            Value::Typed { field, advice } if field.text.is_empty() => {
                line.push_span(Span::styled(format!("  {advice}"), FAINT));
            }
            Value::Typed { field, .. } if has_cursor => {
                line.push_span("  ");
                line.extend(field.spans(40));
            }
            Value::Typed { field, .. } => line.push_span(format!("  {}", field.text)),
            Value::Ticked(is_ticked, meaning) => {
                let tick = if is_ticked { 'x' } else { ' ' };
                line.push_span(Span::styled(format!("  [{tick}] {meaning}"), style));
            }
            Value::Chosen(value) if has_cursor => {
                line.push_span(Span::styled(format!("‹ {value} ›"), style));
            }
            Value::Chosen(value) => line.push_span(format!("  {value}")),
        }
        line
    }
}
