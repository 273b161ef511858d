//! Slows a connection that sends requests too fast.

use std::time::Duration;

use tokio::time::Instant;

/// How far ahead of the even pace a connection may get.
const BURST: Duration = Duration::from_secs(1);

/// Spaces requests evenly, after a burst of a second's worth.
pub(super) struct Throttle {
    gap: Duration,
    /// When the requests so far would have been through at the even pace.
    paid_until: Instant,
}

impl Throttle {
    /// Zero means no limit.
    pub fn per_second(requests: u32) -> Self {
        let gap = Duration::from_secs(1).checked_div(requests).unwrap_or_default();
        Self { gap, paid_until: Instant::now() }
    }

    /// Counts a request, and says until when it must wait, if it must.
    pub fn charge(&mut self) -> Option<Instant> {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + self.gap;
        (self.paid_until > now + BURST).then(|| self.paid_until - BURST)
    }
}
