//! The hub's time, which stands still while the store keeps everyone waiting.

use std::time::{Duration, SystemTime};

use tokio::time::Instant;

use crate::config::ms;
use crate::hub::Now;

/// How much of one commit counts as time. A longer one waits for a failing disk, or for another
/// program's lock, and no player should lose on time for a move that they have not been shown.
const COUNTED_COMMIT: Duration = Duration::from_secs(1);

pub(super) struct Clock {
    /// When the monotonic time would have been zero, had it never stood still.
    zero: Instant,
    /// When it stops, unless the commit in progress is done by then.
    stops_at: Option<Instant>,
}

impl Clock {
    pub fn start() -> Self {
        Self { zero: Instant::now(), stops_at: None }
    }

    pub fn now(&self) -> Now {
        let unix_ms = SystemTime::UNIX_EPOCH.elapsed().map_or(0, ms);
        let instant = Instant::now();
        let counted_until = self.stops_at.map_or(instant, |stop| stop.min(instant));
        Now { mono_ms: ms(counted_until - self.zero), unix_ms }
    }

    /// When a monotonic time comes, unless the clock is to stop before that.
    pub fn instant_of(&self, mono_ms: u64) -> Option<Instant> {
        let instant = self.zero + Duration::from_millis(mono_ms);
        self.stops_at.is_none_or(|stop| instant <= stop).then_some(instant)
    }

    pub fn begin_commit(&mut self) {
        self.stops_at = Some(Instant::now() + COUNTED_COMMIT);
    }

    pub fn end_commit(&mut self) {
        if let Some(stop) = self.stops_at.take() {
            self.zero += stop.elapsed();
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_commit_counts_for_a_second_at_most() {
        let mut clock = Clock::start();
        for (commit_ms, then_ms) in [(300, 300), (60_000, 1300)] {
            clock.begin_commit();
            advance(Duration::from_millis(commit_ms)).await;
            assert_eq!(clock.now().mono_ms, then_ms);
            assert_eq!(clock.instant_of(1301), None);

            clock.end_commit();
            assert_eq!(clock.now().mono_ms, then_ms);
            assert_eq!(clock.instant_of(then_ms), Some(Instant::now()));
        }
    }
}
