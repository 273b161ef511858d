//! Divides up the screen, and fits text into it.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::look::FAINT;

/// Cuts lines off the top of an area, and returns them.
pub(super) fn cut_top(area: &mut Rect, height: u16) -> Rect {
    let [cut, rest] =
        Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(*area);
    *area = rest;
    cut
}

/// Cuts lines off the bottom of an area, and returns them.
pub(super) fn cut_bottom(area: &mut Rect, height: u16) -> Rect {
    let [rest, cut] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(*area);
    *area = rest;
    cut
}

/// Cuts columns off the left of an area, and returns them.
pub(super) fn cut_left(area: &mut Rect, width: u16) -> Rect {
    let cut = Rect { width: width.min(area.width), ..*area };
    area.x += cut.width;
    area.width -= cut.width;
    cut
}

/// Cuts columns off the right of an area, and returns them.
pub(super) fn cut_right(area: &mut Rect, width: u16) -> Rect {
    let rest = cut_left(area, area.width.saturating_sub(width));
    std::mem::replace(area, rest)
}

/// The first of `total` lines to show in `height` lines, so that `focus` is near the middle.
pub(super) fn first_visible(focus: usize, total: usize, height: u16) -> usize {
    let height = usize::from(height);
    focus.saturating_sub(height / 2).min(total.saturating_sub(height))
}

/// Breaks text into lines of a width.
pub(super) fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, usize::from(width).max(1))
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// The lines, or if they do not fit a height, one page of them and a line that says how to turn it.
pub(super) fn paged(
    mut lines: Vec<Line<'static>>,
    height: usize,
    page: usize,
) -> Vec<Line<'static>> {
    if lines.len() <= height {
        return lines;
    }
    let per_page = height.saturating_sub(1).max(1);
    let pages = lines.len().div_ceil(per_page);
    let page = page % pages;

    lines.drain(..page * per_page);
    lines.truncate(per_page);
    let note = if page + 1 < pages { "… e shows more" } else { "e shows the top again" };
    lines.push(Line::styled(note, FAINT));
    lines
}
