//! A buffer to draw on, which also notes what can be clicked.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};

use super::Look;
use super::context::Input;
use super::look::{ACCENT, FAINT, STRONG};

/// A key as it is shown, what it does, and what a click on it presses.
pub(super) type Key = (&'static str, &'static str, Option<KeyCode>);

pub(super) const fn letter(shown: &'static str, does: &'static str) -> Key {
    (shown, does, Some(KeyCode::Char(shown.as_bytes()[0] as char)))
}

pub(super) const fn enter(does: &'static str) -> Key {
    ("Enter", does, Some(KeyCode::Enter))
}

pub(super) const fn escape(does: &'static str) -> Key {
    ("Esc", does, Some(KeyCode::Esc))
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    targets: Vec<(Rect, Input)>,
    pub look: Look,
}

impl Canvas<'_> {
    /// Returns what a click means where.
    pub fn paint(
        buffer: &mut Buffer,
        look: Look,
        paint: impl FnOnce(&mut Canvas),
    ) -> Vec<(Rect, Input)> {
        let mut canvas = Canvas { buffer, targets: Vec::new(), look };
        paint(&mut canvas);
        look.apply(canvas.buffer);
        canvas.targets
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn put(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    pub fn prose<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        self.put(area, Paragraph::new(text).wrap(Wrap { trim: false }));
    }

    /// Draws a frame, and returns what is inside it.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(FAINT)
            .padding(Padding::horizontal(1));
        let block = block.title(Span::styled(format!(" {title} "), STRONG.not_dim()));
        let inside = block.inner(area);
        self.put(area, block);
        inside
    }

    /// A panel in the middle, over all else. Nothing under it can be clicked.
    pub fn overlay(&mut self, width: u16, height: u16, title: &str) -> Rect {
        let area = self.area().centered(Constraint::Max(width), Constraint::Max(height));
        self.targets.clear();
        self.put(area, Clear);
        self.panel(area, title)
    }

    pub fn target(&mut self, area: Rect, input: Input) {
        self.targets.push((area, input));
    }

    /// As many of the keys as fit.
    pub fn keys(&mut self, mut area: Rect, keys: &[Key]) {
        for &(shown, does, code) in keys {
            let line = Line::from(vec![
                Span::styled(format!(" {shown}"), ACCENT),
                Span::raw(format!(" {does} ")),
            ]);
            if line.width() > usize::from(area.width) {
                break;
            }
            let place = left(&mut area, line.width() as u16);
            self.put(place, line);
            self.targets.extend(code.map(|code| (place, Input::Key(code))));
        }
    }

    /// A line across the area, filled with a style.
    pub fn banner(&mut self, area: Rect, text: String, style: Style) {
        self.put(area, Line::styled(text, style).centered());
    }
}

/// Cuts lines off the top of an area.
pub(super) fn top(area: &mut Rect, height: u16) -> Rect {
    let cut;
    [cut, *area] = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(*area);
    cut
}

pub(super) fn bottom(area: &mut Rect, height: u16) -> Rect {
    let cut;
    [*area, cut] = Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(*area);
    cut
}

pub(super) fn left(area: &mut Rect, width: u16) -> Rect {
    let cut = Rect { width: width.min(area.width), ..*area };
    (area.x, area.width) = (area.x + cut.width, area.width - cut.width);
    cut
}

pub(super) fn right(area: &mut Rect, width: u16) -> Rect {
    let rest = left(area, area.width.saturating_sub(width));
    std::mem::replace(area, rest)
}

/// The first of `total` lines to show, so that one of them is near the middle of `room`.
pub(super) fn window(focus: usize, total: usize, room: u16) -> usize {
    focus.saturating_sub(usize::from(room) / 2).min(total.saturating_sub(room.into()))
}

/// Breaks text into lines of a width.
pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, usize::from(width).max(1))
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}
