//! What is drawn around every view: the title, the connection's state, the status and the keys.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::App;
use super::layer::Layer;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::layout::{cut_bottom, cut_right, cut_top};
use crate::terminal::screen::look::{ACCENT, BAD, FAINT, GOOD, STRONG, inverse};
use crate::terminal::shared;
use crate::{Table, words};

impl App {
    pub fn draw(&self, canvas: &mut Canvas) {
        let view = self.front();
        let mut area = canvas.area();

        self.draw_header(canvas, cut_top(&mut area, 1));
        canvas.key_hints(cut_bottom(&mut area, 1), &view.keys(&self.cx));
        canvas.paragraph(cut_bottom(&mut area, 2).inner(Margin::new(1, 0)), self.status());
        if self.cx.session.is_paused() {
            return canvas.banner(cut_top(&mut area, 3), words::PAUSED, inverse(ACCENT));
        }
        view.draw(canvas, area, &self.cx);

        if let Some(dialog) = &self.cx.dialog {
            dialog.draw(canvas);
        }
    }

    /// The title of the terminal's window or tab, which says when the player is waited for.
    pub fn window_title(&self) -> &'static str {
        let session = &self.cx.session;
        if session.seated_tables().any(|table| table.awaits_our_move() && !table.state().hot_seat) {
            "Your turn - Nimatron"
        } else if !session.offers().is_empty() {
            "Will you play? - Nimatron"
        } else {
            "Nimatron"
        }
    }

    fn draw_header(&self, canvas: &mut Canvas, mut area: Rect) {
        let name = Span::raw(format!(" {}  ", self.cx.session.name()));
        let player = Line::from(vec![self.clock_warning(), name, self.connection_state()]);
        canvas.put(cut_right(&mut area, player.width() as u16), player);

        let title = Line::from(vec![
            Span::styled(" Nimatron ", ACCENT),
            Span::styled(format!(" {}", self.front().title()), STRONG),
        ]);
        canvas.put(area, title);
    }

    /// Names a game that is out of sight while the player's clock runs in it.
    fn clock_warning(&self) -> Span<'static> {
        let shown = self.layers.last().and_then(Layer::as_table).map(|table| &table.state().game);
        let running = self
            .cx
            .session
            .seated_tables()
            .find(|table| table.is_our_clock_running() && Some(&table.state().game) != shown);
        let warn = |table: &Table| format!(" Your clock runs in {} ", table.state().game);
        Span::styled(running.map(warn).unwrap_or_default(), inverse(BAD))
    }

    fn connection_state(&self) -> Span<'static> {
        if self.why_disconnected.is_some() {
            Span::styled("○ reconnecting ", BAD)
        } else if self.cx.address.is_none() {
            Span::styled("● this machine ", FAINT)
        } else if self.cx.is_hosting {
            Span::styled("● hosting ", GOOD)
        } else {
            Span::styled("● connected ", GOOD)
        }
    }

    fn status(&self) -> Line<'_> {
        if let Some(why) = &self.why_disconnected {
            Line::styled(shared::connection_lost(why), BAD)
        } else if let Some(notice) = &self.cx.notice {
            Line::styled(notice, STRONG)
        } else {
            self.front().status(&self.cx)
        }
    }
}
