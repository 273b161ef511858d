//! The lines that list a game's players, with their clocks.

use std::time::Instant;

use nimatron_protocol::{SeatKind, State};
use ratatui::text::{Line, Span};

use super::state::SHORT_OF_TIME_MS;
use crate::terminal::screen::look::{ACCENT, BAD, FAINT, PLAIN, STRONG};
use crate::{Table, words};

/// With more seats than this, the list starts at the one to move.
const FEW_SEATS: usize = 4;

/// Every seat, in order of play, and each whole on its line. Any that do not fit are counted.
pub(super) fn seat_lines(
    table: &Table,
    now: Instant,
    width: u16,
    max_lines: u16,
) -> Vec<Line<'static>> {
    let state = table.state();
    let count = state.seats.len();
    let first = if count > FEW_SEATS { state.turn.unwrap_or(0) } else { 0 };

    let mut rows: Vec<Vec<Line>> = Vec::new();
    for step in 0..count {
        let mut seat = Line::from(seat_spans(table, (first + step) % count, now));
        seat.push_span("  ");
        let has_room = |row: &[Line]| {
            let used: usize = row.iter().map(Line::width).sum();
            used + seat.width() <= usize::from(width)
        };
        match rows.last_mut() {
            Some(row) if has_room(row) => row.push(seat),
            _ => rows.push(vec![seat]),
        }
    }

    if rows.len() > max_lines.max(1).into() {
        let hidden_rows = rows.split_off(usize::from(max_lines.saturating_sub(1)));
        let hidden: usize = hidden_rows.iter().map(Vec::len).sum();
        rows.push(vec![Span::styled(format!("   and {hidden} more"), FAINT).into()]);
    }
    rows.into_iter().map(|row| row.into_iter().flatten().collect()).collect()
}

fn seat_spans(table: &Table, index: usize, now: Instant) -> Vec<Span<'static>> {
    let state = table.state();
    let seat = &state.seats[index];
    let name = words::name(state, index);

    let mut spans = Vec::new();
    if state.turn == Some(index) {
        spans.push(Span::styled(format!(" ▶ {name}"), ACCENT));
    } else {
        let style = if seat.out.is_some() { FAINT } else { PLAIN };
        spans.push(Span::styled(format!("   {name}"), style));
    }

    let notes = notes(state, index);
    if !notes.is_empty() {
        spans.push(Span::styled(format!(" ({})", notes.join(", ")), FAINT));
    }

    if let Some(left_ms) = table.clock_ms(index, now) {
        let style = if left_ms < SHORT_OF_TIME_MS { BAD } else { STRONG };
        spans.push(Span::styled(format!(" {}", words::time(left_ms)), style));
    }

    if seat.away_ms.is_some() && state.result.is_none() {
        spans.push(Span::styled(" away", BAD));
        if let Some(grace_ms) = seat.grace_ms {
            spans.push(Span::styled(format!(", has {}", words::span(grace_ms)), BAD));
        }
    }
    spans
}

/// What there is to know about a seat beside its name.
fn notes(state: &State, index: usize) -> Vec<String> {
    let seat = &state.seats[index];
    let mut notes = Vec::new();
    if words::reader(state) == Some(index) {
        notes.push("you".into());
    }
    if seat.kind == SeatKind::Bot {
        notes.push("bot".into());
    }
    if seat.imperfect {
        notes.push("may err: too large to solve".into());
    }
    if let Some(earlier_wins) = state.score.as_ref().and_then(|score| score.get(index)) {
        let has_won = state.result.as_ref().is_some_and(|result| result.winners.contains(&index));
        notes.push(words::counted(earlier_wins + u64::from(has_won), "win"));
    }
    if let Some(hints) = seat.hints {
        notes.push(words::counted(hints, "hint"));
    }
    if let Some(how) = words::how_out(seat) {
        notes.push(how.into());
    }
    notes
}
