//! Says when a connection is not to be read: it sends too fast, or has too much unanswered.

use std::time::Duration;

use tokio::time::Instant;

use crate::config::Limits;
use crate::model::ShortQueue;

/// How far ahead of the even pace a connection may get.
const BURST: Duration = Duration::from_secs(1);

/// The size of the unanswered requests at which no more is read.
const UNANSWERED_BYTES: usize = 64 * 1024;

/// Spaces requests evenly, after a burst of a second's worth, and bounds those that wait.
pub(super) struct Throttle {
    gap: Duration,
    /// When the requests so far would have been through at the even pace.
    paid_until: Instant,
    /// Set while the connection is too far ahead of that pace.
    resume_at: Option<Instant>,
    /// The size of each request whose answer is not yet written, the oldest first.
    unanswered: ShortQueue<usize>,
    unanswered_bytes: usize,
    most_unanswered: usize,
}

impl Throttle {
    pub fn new(limits: &Limits, now: Instant) -> Self {
        Self {
            gap: Duration::from_secs(1).checked_div(limits.requests_per_second).unwrap_or_default(),
            paid_until: now,
            resume_at: None,
            unanswered: ShortQueue::default(),
            unanswered_bytes: 0,
            most_unanswered: limits.requests_in_flight,
        }
    }

    pub fn allows_reading(&self) -> bool {
        self.resume_at.is_none()
            && self.unanswered.len() < self.most_unanswered
            && self.unanswered_bytes < UNANSWERED_BYTES
    }

    /// Counts a request or a ping towards the pace.
    pub fn count(&mut self, now: Instant) {
        self.paid_until = self.paid_until.max(now) + self.gap;
        let next_paid_until = self.paid_until + self.gap;
        self.resume_at = (next_paid_until > now + BURST).then(|| next_paid_until - BURST);
    }

    pub fn expect_answer(&mut self, request_bytes: usize) {
        self.unanswered.push_back(request_bytes);
        self.unanswered_bytes += request_bytes;
    }

    pub fn note_answer(&mut self) {
        self.unanswered_bytes -= self.unanswered.pop_front().unwrap_or(0);
    }

    /// When to call [`Throttle::resume_if_due`], if the connection is being slowed.
    pub fn resume_at(&self) -> Option<Instant> {
        self.resume_at
    }

    pub fn resume_if_due(&mut self, now: Instant) {
        self.resume_at.take_if(|at| *at <= now);
    }
}
