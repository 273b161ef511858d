//! The list of a game's latest moves, with the chat among them.

use std::collections::VecDeque;

use nimatron_protocol::{Moved, PastMove, Said, State};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::terminal::screen::board::PinLayout;
use crate::terminal::screen::layout::wrap;
use crate::terminal::screen::look::{CHOSEN, PLAIN, STRONG};
use crate::{Pending, Session, Update, calls, words};

/// How many moves, and how many lines of chat, are kept.
const MAX_KEPT: usize = 300;

/// The moves and the chat of one game.
#[derive(Default)]
pub(super) struct Log {
    /// The latest moves, with no gap.
    moves: VecDeque<PastMove>,
    chat: VecDeque<Entry>,
    /// The moves that were made while we were not there.
    missed_call: Pending<Vec<PastMove>>,
}

#[derive(Clone)]
struct Entry {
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
        push_bounded(&mut self.moves, past);
    }

    pub fn push_chat(&mut self, ply: u64, said: &Said) {
        let text = format!("{}: {}", said.name, said.text);
        push_bounded(&mut self.chat, Entry { ply, text, style: CHOSEN });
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

    /// As much of the end of the list as fits.
    pub fn lines(&self, state: &State, area: Rect) -> Vec<Line<'static>> {
        let height = usize::from(area.height);
        let mut entries = Vec::new();
        for past in self.moves.iter().rev().take(height) {
            let who = words::who(state, past.seat);
            let text = format!("{}. {who} {}", past.ply, words::did(&past.played));
            let style = if past.ply == state.ply { STRONG } else { PLAIN };
            entries.push(Entry { ply: past.ply, text, style });
        }
        entries.extend(self.chat.iter().cloned());
        entries.sort_by_key(|entry| entry.ply);

        let mut lines: Vec<Line> =
            entries.iter().flat_map(|entry| wrap(&entry.text, area.width, entry.style)).collect();
        lines.split_off(lines.len().saturating_sub(height))
    }
}

fn push_bounded<T>(list: &mut VecDeque<T>, item: T) {
    list.push_back(item);
    while list.len() > MAX_KEPT {
        list.pop_front();
    }
}
