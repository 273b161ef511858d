//! A list to choose from, with headings.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::layout::first_visible;
use crate::terminal::screen::look::{ACCENT, FAINT, PLAIN, STRONG};

/// How many items Page Up and Page Down move by.
const PAGE: usize = 10;

/// One thing to choose.
pub struct Item<T> {
    /// The heading of the group that this item starts.
    heading: Option<String>,
    /// A key that chooses the item at once.
    key: Option<char>,
    label: String,
    value: T,
}

impl<T> Item<T> {
    pub fn new(label: impl Into<String>, value: T) -> Self {
        Self { heading: None, key: None, label: label.into(), value }
    }

    pub fn with_key(key: char, label: impl Into<String>, value: T) -> Self {
        Self { key: Some(key), ..Self::new(label, value) }
    }

    /// The cursor, the key and the label, which goes on below if it is too long.
    fn lines(&self, is_selected: bool, width: u16) -> Vec<Line<'static>> {
        let key = self.key.map(|key| format!("{key}  ")).unwrap_or_default();
        let margin = " ".repeat(key.len() + 2);
        let options =
            textwrap::Options::new(usize::from(width).saturating_sub(key.len() + 2).max(1));
        let style = if is_selected { ACCENT } else { PLAIN };

        let mut lines = Vec::new();
        for text in textwrap::wrap(&self.label, options.subsequent_indent("  ")) {
            let mut line = Line::default();
            if lines.is_empty() {
                line.push_span(Span::styled(if is_selected { "▶ " } else { "  " }, ACCENT));
                line.push_span(Span::styled(key.clone(), FAINT));
            } else {
                line.push_span(margin.clone());
            }
            line.push_span(Span::styled(text.into_owned(), style));
            lines.push(line);
        }
        lines
    }
}

/// Adds some items under a heading, which is left out if there are none.
pub fn add_group<T>(
    items: &mut Vec<Item<T>>,
    heading: &str,
    group: impl IntoIterator<Item = Item<T>>,
) {
    let first = items.len();
    items.extend(group);
    if let Some(item) = items.get_mut(first) {
        item.heading = Some(heading.into());
    }
}

/// The cursor in a list of items. It follows its item's value, so a list that changes does not move
/// it to another item.
pub struct Menu<T> {
    selected: Option<T>,
}

impl<T> Default for Menu<T> {
    fn default() -> Self {
        Self { selected: None }
    }
}

/// One line of a drawn menu, with the index of its item unless it is a heading or a gap.
struct MenuLine {
    line: Line<'static>,
    item: Option<usize>,
}

impl<T: Clone + PartialEq> Menu<T> {
    /// Puts the cursor on the item with this value.
    pub fn select(&mut self, value: T) {
        self.selected = Some(value);
    }

    fn cursor(&self, items: &[Item<T>]) -> usize {
        items.iter().position(|item| Some(&item.value) == self.selected.as_ref()).unwrap_or(0)
    }

    /// Moves the cursor, and returns the value that the input has chosen, if any.
    pub fn input(&mut self, items: &[Item<T>], input: Input) -> Option<T> {
        let cursor = self.cursor(items);
        let last = items.len().checked_sub(1)?;
        let input = input.with_vi_keys();

        let index = match input {
            Input::Key(KeyCode::Up) => cursor.checked_sub(1).unwrap_or(last),
            Input::Key(KeyCode::Down | KeyCode::Tab) => (cursor + 1) % items.len(),
            Input::Key(KeyCode::Home) => 0,
            Input::Key(KeyCode::End) => last,
            Input::Key(KeyCode::PageUp) => cursor.saturating_sub(PAGE),
            Input::Key(KeyCode::PageDown) => last.min(cursor + PAGE),
            Input::Key(KeyCode::Enter) => cursor,
            Input::Key(KeyCode::Char(key)) => {
                items.iter().position(|item| item.key == Some(key))?
            }
            Input::Item(index) => index,
            _ => return None,
        };
        let value = &items.get(index)?.value;
        self.select(value.clone());

        let chooses =
            matches!(input, Input::Key(KeyCode::Enter | KeyCode::Char(_)) | Input::Item(_));
        chooses.then(|| value.clone())
    }

    pub fn draw(&self, items: &[Item<T>], canvas: &mut Canvas, area: Rect) {
        let cursor = self.cursor(items);
        let lines = menu_lines(items, cursor, area.width);
        let focus = lines.iter().position(|line| line.item == Some(cursor)).unwrap_or(0);
        let first = first_visible(focus, lines.len(), area.height);

        for (row, MenuLine { line, item }) in area.rows().zip(lines.into_iter().skip(first)) {
            canvas.put(row, line);
            if let Some(index) = item {
                canvas.on_click(row, Input::Item(index));
            }
        }
    }
}

fn menu_lines<T>(items: &[Item<T>], cursor: usize, width: u16) -> Vec<MenuLine> {
    let mut lines = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if let Some(heading) = item.heading.clone() {
            if index > 0 {
                lines.push(MenuLine { line: Line::default(), item: None });
            }
            lines.push(MenuLine { line: Line::styled(heading, STRONG), item: None });
        }
        let item_lines = item.lines(index == cursor, width);
        lines.extend(item_lines.into_iter().map(|line| MenuLine { line, item: Some(index) }));
    }
    lines
}
