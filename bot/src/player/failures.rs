//! Counts the games that a bot's program has failed in a row, and says what follows from them.

use std::future::pending;
use std::time::Duration;

use nimatron_protocol::{Reason, State};
use tokio::time::{Instant, sleep_until};

use crate::PlayError;
use crate::seats::has_moved;

/// How long a bot waits after a failure before it seeks again. It doubles with each one in a row.
const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const MAX_DOUBLINGS: u32 = 8;

pub(super) struct Failures {
    in_a_row: u32,
    most: Option<u32>,
    backoff_until: Option<Instant>,
}

impl Failures {
    pub fn new(most: Option<u32>) -> Self {
        Self { in_a_row: 0, most, backoff_until: None }
    }

    pub fn count(&mut self) {
        let wait = FIRST_BACKOFF * (1 << self.in_a_row.min(MAX_DOUBLINGS));
        self.backoff_until = Some(Instant::now() + wait);
        self.in_a_row = self.in_a_row.saturating_add(1);
    }

    /// A game that shows the program to work ends the run of failures. One that it has won without
    /// a move, against another broken bot, shows nothing.
    pub fn note_end(&mut self, state: &State) {
        let (Some(result), Some(you)) = (&state.result, state.you) else { return };
        let was_played_out = result.reason == Reason::NoMoves;
        let has_won_by_playing = result.winners.contains(&you) && has_moved(state, you);
        if (was_played_out || has_won_by_playing) && !self.are_too_many() {
            self.in_a_row = 0;
        }
    }

    pub fn has_just_failed(&self) -> bool {
        self.in_a_row > 0
    }

    pub fn are_too_many(&self) -> bool {
        self.most.is_some_and(|most| self.in_a_row >= most)
    }

    /// Fails if there have been too many in a row.
    pub fn check(&self) -> Result<(), PlayError> {
        if self.are_too_many() { Err(PlayError::KeepsFailing(self.in_a_row)) } else { Ok(()) }
    }

    pub fn is_backing_off(&self) -> bool {
        self.backoff_until.is_some()
    }

    /// It never completes while the bot is free to seek. It can be cancelled.
    pub async fn end_of_backoff(&mut self) {
        let Some(end) = self.backoff_until else { return pending().await };
        sleep_until(end).await;
        self.backoff_until = None;
    }
}
