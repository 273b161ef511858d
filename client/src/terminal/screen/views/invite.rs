//! How to get others in, with a QR code where there is room.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Text};

use crate::Invite;
use crate::terminal::screen::canvas::{Canvas, right};
use crate::terminal::screen::look::{ACCENT, FAINT};

/// The least that the words beside a QR code need.
const WORDS_WIDTH: u16 = 30;

pub(super) fn lines(invite: &Invite) -> Vec<Line<'static>> {
    vec![
        Line::styled("In a browser:", FAINT),
        Line::styled(invite.link.clone(), ACCENT),
        Line::styled("In a terminal:", FAINT),
        Line::styled(invite.command.clone(), ACCENT),
    ]
}

/// Draws the code at the right of an area, and leaves the rest.
pub(super) fn draw_qr(canvas: &mut Canvas, area: &mut Rect, invite: &Invite) {
    let qr = invite.qr();
    let width = qr.first().map_or(0, |line| line.chars().count() as u16);
    if !canvas.look.ascii && qr.len() <= area.height.into() && width + WORDS_WIDTH <= area.width {
        let place = Rect { height: qr.len() as u16, ..right(area, width) };
        right(area, 1);
        canvas
            .put(place, Text::from_iter(qr).style(Style::new().fg(Color::White).bg(Color::Black)));
    }
}
