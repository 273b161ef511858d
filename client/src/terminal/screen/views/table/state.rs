//! What a table shows, and when. It runs a little behind the session, so that a person can follow
//! the moves of an AI that answers at once.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use nimatron_protocol::{Hint, Hinted, Message, Moved, Request, SeatKind, State, Status};

use super::log::Log;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::widgets::BoardPanel;
use crate::{Pending, Table, Update};

/// How long a move of the AI waits before it is shown.
const AI_PAUSE: Duration = Duration::from_millis(700);

/// With more messages than this in the queue, nothing waits.
const MAX_QUEUED: usize = 200;

/// Below this, a clock shows tenths of a second.
pub(super) const SHORT_OF_TIME_MS: u64 = 10_000;

/// One game on the screen.
pub struct TableView {
    /// The game as far as it has been shown.
    pub(super) shown: Table,
    /// The messages that have not been shown yet, behind a move of the AI.
    queued: VecDeque<Message>,
    /// When that move is to be shown.
    show_at: Option<Instant>,

    pub(super) panel: BoardPanel,
    pub(super) log: Log,
    /// The latest help with this turn.
    pub(super) hint: Option<Hint>,
    pub(super) hint_call: Pending<Hinted>,
}

impl TableView {
    /// Makes a game the session's current one, and shows it.
    pub fn new(state: State, cx: &mut Context) -> Self {
        cx.session.set_current(Some(&state.game));
        let mut log = Log::default();
        log.catch_up(&state, &mut cx.session);

        let mut view = Self {
            panel: BoardPanel::new(state.position.clone()),
            shown: Table::at(state, cx.now),
            queued: VecDeque::new(),
            show_at: None,
            log,
            hint: None,
            hint_call: Pending::default(),
        };
        view.mark_earlier_moves();
        if view.shown.awaits_our_move() {
            cx.ring();
        }
        view
    }

    pub fn state(&self) -> &State {
        self.shown.state()
    }

    /// Holds the clocks as they are shown, until the server is heard again.
    pub fn pause_clocks(&mut self, now: Instant) {
        self.shown.pause_clocks(now);
    }

    /// Takes in the answers to the table's own requests.
    pub(super) fn receive_answers(&mut self, update: &Update, cx: &mut Context) {
        self.panel.receive(update, &mut cx.session);

        if self.log.receive(update, self.shown.state(), &mut cx.session) {
            self.mark_earlier_moves();
        }

        if let Some(Ok(hinted)) = self.hint_call.receive(update, &mut cx.session)
            && hinted.ply == self.state().ply
        {
            if let Some(played) = &hinted.hint.played {
                self.panel.picker.clear();
                self.panel.picker.selected = Some(played.clone());
            }
            self.hint = Some(hinted.hint);
        }

        if let (Some(Request::Move(play)), Message::Error(_)) = (&update.request, &update.message)
            && play.game == self.state().game
        {
            self.shown.refused();
            self.panel.picker.selected = None;
            self.panel.picker.typed = None;
        }
    }

    /// Takes in a message about this game, and shows it when its time comes.
    pub(super) fn queue(&mut self, message: Message, cx: &mut Context) {
        self.queued.push_back(message);
        self.advance(cx);
    }

    /// Shows whatever has waited long enough.
    pub fn advance(&mut self, cx: &mut Context) {
        while !self.queued.is_empty() {
            if let Some(moved) = self.held_move(cx) {
                self.panel.picker.selected = Some(moved.played.clone());
                self.show_at = None;
                return;
            }

            if self.delayed_move().is_some() {
                // A pause before our turn comes off our clock.
                let pause = if self.state().clock.is_some() { AI_PAUSE / 4 } else { AI_PAUSE };
                let show_at = *self.show_at.get_or_insert(cx.now + pause);
                if cx.now < show_at {
                    return;
                }
            }
            self.show_next(cx);
        }
    }

    /// The AI's move, if that is the next thing to show and there is time to wait.
    fn delayed_move(&self) -> Option<&Moved> {
        let Message::Moved(moved) = self.queued.front()? else { return None };
        let is_by_ai = self.state().seats.get(moved.seat)?.kind == SeatKind::Ai;
        (is_by_ai && self.queued.len() < MAX_QUEUED).then_some(moved)
    }

    /// That move, if it waits for a key so that its reasons can be read. A timed game cannot wait.
    pub(super) fn held_move(&self, cx: &Context) -> Option<&Moved> {
        let waits_for_key = cx.explains_ai && cx.coach.is_open && self.state().clock.is_none();
        self.delayed_move().filter(|_| waits_for_key)
    }

    /// Shows the first message in the queue.
    pub(super) fn show_next(&mut self, cx: &mut Context) {
        self.show_at = None;
        let Some(message) = self.queued.pop_front() else { return };
        let ply_before = self.state().ply;
        let was_our_turn = self.shown.awaits_our_move();

        self.shown.update_at(&message, cx.now);
        let state = self.shown.state();
        match message {
            Message::Moved(moved) => self.log.push_move(*moved),
            Message::State(_) if state.ply != ply_before => {
                self.log.catch_up(state, &mut cx.session)
            }
            _ => {}
        }

        if state.ply != ply_before || state.status == Status::Over {
            self.panel = BoardPanel::new(state.position.clone());
            self.hint = None;
            cx.coach.page = 0;
            self.mark_earlier_moves();
        }
        if !was_our_turn && self.shown.awaits_our_move() {
            cx.ring();
        }
    }

    /// Has the board show the last move, and the gaps that earlier ones have left among pins.
    fn mark_earlier_moves(&mut self) {
        let state = self.shown.state();
        self.panel.last_move = state.last.as_ref().map(|last| last.played.clone());
        self.panel.pins = self.log.pin_layout(state);
    }

    /// When the picture next changes by itself.
    pub fn next_wake(&self, now: Instant) -> Option<Instant> {
        [self.show_at, self.next_tick(now)].into_iter().flatten().min()
    }

    /// When the running clock's last digit next changes.
    fn next_tick(&self, now: Instant) -> Option<Instant> {
        let left_ms = self.shown.clock_ms(self.shown.running_clock()?, now).filter(|&ms| ms > 0)?;
        let digit_ms = if left_ms < SHORT_OF_TIME_MS { 100 } else { 1000 };
        Some(now + Duration::from_millis(left_ms % digit_ms + 1))
    }
}
