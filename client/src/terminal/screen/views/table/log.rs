//! The list of a game's latest moves, and its chat.

use std::collections::VecDeque;

use nimatron_protocol::{Moved, PastMove, State};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Text};

use crate::session::chat::ChatLine;
use crate::terminal::screen::board::PinLayout;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::layout::wrap;
use crate::terminal::screen::look::{CHOSEN, PLAIN, STRONG};
use crate::{Pending, Session, Update, calls, words};

/// How many moves are kept.
const MAX_KEPT: usize = 300;

/// The moves of one game.
#[derive(Default)]
pub(super) struct Log {
    /// The latest moves, with no gap.
    moves: VecDeque<PastMove>,
    /// The moves that were made while we were not there.
    missed_call: Pending<Vec<PastMove>>,
}

/// A move or a line of chat.
pub(super) struct Entry {
    /// How many moves had been made.
    ply: u64,
    text: String,
    style: Style,
}

impl Log {
    pub fn push_move(&mut self, moved: Moved) {
        let past = PastMove::builder()
            .ply(moved.ply)
            .seat(moved.seat)
            .played(moved.played)
            .position(moved.position)
            .spent_ms(0)
            .build();
        self.moves.push_back(past);
        while self.moves.len() > MAX_KEPT {
            self.moves.pop_front();
        }
    }

    /// Asks for the latest moves, unless the list already reaches this state.
    pub fn catch_up(&mut self, state: &State, session: &mut Session) {
        if self.moves.back().map_or(0, |past| past.ply) != state.ply {
            self.moves.clear();
            let from = state.ply.saturating_sub(MAX_KEPT as u64);
            self.missed_call.start(calls::moves(&state.game, from, state.ply), session);
        }
    }

    /// Takes in the answer to that question, and returns whether it has added to the list.
    pub fn receive(&mut self, update: &Update, state: &State, session: &mut Session) -> bool {
        let Some(Ok(missed)) = self.missed_call.receive(update, session) else { return false };

        // Any moves in the list were made after the question was asked.
        let next_ply = self.moves.front().map_or(state.ply + 1, |past| past.ply);
        if missed.last().is_none_or(|past| past.ply + 1 != next_ply) {
            return false;
        }
        for past in missed.into_iter().rev() {
            self.moves.push_front(past);
        }
        true
    }

    /// Where the pins stand, if the list goes back to the game's start.
    pub fn pin_layout(&self, state: &State) -> PinLayout {
        match &state.start {
            Some(start) if self.moves.len() as u64 == state.ply => {
                PinLayout::replay(start, &self.moves)
            }
            _ => PinLayout::default(),
        }
    }

    pub fn entries(&self, state: &State) -> Vec<Entry> {
        let entry = |past: &PastMove| {
            let who = words::who(state, past.seat);
            let text = format!("{}. {who} {}", past.ply, words::did(&past.played));
            let style = if past.ply == state.ply { STRONG } else { PLAIN };
            Entry { ply: past.ply, text, style }
        };
        self.moves.iter().map(entry).collect()
    }
}

/// The conversation at a game, less what the player has muted.
pub(super) fn chat_entries(state: &State, cx: &Context) -> Vec<Entry> {
    let own_name = cx.session.name_in(state.class.as_deref());
    let is_shown = |line: &ChatLine| !cx.is_muted || line.said.name == own_name;
    let entry = |ChatLine { said, ply }| Entry {
        ply,
        text: format!("{}: {}", said.name, said.text),
        style: CHOSEN,
    };
    cx.session.chat(&state.game).into_iter().filter(is_shown).map(entry).collect()
}

/// Draws as many of the latest entries as fit in a panel.
pub(super) fn draw_entries(canvas: &mut Canvas, area: Rect, title: &str, mut entries: Vec<Entry>) {
    let inside = canvas.panel(area, title);
    let height = usize::from(inside.height);
    entries.sort_by_key(|entry| entry.ply);

    let latest = &entries[entries.len().saturating_sub(height)..];
    let mut lines: Vec<Line> =
        latest.iter().flat_map(|entry| wrap(&entry.text, inside.width, entry.style)).collect();
    canvas.put(inside, Text::from(lines.split_off(lines.len().saturating_sub(height))));
}
