//! Decides when a quiet connection counts as dead.

use std::time::Duration;

use tokio::time::Instant;

/// When the server was last heard on one connection.
pub(super) struct Watchdog {
    silence: Duration,
    last_message: Instant,
    /// When the first ping was sent since the server last answered anything.
    unanswered_ping: Option<Instant>,
}

impl Watchdog {
    /// `silence` is how long the connection may carry no message.
    pub fn new(silence: Duration) -> Self {
        Self { silence, last_message: Instant::now(), unanswered_ping: None }
    }

    /// Notes that a heartbeat has come, and that we have sent a ping in return.
    pub fn note_ping(&mut self) {
        self.last_message = Instant::now();
        self.unanswered_ping.get_or_insert(self.last_message);
    }

    /// Notes any other message. Only an answer shows that the server hears us too.
    pub fn note_message(&mut self, is_answer: bool) {
        self.last_message = Instant::now();
        if is_answer {
            self.unanswered_ping = None;
        }
    }

    /// When the connection counts as dead, unless more is heard.
    pub fn deadline(&self) -> Instant {
        match self.unanswered_ping {
            // Heartbeats that come while our pings go unanswered mean that one direction is dead.
            Some(sent) => sent + self.silence * 3 / 5,
            None => self.last_message + self.silence,
        }
    }
}
