//! A client's copy of one game, kept current from the server's messages.

use std::time::Instant;

use nimatron_protocol::{Message, Move, Play, Played, Request, State, Status, Watchers};

/// A game as the server last described it.
#[derive(Clone, Debug)]
pub struct Table {
    state: State,
    /// When `state`'s clocks were read.
    as_of: Instant,
    /// When the connection broke, if nothing has been heard of the game since.
    paused_at: Option<Instant>,
    /// The ply that our move on its way answers.
    sent_ply: Option<u64>,
    /// The ply at which the last watcher left.
    unwatched_ply: Option<u64>,
}

impl Table {
    /// Starts from a `state` that has just arrived.
    pub fn new(state: State) -> Self {
        Self::at(state, Instant::now())
    }

    /// Starts from a `state` that arrived at the time `now`.
    pub(crate) fn at(state: State, now: Instant) -> Self {
        Self { state, as_of: now, paused_at: None, sent_ply: None, unwatched_ply: None }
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
            Message::State(new) if new.game == state.game => {
                let earlier = std::mem::replace(state, (**new).clone());
                self.note_watchers_leaving(earlier.watchers);
            }
            Message::Watched(watched) if watched.game == state.game => {
                let watchers = Some(watched.watchers.clone()).filter(|watchers| watchers.count > 0);
                let earlier = std::mem::replace(&mut state.watchers, watchers);
                self.note_watchers_leaving(earlier);
                // It has no clocks, so those that were read before run on.
                return true;
            }
            Message::Moved(moved) if moved.game == state.game => {
                state.ply = moved.ply;
                state.turn = moved.turn;
                if state.hot_seat && state.you.is_some() {
                    state.you = moved.turn.or(state.you);
                }
                state.position.clone_from(&moved.position);
                state.clocks_ms.clone_from(&moved.clocks_ms);
                state.last =
                    Some(Played::builder().seat(moved.seat).played(moved.played.clone()).build());
            }
            Message::Ended(ended) if ended.game == state.game => {
                state.status = Status::Over;
                state.turn = None;
                state.on_hold = false;
                state.result = Some(ended.result.clone());
                state.cause = ended.cause;
                // The server sends watchers nothing after the end, not even the chat.
                state.watchers = None;
                if ended.clocks_ms.is_some() {
                    state.clocks_ms.clone_from(&ended.clocks_ms);
                }
            }
            _ => return false,
        }
        self.as_of = now;
        self.paused_at = None;
        true
    }

    /// Holds the clocks where they are, until the next message about the game.
    pub(crate) fn pause_clocks(&mut self, now: Instant) {
        self.paused_at.get_or_insert(now);
    }

    /// The seat whose clock is counting down, if one is.
    pub(crate) fn running_clock(&self) -> Option<usize> {
        self.state.turn.filter(|_| !self.state.on_hold && self.paused_at.is_none())
    }

    /// Whether the game has a clock, and ours is counting down.
    pub(crate) fn is_our_clock_running(&self) -> bool {
        self.state.clock.is_some() && self.running_clock() == self.state.you
    }

    fn note_watchers_leaving(&mut self, earlier: Option<Watchers>) {
        if earlier.is_some() && self.state.watchers.is_none() {
            self.unwatched_ply = Some(self.state.ply);
        }
    }

    /// Whether the last watcher has left since the latest move, in a game that goes on.
    pub(crate) fn has_lost_its_watchers(&self) -> bool {
        self.state.watchers.is_none()
            && self.state.result.is_none()
            && self.unwatched_ply == Some(self.state.ply)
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
        if self.state.turn != Some(seat) || self.state.on_hold {
            return Some(read);
        }

        let spent = self.paused_at.unwrap_or(now).saturating_duration_since(self.as_of).as_millis();
        Some(read.saturating_sub(u64::try_from(spent).ok()?))
    }
}
