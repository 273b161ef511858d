//! The page that the first screens are drawn on.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Text};

use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::layout::{cut_bottom, cut_top};
use crate::terminal::screen::look::{ACCENT, BAD, FAINT, STRONG};

/// Draws the title, a notice and the keys, and returns the area between them.
pub(super) fn draw_title_page(canvas: &mut Canvas, notice: Option<&str>, keys: &[KeyHint]) -> Rect {
    let mut whole = canvas.area();
    canvas.key_hints(cut_bottom(&mut whole, 1), keys);

    let mut area = whole.centered(Constraint::Max(60), Constraint::Max(21));
    let title = Text::from(vec![
        Line::styled("●", ACCENT),
        Line::styled("● ● ●", ACCENT),
        Line::styled("● ● ● ● ●", ACCENT),
        Line::default(),
        Line::styled("N I M A T R O N", STRONG),
        Line::styled("play, learn and program Nim", FAINT),
    ]);
    canvas.put(cut_top(&mut area, 8), title.centered());
    canvas.paragraph(cut_bottom(&mut area, 3), Line::styled(notice.unwrap_or_default(), BAD));
    area
}
