//! A buffer to draw on, which also notes what can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};

use super::input::Input;
use super::keys::KeyHint;
use super::layout::cut_left;
use super::look::{ACCENT, FAINT, Look, STRONG};

/// An area of the screen, and the input that a click on it gives.
pub(super) struct ClickTarget {
    pub area: Rect,
    pub input: Input,
}

/// What a click at a point gives. Where targets overlap, the one that was drawn last counts.
pub(super) fn clicked(targets: &[ClickTarget], point: Position) -> Option<Input> {
    let target = targets.iter().rfind(|target| target.area.contains(point))?;
    Some(target.input)
}

/// One frame, while it is being drawn.
pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    targets: Vec<ClickTarget>,
    pub look: Look,
}

impl Canvas<'_> {
    /// Draws a frame into a buffer, and returns what can be clicked in it.
    pub fn render(
        buffer: &mut Buffer,
        look: Look,
        draw: impl FnOnce(&mut Canvas),
    ) -> Vec<ClickTarget> {
        let mut canvas = Canvas { buffer, targets: Vec::new(), look };
        draw(&mut canvas);
        look.apply(canvas.buffer);
        canvas.targets
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Draws a widget, or as much of it as is on the screen.
    pub fn put(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Draws text, wrapped to the area.
    pub fn paragraph<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        self.put(area, Paragraph::new(text).wrap(Wrap { trim: false }));
    }

    /// Draws a centred line, with its style filling the area's width.
    pub fn banner(&mut self, area: Rect, text: &str, style: Style) {
        self.put(area, Line::styled(text, style).centered());
    }

    /// Draws a border with a title, and returns the area inside it.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(FAINT)
            .padding(Padding::horizontal(1))
            .title(Span::styled(format!(" {title} "), STRONG.not_dim()));
        let inside = block.inner(area);
        self.put(area, block);
        inside
    }

    /// Draws a panel in the middle, over all else. Nothing under it can be clicked.
    pub fn overlay(&mut self, width: u16, height: u16, title: &str) -> Rect {
        let area = self.area().centered(Constraint::Max(width), Constraint::Max(height));
        self.targets.clear();
        self.put(area, Clear);
        self.panel(area, title)
    }

    /// Makes a click on an area give an input.
    pub fn on_click(&mut self, area: Rect, input: Input) {
        self.targets.push(ClickTarget { area, input });
    }

    /// Draws as many of the hints as fit on one line.
    pub fn key_hints(&mut self, mut area: Rect, hints: &[KeyHint]) {
        for hint in hints {
            let line = Line::from(vec![
                Span::styled(format!(" {}", hint.label), ACCENT),
                Span::raw(format!(" {} ", hint.action)),
            ]);
            if line.width() > usize::from(area.width) {
                break;
            }

            let hint_area = cut_left(&mut area, line.width() as u16);
            self.put(hint_area, line);
            if let Some(code) = hint.code {
                self.on_click(hint_area, Input::Key(code));
            }
        }
    }
}
