//! What is drawn around every view: the title, the link's state, the status and the keys.

use ratatui::layout::Margin;
use ratatui::text::{Line, Span};

use super::App;
use crate::terminal::screen::canvas::{Canvas, bottom, right, top};
use crate::terminal::screen::look::{ACCENT, BAD, FAINT, GOOD, STRONG};

impl App {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (view, cx, mut area) = (self.front(), &self.cx, canvas.area());
        let link = match (&self.lost, &cx.address) {
            (Some(_), _) => Span::styled("○ reconnecting ", BAD),
            (None, None) => Span::styled("● this machine ", FAINT),
            _ => Span::styled(if self.hosting { "● hosting " } else { "● connected " }, GOOD),
        };
        let who = Line::from(vec![Span::raw(format!(" {}  ", cx.name)), link]);
        let mut header = top(&mut area, 1);
        canvas.put(right(&mut header, who.width() as u16), who);
        canvas.put(
            header,
            Line::from(vec![
                Span::styled(" Nimatron ", ACCENT),
                Span::styled(format!(" {}", view.title()), STRONG),
            ]),
        );
        canvas.keys(bottom(&mut area, 1), &view.keys(cx));
        let status = match (&self.lost, &cx.notice) {
            (Some(why), _) => Line::styled(
                format!("Connection lost: {why}. Your game is saved; trying again."),
                BAD,
            ),
            (_, Some(notice)) => Line::styled(notice.as_str(), STRONG),
            _ => view.status(cx),
        };
        canvas.prose(bottom(&mut area, 2).inner(Margin::new(1, 0)), status);
        view.draw(canvas, area, cx);
        cx.dialog.iter().for_each(|dialog| dialog.draw(canvas));
    }
}
