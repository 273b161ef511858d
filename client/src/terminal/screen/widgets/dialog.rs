//! A question or a line of text, asked over whatever is on the screen.

use crossterm::event::KeyCode;
use nimatron_protocol::{Chat, GameRef, Request};
use ratatui::text::Line;

use super::field::Field;
use crate::Call;
use crate::terminal::screen::Left;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, wrap};
use crate::terminal::screen::look::PLAIN;

const WIDTH: u16 = 60;
const TEXT_WIDTH: u16 = WIDTH - 4;

/// A box that takes every input until it is answered or dismissed.
pub enum Dialog {
    /// Asks for a yes before doing something.
    Confirm { question: String, action: Action },
    /// Offers to go to the game with this code, which must end first for this reason.
    OtherGame { game: String, why: String },
    /// Takes a line of chat for the game with this code.
    Chat { game: String, field: Field },
    /// Takes the code of a game or a tournament to join.
    Code { field: Field },
}

/// What an answered dialog has the app do.
pub enum Action {
    Send(Request),
    /// Makes a call, of whose result only a failure is shown.
    Call(Call<()>),
    Leave(Left),
}

/// What an input has done to a dialog.
pub enum DialogResult {
    StillOpen(Dialog),
    Dismissed,
    Answered(Action),
}

impl Dialog {
    /// A dialog that sends a request if the answer is yes.
    pub fn confirm(question: impl Into<String>, request: Request) -> Self {
        Self::Confirm { question: question.into(), action: Action::Send(request) }
    }

    pub fn input(mut self, input: Input) -> DialogResult {
        if let Self::Chat { field, .. } | Self::Code { field } = &mut self
            && field.input(input)
        {
            return DialogResult::StillOpen(self);
        }

        let Input::Key(key) = input else { return DialogResult::StillOpen(self) };
        match (self, key) {
            (_, KeyCode::Esc | KeyCode::Char('n' | 'N')) => DialogResult::Dismissed,
            (Self::Confirm { action, .. }, KeyCode::Char('y' | 'Y')) => {
                DialogResult::Answered(action)
            }
            (Self::OtherGame { game, .. }, KeyCode::Char('y' | 'Y')) => {
                DialogResult::Answered(Action::Send(Request::Join(GameRef::new(game))))
            }
            (Self::Chat { field, .. } | Self::Code { field }, KeyCode::Enter)
                if field.is_blank() =>
            {
                DialogResult::Dismissed
            }
            (Self::Chat { game, field }, KeyCode::Enter) => {
                let chat = Chat::builder().game(game).text(field.text).build();
                DialogResult::Answered(Action::Send(Request::Chat(chat)))
            }
            (Self::Code { field }, KeyCode::Enter) => {
                // A pasted link has the code at its end.
                let code = field.text.rsplit('#').next().unwrap_or_default().trim();
                DialogResult::Answered(Action::Send(Request::Join(GameRef::new(code))))
            }
            (dialog, _) => DialogResult::StillOpen(dialog),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let lines = match self {
            Self::Confirm { question, .. } => wrap(question, TEXT_WIDTH, PLAIN),
            Self::OtherGame { why, .. } => wrap(why, TEXT_WIDTH, PLAIN),
            Self::Chat { field, .. } | Self::Code { field } => {
                vec![Line::from(field.spans(TEXT_WIDTH))]
            }
        };
        let mut inside = canvas.overlay(WIDTH, lines.len() as u16 + 4, self.title());
        canvas.key_hints(cut_bottom(&mut inside, 1), &self.keys());
        canvas.paragraph(inside, lines);
    }

    fn title(&self) -> &'static str {
        match self {
            Self::Confirm { .. } => "Are you sure?",
            Self::OtherGame { .. } => "You have another game",
            Self::Chat { .. } => "Say to the table",
            Self::Code { .. } => "The code of a game or a tournament",
        }
    }

    fn keys(&self) -> [KeyHint; 2] {
        match self {
            Self::Confirm { .. } => [KeyHint::letter("y", "yes"), KeyHint::letter("n", "no")],
            Self::OtherGame { .. } => {
                [KeyHint::letter("y", "go to that game"), KeyHint::letter("n", "stay here")]
            }
            Self::Chat { .. } => [KeyHint::enter("send"), KeyHint::escape("cancel")],
            Self::Code { .. } => [KeyHint::enter("join"), KeyHint::escape("cancel")],
        }
    }
}
