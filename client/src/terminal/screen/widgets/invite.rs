//! How to get others in, with a QR code where there is room.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Text};

use crate::Invite;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::layout::cut_right;
use crate::terminal::screen::look::{ACCENT, FAINT};

/// The least width that the text beside a QR code needs.
const MIN_TEXT_WIDTH: u16 = 30;

const LIGHT_ON_DARK: Style = Style::new().fg(Color::White).bg(Color::Black);

/// The link and the command, each under a label.
pub fn lines(invite: &Invite) -> Vec<Line<'static>> {
    vec![
        Line::styled("In a browser:", FAINT),
        Line::styled(invite.link.clone(), ACCENT),
        Line::styled("In a terminal:", FAINT),
        Line::styled(invite.command.clone(), ACCENT),
    ]
}

/// Draws the QR code at the right of an area if it fits, and cuts that part off.
pub fn draw_qr(canvas: &mut Canvas, area: &mut Rect, invite: &Invite) {
    let qr = invite.qr();
    let width = qr.first().map_or(0, |line| line.chars().count() as u16);
    let height = qr.len() as u16;
    if canvas.look.ascii || height > area.height || width + MIN_TEXT_WIDTH > area.width {
        return;
    }

    let qr_area = Rect { height, ..cut_right(area, width) };
    canvas.put(qr_area, Text::from_iter(qr).style(LIGHT_ON_DARK));
    cut_right(area, 1);
}
