//! A page of text, such as the help.

use std::ops::Range;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use unicode_width::UnicodeWidthStr;

use super::View;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::look::ACCENT;

/// Lines of text that scroll.
pub struct Page {
    title: &'static str,
    pub(super) lines: Vec<Line<'static>>,
    /// Which of them are a table's rows, and so are cut short where others would wrap.
    pub(super) table: Range<usize>,
    /// How many lines are above the top.
    scroll: usize,
}

impl Page {
    pub fn new(title: &'static str, lines: impl IntoIterator<Item: Into<Line<'static>>>) -> Self {
        Self { title, lines: lines.into_iter().map(Into::into).collect(), table: 0..0, scroll: 0 }
    }

    pub fn help() -> Self {
        Self::new("Help", include_str!("help.txt").lines().map(styled))
    }

    pub fn lobby_help() -> Self {
        Self::new("Help", include_str!("lobby_help.txt").lines().map(styled))
    }
}

/// A line that starts with `# ` is a heading.
fn styled(line: &'static str) -> Line<'static> {
    match line.strip_prefix("# ") {
        Some(heading) => Line::styled(heading, ACCENT),
        None => Line::raw(line),
    }
}

/// Drops a row's last columns until it fits.
fn cut_short(row: &Line, width: u16) -> Line<'static> {
    let mut text = row.to_string();
    while text.width() > width.into()
        && let Some((rest, _)) = text.rsplit_once("  ")
    {
        text = rest.trim_end().into();
    }
    Line::raw(text)
}

impl View for Page {
    fn title(&self) -> String {
        self.title.into()
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        vec![KeyHint::up_down("scroll"), KeyHint::escape("back")]
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = canvas.panel(area, self.title);
        let fitted = self.lines.iter().enumerate().map(|(index, line)| {
            if self.table.contains(&index) { cut_short(line, inside.width) } else { line.clone() }
        });
        canvas.paragraph(inside, Text::from_iter(fitted.skip(self.scroll)));
    }

    fn input(&mut self, input: Input, _: &mut Context) -> bool {
        let step = match input.with_vi_keys() {
            Input::Key(KeyCode::Up) => -1,
            Input::Key(KeyCode::Down) => 1,
            Input::Key(KeyCode::PageUp) => -10,
            Input::Key(KeyCode::PageDown | KeyCode::Char(' ')) => 10,
            _ => return false,
        };
        let last_line = self.lines.len().saturating_sub(1);
        self.scroll = self.scroll.saturating_add_signed(step).min(last_line);
        true
    }
}
