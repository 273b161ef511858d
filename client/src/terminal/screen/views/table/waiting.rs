//! What a game looks like while it has open seats.

use nimatron_protocol::State;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::log::{chat_entries, draw_entries};
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::look::{ACCENT, FAINT, inverse};
use crate::terminal::screen::widgets::{cut_side_area, invite};
use crate::terminal::shared;
use crate::words;

const CHALLENGE_ADVICE: &str = "You need not stay here. If they are away, they see it when they \
                                come back, and the game then waits for you.";

/// Draws the invite, or in a rematch or a challenge who has still to accept.
pub(super) fn draw_waiting(canvas: &mut Canvas, mut area: Rect, state: &State, cx: &Context) {
    let chat = chat_entries(state, cx);
    if !chat.is_empty() {
        draw_entries(canvas, cut_side_area(&mut area), "Chat", chat);
    }

    if let Some(awaited) = shared::who_must_accept(state) {
        let is_rematch = shared::rematch_of(state).is_some();
        let inside = canvas.panel(area, if is_rematch { "Rematch" } else { "Challenge" });
        let advice = if is_rematch { "" } else { CHALLENGE_ADVICE };
        return canvas.paragraph(inside, format!("{awaited}\n\n{advice}"));
    }

    let missing = words::counted(shared::open_seats(state).count() as u64, "more player");
    let mut inside = canvas.panel(area, &format!("Waiting for {missing}"));
    let code = Span::styled(format!(" {} ", state.game), inverse(ACCENT));
    let mut lines =
        vec![Line::default(), Line::from(vec![Span::raw("Invite code: "), code]), Line::default()];

    if let Some(invite) = cx.invite(Some(&state.game)) {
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
