//! The form that sets up a new game.

mod settings;

use crossterm::event::KeyCode;
use nimatron_protocol::{Built, Explore, Position, Preset};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::{Destination, Purpose};
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::look::BAD;
use crate::terminal::screen::widgets::{BoardPanel, FormInput, draw_settings};
use crate::{GameChoice, Heaps, Pending, Update, calls, words};
use settings::{Setting, Settings};

/// The settings of a new game, above the board that they give.
pub struct GameForm {
    settings: Settings,
    /// The index of the line that the cursor is on.
    cursor: usize,
    /// The latest game that the server was asked to build.
    choice: Option<GameChoice>,
    build_call: Pending<Built>,
    preview: Preview,
    /// Enter has been pressed, and the game is to be created as soon as it is built.
    wants_start: bool,
}

/// The server's latest word on the settings.
enum Preview {
    Awaited,
    Board {
        panel: Box<BoardPanel>,
        rules: String,
    },
    /// They make no game, for this reason.
    Refused(String),
}

impl GameForm {
    /// A form for the server's presets; `None` if it has none.
    pub fn new(presets: Vec<Preset>, purpose: Purpose, cx: &Context) -> Option<Self> {
        let last = cx.preferences.setup.clone();
        Some(Self {
            settings: Settings::new(presets, purpose, cx.address.is_some(), last)?,
            cursor: 0,
            choice: None,
            build_call: Pending::default(),
            preview: Preview::Awaited,
            wants_start: false,
        })
    }

    fn start(&self, position: Position, cx: &mut Context) {
        if self.settings.purpose == Purpose::Analysis {
            cx.destination =
                Some(Destination::analysis(Explore::builder().position(position).build()));
        } else {
            cx.preferences.setup = self.settings.choices();
            cx.send(self.settings.create_request(position));
        }
    }
}

impl View for GameForm {
    fn title(&self) -> String {
        match self.settings.purpose {
            Purpose::AnyGame => "New game".into(),
            Purpose::Friends => "Which game will you host?".into(),
            Purpose::Challenge(name) => format!("Challenge {name}"),
            Purpose::HotSeat => "Two at this keyboard".into(),
            Purpose::Analysis => "Set up a position".into(),
        }
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::up_down("move"),
            KeyHint::left_right("change"),
            KeyHint::enter("start"),
            KeyHint::escape("back"),
        ]
    }

    fn status(&self, _: &Context) -> Line<'static> {
        match (self.settings.choice(), &self.preview) {
            (Err(why), _) => Line::styled(why, BAD),
            (_, Preview::Refused(why)) => Line::styled(why.clone(), BAD),
            (Ok(GameChoice { heaps: Some(Heaps::Sizes(sizes)), .. }), _) => {
                format!("That is {}.", words::rows(&sizes)).into()
            }
            _ => Line::default(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, _: &Context) {
        let shown = self.settings.shown();
        let lines = shown.iter().map(|&setting| self.settings.line(setting));
        draw_settings(canvas, &mut area, lines.collect(), self.cursor);

        let Preview::Board { panel, rules } = &self.preview else { return };
        // A small screen has no room for both the board and the whole of the rules being made.
        if matches!(shown.get(self.cursor), Some(Setting::Take | Setting::MayLeave(_))) {
            let inside = canvas.panel(area, "The rules");
            canvas.paragraph(inside, rules.as_str());
        } else if self.settings.choice().is_ok() {
            panel.draw_board(canvas, area, "The board", rules);
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let shown = self.settings.shown();
        let cursor = self.cursor.min(shown.len() - 1);

        // Sizes can be typed as soon as the form opens, on the line above their own.
        let edits_sizes = matches!(
            input,
            Input::Key(KeyCode::Backspace | KeyCode::Char('0'..='9' | ' ' | ',' | '-'))
        );
        if edits_sizes && matches!(shown[cursor], Setting::Game | Setting::Heaps) {
            self.settings.type_heaps(input);
            self.cursor = shown.iter().position(|&line| line == Setting::Heaps).unwrap_or(0);
            return true;
        }

        match FormInput::read(input, cursor, shown.len()) {
            Some(FormInput::Move(index)) => self.cursor = index,
            Some(FormInput::Change(index, direction)) => {
                self.cursor = index;
                self.settings.change(shown[index], direction);
            }
            Some(FormInput::Submit) if cx.is_double_press => {}
            Some(FormInput::Submit) => self.wants_start = self.settings.choice().is_ok(),
            None => return false,
        }
        true
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        match self.build_call.receive(update, &mut cx.session) {
            Some(Ok(Built { position, rules, .. })) => {
                self.preview = Preview::Board { panel: Box::new(BoardPanel::new(position)), rules };
            }
            Some(Err(error)) => self.preview = Preview::Refused(error.to_string()),
            None => {}
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Ok(choice) = self.settings.choice()
            && self.choice.as_ref() != Some(&choice)
        {
            self.build_call.start(calls::build(&choice), &mut cx.session);
            self.choice = Some(choice);
        }

        if self.wants_start && !self.build_call.is_waiting() {
            self.wants_start = false;
            if let Preview::Board { panel, .. } = &self.preview {
                self.start(panel.position.clone(), cx);
            }
        }
    }
}
