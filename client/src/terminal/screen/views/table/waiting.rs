//! What a game looks like while it has open seats.

use nimatron_protocol::State;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::look::{ACCENT, FAINT, inverse};
use crate::terminal::screen::widgets::invite;
use crate::terminal::shared;
use crate::{Invite, words};

/// Draws the invite, or in a rematch who has still to accept. `address` is what friends type to
/// reach the server.
pub(super) fn draw_waiting(canvas: &mut Canvas, area: Rect, state: &State, address: Option<&str>) {
    if shared::rematch_of(state).is_some() {
        let inside = canvas.panel(area, "Rematch");
        canvas
            .paragraph(inside, format!("Waiting for {} to accept.", shared::invited_names(state)));
        return;
    }

    let missing = words::counted(shared::open_seats(state).count() as u64, "more player");
    let mut inside = canvas.panel(area, &format!("Waiting for {missing}"));
    let code = Span::styled(format!(" {} ", state.game), inverse(ACCENT));
    let mut lines =
        vec![Line::default(), Line::from(vec![Span::raw("Invite code: "), code]), Line::default()];

    if let Some(address) = address {
        let invite = Invite::new(address, Some(&state.game));
        invite::draw_qr(canvas, &mut inside, &invite);
        lines.extend(invite::lines(&invite));
    }

    let seated: Vec<&str> = state.seats.iter().filter_map(|seat| seat.name.as_deref()).collect();
    lines.extend([
        Line::default(),
        Line::raw(words::who_may_watch(state)),
        Line::default(),
        Line::raw(format!("Seated: {}", seated.join(", "))),
        Line::default(),
        Line::styled(state.rules.clone(), FAINT),
    ]);
    canvas.paragraph(inside, lines);
}
