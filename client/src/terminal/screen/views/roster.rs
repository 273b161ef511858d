//! The names of a class, among which a pupil finds their own.

use nimatron_protocol::{GameRef, Request, Roster};
use ratatui::layout::Rect;

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::widgets::{Item, Menu};

pub struct RosterView {
    roster: Roster,
    menu: Menu<String>,
}

impl RosterView {
    pub fn new(roster: Roster) -> Self {
        Self { roster, menu: Menu::default() }
    }

    fn items(&self) -> Vec<Item<String>> {
        let items = self.roster.names.iter().map(|one| {
            let note =
                if one.claimed { " (on another device: this asks your teacher)" } else { "" };
            Item::new(format!("{}{note}", one.name), one.name.clone())
        });
        items.collect()
    }
}

impl View for RosterView {
    fn title(&self) -> String {
        self.roster.name.clone()
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        vec![KeyHint::up_down("move"), KeyHint::enter("that is me"), KeyHint::escape("back")]
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = canvas.panel(area, "Which name is yours?");
        self.menu.draw(&self.items(), canvas, inside);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        let Some(name) = self.menu.input(&self.items(), input) else { return false };
        if !cx.is_double_press {
            cx.send(Request::Join(GameRef::as_pupil(&self.roster.class, name)));
        }
        true
    }
}
