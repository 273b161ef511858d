//! What all connections have in common.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::admission::Admission;
use crate::config::{Config, ms};
use crate::model::{ConnectionId, Limiter, Verdict};
use crate::runtime::{ConnectionEvent, Metrics};

pub(crate) struct Shared {
    pub config: Config,
    /// Every connection's task, for a stopping server to wait on.
    pub tasks: TaskTracker,
    /// Ends the connections that the hub does not know of.
    pub stopped: CancellationToken,
    pub(super) metrics: Arc<Metrics>,
    pub(super) inbox: mpsc::Sender<ConnectionEvent>,
    pub(super) admission: Admission,
    /// The wrong keys that come over HTTP, where the hub does not see them.
    wrong_keys: Mutex<Limiter<IpAddr>>,
    started: Instant,
    next_connection: AtomicU64,
}

impl Shared {
    pub fn new(
        config: Config,
        inbox: mpsc::Sender<ConnectionEvent>,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self {
            tasks: TaskTracker::new(),
            stopped: CancellationToken::new(),
            metrics,
            inbox,
            admission: Admission::new(&config.limits),
            wrong_keys: Mutex::new(Limiter::per_minute(config.limits.address_guesses())),
            started: Instant::now(),
            next_connection: AtomicU64::new(1),
            config,
        }
    }

    pub(super) fn new_connection_id(&self) -> ConnectionId {
        ConnectionId(self.next_connection.fetch_add(1, Ordering::Relaxed))
    }

    /// Judges the key that an HTTP request has brought. Bringing none is not counted as a guess.
    pub(super) fn judge_key(&self, address: IpAddr, given: Option<&str>) -> Verdict {
        let Some(key) = &self.config.key else { return Verdict::Right };
        if given.is_none() {
            return Verdict::Wrong;
        }
        let mut wrong_keys = self.wrong_keys.lock().unwrap_or_else(PoisonError::into_inner);
        wrong_keys.judge(address, given, key, ms(self.started.elapsed()))
    }
}
