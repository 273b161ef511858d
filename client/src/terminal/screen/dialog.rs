//! A question or a line of text, asked over whatever is on the screen.

use std::ops::ControlFlow;

use crossterm::event::KeyCode;
use nimatron_protocol::{Chat, GameRef, Request};
use ratatui::text::{Line, Span};

use super::Left;
use super::canvas::{Canvas, bottom, enter, escape, letter, wrapped};
use super::context::Input;
use super::look::{PLAIN, inverse};

const WIDTH: u16 = 60;
const LONGEST_TEXT: usize = 280;

pub(super) enum Dialog {
    Confirm(String, Outcome),
    /// A line of chat for a game.
    Chat(String, Field),
    Code(Field),
}

pub(super) enum Outcome {
    Ask(Request),
    Leave(Left),
}

/// A line that is being typed.
#[derive(Clone, Default)]
pub(super) struct Field(pub String);

impl Field {
    /// Returns whether the input was for the field.
    pub fn input(&mut self, input: Input) -> bool {
        match input {
            Input::Key(KeyCode::Char(typed)) => {
                self.0.extend((self.0.chars().count() < LONGEST_TEXT).then_some(typed))
            }
            Input::Key(KeyCode::Backspace) => drop(self.0.pop()),
            _ => return false,
        }
        true
    }

    /// The end of the text, with a cursor.
    pub fn spans(&self, width: u16) -> Vec<Span<'static>> {
        let mut shown = self.0.as_str();
        while !shown.is_empty() && Span::raw(shown).width() >= usize::from(width) {
            shown = &shown[shown.ceil_char_boundary(1)..];
        }
        vec![Span::raw(shown.to_owned()), Span::styled(" ", inverse(PLAIN))]
    }
}

impl Dialog {
    /// Continues with the dialog if it stays open, and otherwise breaks with what came of it.
    pub fn input(mut self, input: Input) -> ControlFlow<Option<Outcome>, Self> {
        if let Self::Chat(_, field) | Self::Code(field) = &mut self
            && field.input(input)
        {
            return ControlFlow::Continue(self);
        }
        ControlFlow::Break(match (self, input) {
            (_, Input::Key(KeyCode::Esc | KeyCode::Char('n' | 'N'))) => None,
            (Self::Confirm(_, outcome), Input::Key(KeyCode::Char('y' | 'Y'))) => Some(outcome),
            (Self::Chat(_, Field(text)) | Self::Code(Field(text)), Input::Key(KeyCode::Enter))
                if text.trim().is_empty() =>
            {
                None
            }
            (Self::Chat(game, Field(text)), Input::Key(KeyCode::Enter)) => {
                Some(Outcome::Ask(Request::Chat(Chat::builder().game(game).text(text).build())))
            }
            (Self::Code(Field(typed)), Input::Key(KeyCode::Enter)) => {
                // A pasted link has the code at its end.
                Some(Outcome::Ask(Request::Join(GameRef::new(
                    typed.rsplit('#').next().unwrap_or_default().trim(),
                ))))
            }
            (dialog, _) => return ControlFlow::Continue(dialog),
        })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let typed = |field: &Field| vec![Line::from(field.spans(WIDTH - 4))];
        let (title, lines, keys) = match self {
            Self::Confirm(question, _) => (
                "Are you sure?",
                wrapped(question, WIDTH - 4, PLAIN),
                [letter("y", "yes"), letter("n", "no")],
            ),
            Self::Chat(_, field) => {
                ("Say to the table", typed(field), [enter("send"), escape("cancel")])
            }
            Self::Code(field) => (
                "The code of a game or a tournament",
                typed(field),
                [enter("join"), escape("cancel")],
            ),
        };
        let mut inside = canvas.overlay(WIDTH, lines.len() as u16 + 4, title);
        canvas.keys(bottom(&mut inside, 1), &keys);
        canvas.prose(inside, lines);
    }
}
