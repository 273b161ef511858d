//! The line that tells a player who is watching.

use nimatron_protocol::Watchers;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::layout::cut_bottom;
use crate::terminal::screen::look::{CHOSEN, PLAIN};
use crate::{Session, words};

/// Draws on the bottom border of an area's panels, so that no stone moves when a watcher comes.
pub(super) fn draw_watchers(canvas: &mut Canvas, mut area: Rect, code: &str, session: &Session) {
    let Some(table) = session.table(code) else { return };
    let border = cut_bottom(&mut area, 1).inner(Margin::new(1, 0));

    if let Some(watchers) = &table.state().watchers {
        canvas.put(border, label(watchers, session.has_chat(), border.width));
    } else if table.has_lost_its_watchers() {
        canvas.put(border, Span::styled(format!(" {} ", words::NO_WATCHERS), PLAIN.not_dim()));
    }
}

/// The watchers, with as many of their names as fit in a width.
fn label(watchers: &Watchers, has_chat: bool, width: u16) -> Span<'static> {
    let with_names = |count| {
        Span::styled(format!(" {} ", words::watchers(watchers, count, has_chat)), CHOSEN.not_dim())
    };
    let mut labels = (1..=watchers.names.len()).rev().map(with_names);
    labels.find(|label| label.width() <= width.into()).unwrap_or_else(|| with_names(0))
}
