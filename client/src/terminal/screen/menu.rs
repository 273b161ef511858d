//! A list to choose from, with headings.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, window};
use super::context::Input;
use super::look::{ACCENT, FAINT, PLAIN, STRONG};

pub(super) struct Item<T> {
    /// Starts a group, under this heading.
    pub heading: Option<&'static str>,
    /// Chooses the item at once.
    pub key: Option<char>,
    pub label: String,
    pub value: T,
}

impl<T> Item<T> {
    pub fn new(key: impl Into<Option<char>>, label: impl Into<String>, value: T) -> Self {
        Self { heading: None, key: key.into(), label: label.into(), value }
    }
}

/// Adds some items under a heading.
pub(super) fn group<T>(
    items: &mut Vec<Item<T>>,
    heading: &'static str,
    more: impl IntoIterator<Item = Item<T>>,
) {
    let first = items.len();
    items.extend(more);
    if let Some(item) = items.get_mut(first) {
        item.heading = Some(heading);
    }
}

/// The cursor. It follows its item's value, so a list that changes does not move it to another.
pub(super) struct Menu<T>(Option<T>);

impl<T> Default for Menu<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone + PartialEq> Menu<T> {
    fn cursor(&self, items: &[Item<T>]) -> usize {
        items.iter().position(|item| Some(&item.value) == self.0.as_ref()).unwrap_or(0)
    }

    /// Returns what was chosen, if anything.
    pub fn input(&mut self, items: &[Item<T>], input: Input) -> Option<T> {
        let (cursor, last) = (self.cursor(items), items.len().checked_sub(1)?);
        let (at, chooses) = match input.arrows() {
            Input::Key(KeyCode::Up) => (cursor.checked_sub(1).unwrap_or(last), false),
            Input::Key(KeyCode::Down | KeyCode::Tab) => ((cursor + 1) % items.len(), false),
            Input::Key(KeyCode::PageUp) => (cursor.saturating_sub(10), false),
            Input::Key(KeyCode::PageDown) => (last.min(cursor + 10), false),
            Input::Key(KeyCode::Enter) => (cursor, true),
            Input::Key(KeyCode::Char(key)) => {
                (items.iter().position(|item| item.key == Some(key))?, true)
            }
            Input::Item(at) => (at, true),
            _ => return None,
        };
        self.0 = Some(items.get(at)?.value.clone());
        self.0.clone().filter(|_| chooses)
    }

    pub fn draw(&self, items: &[Item<T>], canvas: &mut Canvas, area: Rect) {
        let (cursor, mut lines) = (self.cursor(items), Vec::new());
        for (at, item) in items.iter().enumerate() {
            lines.extend(item.heading.into_iter().flat_map(|heading| {
                [(None, Line::default()), (None, Line::styled(heading, STRONG))]
            }));
            let (mark, style) = if at == cursor { ("▶ ", ACCENT) } else { ("  ", PLAIN) };
            let key = item.key.map(|key| format!("{key}  ")).unwrap_or_default();
            lines.push((
                Some(at),
                Line::from(vec![
                    Span::styled(mark, ACCENT),
                    Span::styled(key, FAINT),
                    Span::styled(&item.label, style),
                ]),
            ));
        }
        let focus = lines.iter().position(|(at, _)| *at == Some(cursor)).unwrap_or(0);
        let first = window(focus, lines.len(), area.height);
        for (row, (at, line)) in area.rows().zip(lines.into_iter().skip(first)) {
            canvas.put(row, line);
            at.inspect(|&at| canvas.target(row, Input::Item(at)));
        }
    }
}
