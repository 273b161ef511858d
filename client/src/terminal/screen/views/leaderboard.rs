//! The leaderboard, which keeps itself current.

use nimatron_protocol::{Leaderboard, Message};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Page, View};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::{Pending, Update, calls, standings};

pub struct LeaderboardView {
    page: Page,
    board_call: Pending<Leaderboard>,
    /// The lobby has changed since the board was last asked for, as it does when any match ends.
    is_stale: bool,
}

impl LeaderboardView {
    pub fn new(board: Leaderboard) -> Self {
        let page = Page::new("Leaderboard", standings::leaderboard(&board));
        Self { page, board_call: Pending::default(), is_stale: false }
    }
}

impl View for LeaderboardView {
    fn title(&self) -> String {
        self.page.title()
    }

    fn keys(&self, cx: &Context) -> Vec<KeyHint> {
        self.page.keys(cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.page.draw(canvas, area, cx);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        self.page.input(input, cx)
    }

    fn receive(&mut self, update: &Update, cx: &mut Context) {
        if let Some(Ok(board)) = self.board_call.receive(update, &mut cx.session) {
            self.page.lines = standings::leaderboard(&board).into_iter().map(Line::from).collect();
        }
        self.is_stale |= matches!(update.message, Message::Lobby(_));
        if self.is_stale && !self.board_call.is_waiting() {
            self.is_stale = false;
            self.board_call.start(calls::leaderboard(), &mut cx.session);
        }
    }
}
