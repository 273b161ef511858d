//! What the app asks of every screen.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::Update;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::{Input, Letter};
use crate::terminal::screen::keys::KeyHint;

/// One screen, which fills the area between the app's header and its status line.
pub trait View {
    fn title(&self) -> String;

    /// The keys that apply now.
    fn keys(&self, cx: &Context) -> Vec<KeyHint>;

    /// The text below the view, when there is no notice.
    fn status(&self, _cx: &Context) -> Line<'static> {
        Line::default()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context);

    /// What a letter means here now. A shortcut is passed on as a small Latin letter.
    fn reads(&self, _letter: char) -> Letter {
        Letter::Shortcut
    }

    /// Returns whether the input was for this view.
    fn input(&mut self, input: Input, cx: &mut Context) -> bool;

    /// Takes in an update. Each view over the lobby is given it, in front or not, unless the app
    /// has used it to open a view or to report a failed call of its own.
    fn receive(&mut self, _update: &Update, _cx: &mut Context) {}

    /// Asks for whatever the view needs and has not yet asked for.
    fn refresh(&mut self, _cx: &mut Context) {}

    /// Ends whatever the view has going on the server.
    fn close(&mut self, _cx: &mut Context) {}
}
