//! A line of text that is being typed.

use crossterm::event::KeyCode;
use ratatui::text::Span;

use crate::terminal::screen::input::Input;
use crate::terminal::screen::look::{PLAIN, inverse};

const MAX_CHARS: usize = 280;

/// A line of text, which is edited at its end.
#[derive(Default)]
pub struct Field {
    pub text: String,
}

impl Field {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Returns whether the input was for the field.
    pub fn input(&mut self, input: Input) -> bool {
        self.input_up_to(input, MAX_CHARS)
    }

    /// The same, for a field that holds another number of characters.
    pub fn input_up_to(&mut self, input: Input, max_chars: usize) -> bool {
        match input {
            Input::Key(KeyCode::Char(typed)) => {
                if self.text.chars().count() < max_chars {
                    self.text.push(typed);
                }
                true
            }
            Input::Key(KeyCode::Backspace) => {
                self.text.pop();
                true
            }
            Input::Erase => {
                self.text.clear();
                true
            }
            _ => false,
        }
    }

    /// As much of the end of the text as fits, and a cursor.
    pub fn spans(&self, width: u16) -> Vec<Span<'static>> {
        let mut shown = self.text.as_str();
        while !shown.is_empty() && Span::raw(shown).width() >= usize::from(width) {
            shown = &shown[shown.ceil_char_boundary(1)..];
        }
        vec![Span::raw(shown.to_owned()), Span::styled(" ", inverse(PLAIN))]
    }
}
