//! A question or a line of text, asked over whatever is on the screen.

use crossterm::event::KeyCode;
use nimatron_protocol::{Chat, Explore, GameRef, MAX_REQUEST_BYTES, Name, Position, Request};
use ratatui::text::Line;

use super::field::Field;
use crate::terminal::screen::Left;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, wrap};
use crate::terminal::screen::look::PLAIN;
use crate::{Call, Code, Offer, words};

const WIDTH: u16 = 60;
const TEXT_WIDTH: u16 = WIDTH - 4;

/// A box that takes every input until it is answered or dismissed.
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Dialog {
    /// Asks for a yes before doing something.
    Confirm { question: String, action: Action },
    /// Offers to go to the game with this code, which must end first for this reason.
    OtherGame { game: String, why: String },
    /// Shows a challenge or the offer of a rematch, to be accepted or declined.
    Offer(Offer),
    /// Tells of the games that ended while the player was away.
    Missed(Vec<String>),
    /// Takes a line of text.
    Text { prompt: Prompt, field: Field },
}

/// What a line of text is for.
#[derive(Clone, PartialEq)]
pub enum Prompt {
    /// Chat, at the game with this code.
    Chat(String),
    /// The code of a game or a tournament to go to.
    Code,
    NameToChallenge,
    NameToLookUp,
    NewName,
    /// The name to have in the class with this code.
    PupilName(String),
    /// A link to the analysis board, or a position as JSON.
    Analysis,
}

/// What an answered dialog has the app do.
pub enum Action {
    Send(Request),
    /// Makes a call, of whose result only a failure is shown.
    Call(Call<()>),
    Open(Destination),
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

    /// A dialog with an empty line to type in.
    pub fn ask(prompt: Prompt) -> Self {
        Self::Text { prompt, field: Field::default() }
    }

    /// The dialog that a refused request was typed in, with its text, to be mended.
    pub fn retry(refused: &Request) -> Option<Self> {
        let (prompt, text) = match refused {
            Request::Chat(chat) => (Prompt::Chat(chat.game.clone()), &chat.text),
            Request::Rename(asked) => (Prompt::NewName, &asked.name),
            _ => return None,
        };
        Some(Self::Text { prompt, field: Field { text: text.clone() } })
    }

    pub fn input(mut self, input: Input) -> DialogResult {
        let is_typed = match &mut self {
            Self::Text { prompt: Prompt::Analysis, field } => {
                field.input_up_to(input, MAX_REQUEST_BYTES / 8)
            }
            Self::Text { field, .. } => field.input(input),
            _ => false,
        };
        if is_typed {
            return DialogResult::StillOpen(self);
        }

        let Input::Key(key) = input.as_shortcut() else { return DialogResult::StillOpen(self) };
        let action = match (self, key) {
            (Self::Confirm { action, .. }, KeyCode::Char('y')) => Some(action),
            (Self::OtherGame { game, .. }, KeyCode::Char('y')) => {
                Some(Action::Send(Request::Join(GameRef::new(game))))
            }
            (Self::Offer(offer), KeyCode::Char('y')) => Some(Action::Send(offer.accept())),
            (Self::Offer(offer), KeyCode::Char('n')) => Some(Action::Send(offer.decline())),
            (Self::Text { prompt, field }, KeyCode::Enter) => prompt.action(field.text.trim()),
            (Self::Missed(_), KeyCode::Enter) | (_, KeyCode::Esc | KeyCode::Char('n')) => None,
            (dialog, _) => return DialogResult::StillOpen(dialog),
        };
        action.map_or(DialogResult::Dismissed, DialogResult::Answered)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let lines = match self {
            Self::Confirm { question: text, .. } | Self::OtherGame { why: text, .. } => {
                wrap(text, TEXT_WIDTH, PLAIN)
            }
            Self::Offer(offer @ Offer::Challenge(challenge)) => {
                wrap(&format!("{}\n\n{}", words::offer(offer), challenge.rules), TEXT_WIDTH, PLAIN)
            }
            Self::Offer(offer) => wrap(&words::offer(offer), TEXT_WIDTH, PLAIN),
            Self::Missed(games) => wrap(&games.join("\n"), TEXT_WIDTH, PLAIN),
            Self::Text { field, .. } => vec![Line::from(field.spans(TEXT_WIDTH))],
        };
        let mut inside = canvas.overlay(WIDTH, lines.len() as u16 + 4, self.title());
        canvas.key_hints(cut_bottom(&mut inside, 1), &self.keys());
        canvas.paragraph(inside, lines);
    }

    fn title(&self) -> &'static str {
        match self {
            Self::Confirm { .. } => "Are you sure?",
            Self::OtherGame { .. } => "You have another game",
            Self::Offer(_) => "Will you play?",
            Self::Missed(_) => "Welcome back",
            Self::Text { prompt, .. } => prompt.title(),
        }
    }

    fn keys(&self) -> Vec<KeyHint> {
        match self {
            Self::Confirm { .. } => vec![KeyHint::letter("y", "yes"), KeyHint::letter("n", "no")],
            Self::OtherGame { .. } => {
                vec![KeyHint::letter("y", "go to that game"), KeyHint::letter("n", "stay here")]
            }
            Self::Offer(_) => vec![
                KeyHint::letter("y", "accept"),
                KeyHint::letter("n", "decline"),
                KeyHint::escape("decide later"),
            ],
            Self::Missed(_) => vec![KeyHint::enter("go on")],
            Self::Text { prompt, .. } => {
                vec![KeyHint::enter(prompt.verb()), KeyHint::escape("cancel")]
            }
        }
    }
}

impl Prompt {
    fn title(&self) -> &'static str {
        match self {
            Self::Chat(_) => "Say to the table",
            Self::Code => "The code or the link of a game, tournament or class",
            Self::NameToChallenge => "The name of the person or bot to challenge",
            Self::NameToLookUp => "The player's name, or nothing for yourself",
            Self::NewName => "Your new name",
            Self::PupilName(_) => "Your name in this class",
            Self::Analysis => "A link to the analysis board, or a position as JSON",
        }
    }

    /// What Enter does.
    fn verb(&self) -> &'static str {
        match self {
            Self::Chat(_) => "send",
            Self::Code | Self::PupilName(_) => "join",
            Self::NameToChallenge => "choose the game",
            Self::NameToLookUp => "show",
            Self::NewName => "change",
            Self::Analysis => "open",
        }
    }

    fn action(self, text: &str) -> Option<Action> {
        Some(match self {
            Self::NameToLookUp if text.is_empty() => Action::Open(Destination::Profile(None)),
            _ if text.is_empty() => return None,
            Self::Chat(game) => {
                Action::Send(Request::Chat(Chat::builder().game(game).text(text).build()))
            }
            Self::Code => Action::Send(Code::read(text).request()),
            Self::NameToChallenge => Action::Open(Destination::Challenge(text.into())),
            Self::NameToLookUp => Action::Open(Destination::Profile(Some(text.into()))),
            Self::PupilName(class) => Action::Send(Request::Join(GameRef::as_pupil(class, text))),
            Self::NewName => Action::Send(Request::Rename(Name::new(text))),
            Self::Analysis => Action::Open(Destination::analysis(read_position_or_link(text))),
        })
    }
}

/// What is not a position is taken for a link, and the server says what is wrong with it.
fn read_position_or_link(text: &str) -> Explore {
    match serde_json::from_str::<Position>(text) {
        Ok(position) => Explore::builder().position(position).build(),
        Err(_) => Explore::builder().link(text).build(),
    }
}
