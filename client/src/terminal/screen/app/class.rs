//! Which views a class's messages open and close.

use nimatron_protocol::{ClassRole, Message, Roster};

use super::App;
use super::layer::{Layer, Loaded};
use crate::terminal::screen::views::{ClassView, RosterView};
use crate::terminal::screen::widgets::{Dialog, Prompt};
use crate::terminal::shared;
use crate::{Change, Update, calls};

impl App {
    /// Acts on a message about the class with this code.
    pub(super) fn receive_for_class(&mut self, code: &str, update: &Update) {
        let is_open = |layer: &Layer| matches!(layer, Layer::Class(view) if view.code() == code);
        let depth = self.layers.iter().position(is_open);
        match (&update.message, update.left_class()) {
            (_, Some(why)) if depth.is_some() => {
                self.close_all();
                self.cx.notify(why);
                self.fetch_roster(code);
            }
            (Message::Error(refusal), None) => {
                self.cx.notify(&refusal.message);
                self.fetch_roster(code);
            }
            (Message::Class(class), _) if class.role == ClassRole::Teacher => {
                self.cx.notify("You teach this class. To run it, open the page.");
            }
            (Message::Class(_), _) if update.answers_game_request() => self.open_class(code),
            // A new set for the lesson turns every screen to it, but ends no game.
            _ if update.change == Change::NewSet && !self.is_playing() => {
                if let Some(depth) = depth {
                    self.close_from(depth + 1);
                }
            }
            _ => {}
        }
    }

    fn is_playing(&self) -> bool {
        self.cx.session.current().is_some_and(|table| shared::is_in_play(table.state()))
    }

    fn fetch_roster(&mut self, code: &str) {
        self.fetch(calls::roster(code).map(Loaded::Roster));
    }

    pub(super) fn ask_for_name(&mut self, roster: Roster) {
        self.close_all();
        if roster.names.is_empty() {
            self.cx.dialog = Some(Dialog::ask(Prompt::PupilName(roster.class)));
        } else {
            self.layers.push(Layer::other(RosterView::new(roster)));
        }
    }

    /// Shows a class, and over it any game of its that we are playing.
    fn open_class(&mut self, code: &str) {
        self.cx.session.cancel_seek();
        self.close_all();
        self.layers.push(Layer::Class(Box::new(ClassView::new(code))));
        if let Some(state) = shared::game_in_class(&self.cx.session, code) {
            self.open_table(&state);
        }
    }
}
