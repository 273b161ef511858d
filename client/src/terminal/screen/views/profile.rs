//! A player's rating and results.

use crossterm::event::KeyCode;
use nimatron_protocol::Profile;
use ratatui::layout::Rect;

use super::{Page, View};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::destination::Destination;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::words;

/// A profile, from which its player can be challenged.
pub struct ProfileView {
    name: String,
    can_be_challenged: bool,
    page: Page,
}

impl ProfileView {
    pub fn new(profile: Profile) -> Self {
        Self {
            page: Page::new("Profile", words::profile(&profile)),
            can_be_challenged: profile.challenges && profile.against_you.is_some(),
            name: profile.name,
        }
    }
}

impl View for ProfileView {
    fn title(&self) -> String {
        self.name.clone()
    }

    fn keys(&self, cx: &Context) -> Vec<KeyHint> {
        let challenge = self.can_be_challenged.then(|| KeyHint::letter("d", "challenge"));
        challenge.into_iter().chain(self.page.keys(cx)).collect()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.page.draw(canvas, area, cx);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if input != Input::Key(KeyCode::Char('d')) || !self.can_be_challenged {
            return self.page.input(input, cx);
        }
        cx.destination = Some(Destination::Challenge(self.name.clone()));
        true
    }
}
