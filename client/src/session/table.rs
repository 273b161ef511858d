//! A client's copy of one game, kept current from the server's messages.

use std::time::Instant;

use nimatron_protocol::{Message, Move, Play, Played, Request, State, Status};

/// A game as the server last described it.
#[derive(Clone, Debug)]
pub struct Table {
    state: State,
    /// When `state`'s clocks were read.
    as_of: Instant,
    /// The ply that our move on its way answers.
    sent_ply: Option<u64>,
}

impl Table {
    /// Starts from a `state` that has just arrived.
    pub fn new(state: State) -> Self {
        Self::at(state, Instant::now())
    }

    /// Starts from a `state` that arrived at the time `now`.
    pub(crate) fn at(state: State, now: Instant) -> Self {
        Self { state, as_of: now, sent_ply: None }
    }

    /// The game now.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Takes in a message, and says whether it was about this game.
    pub fn update(&mut self, message: &Message) -> bool {
        self.update_at(message, Instant::now())
    }

    /// The same, for a message that arrived at the time `now`.
    pub(crate) fn update_at(&mut self, message: &Message, now: Instant) -> bool {
        let state = &mut self.state;
        match message {
            Message::State(new) if new.game == state.game => state.clone_from(new),
            Message::Moved(moved) if moved.game == state.game => {
                state.ply = moved.ply;
                state.turn = moved.turn;
                state.position.clone_from(&moved.position);
                state.clocks_ms.clone_from(&moved.clocks_ms);
                state.last =
                    Some(Played::builder().seat(moved.seat).played(moved.played.clone()).build());
            }
            Message::Ended(ended) if ended.game == state.game => {
                state.status = Status::Over;
                state.turn = None;
                state.result = Some(ended.result.clone());
                if ended.clocks_ms.is_some() {
                    state.clocks_ms.clone_from(&ended.clocks_ms);
                }
            }
            _ => return false,
        }
        self.as_of = now;
        true
    }

    /// Whether it is our turn, and we have not yet answered it.
    pub fn awaits_our_move(&self) -> bool {
        self.state.you.is_some()
            && self.state.turn == self.state.you
            && self.sent_ply != Some(self.state.ply)
    }

    /// The request that answers this turn with a move.
    pub fn play(&mut self, played: Move) -> Request {
        self.sent_ply = Some(self.state.ply);
        Request::Move(Play::new(&self.state.game, self.state.ply, played))
    }

    /// Notes that our move was refused, so the turn is ours again.
    pub fn refused(&mut self) {
        self.sent_ply = None;
    }

    /// The time left on a seat's clock, counting down if it is to move.
    pub fn clock_ms(&self, seat: usize, now: Instant) -> Option<u64> {
        let read = *self.state.clocks_ms.as_ref()?.get(seat)?;
        if self.state.turn != Some(seat) {
            return Some(read);
        }

        let spent = now.saturating_duration_since(self.as_of).as_millis();
        Some(read.saturating_sub(u64::try_from(spent).ok()?))
    }
}
