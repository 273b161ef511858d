//! What all connections have in common.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use nimatron_protocol::{ErrorCode, Refusal};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::admission::Admission;
use super::loops::Dispatcher;
use super::qr::QrCodes;
use crate::config::{Config, ms};
use crate::model::{KeyCheck, Limiter};
use crate::runtime::Metrics;

pub(crate) struct Shared {
    pub config: Config,
    /// Counts every connection, for a stopping server to wait on.
    pub tasks: TaskTracker,
    /// Ends the connections that the hub does not know of.
    pub stopped: CancellationToken,
    pub(super) metrics: Arc<Metrics>,
    pub(super) admission: Arc<Admission>,
    pub(super) qr_codes: QrCodes,
    pub(super) dispatcher: Dispatcher,
    /// The wrong keys that come over HTTP, where the hub does not see them.
    wrong_keys: Mutex<Limiter<IpAddr>>,
    /// The addresses of which the log has lately said that they have met a limit here.
    warned_of: Mutex<Limiter<IpAddr>>,
    started: Instant,
}

impl Shared {
    pub(super) fn new(config: Config, dispatcher: Dispatcher, metrics: Arc<Metrics>) -> Self {
        Self {
            tasks: TaskTracker::new(),
            stopped: CancellationToken::new(),
            metrics,
            dispatcher,
            admission: Admission::new(&config.limits),
            qr_codes: QrCodes::new(),
            wrong_keys: Mutex::new(Limiter::per_minute(config.limits.key_guesses())),
            warned_of: Mutex::new(Limiter::per_minute(1)),
            started: Instant::now(),
            config,
        }
    }

    /// Counts and logs the refusal of a connection that the hub has not seen.
    pub(super) fn note_refusal(&self, address: IpAddr, refusal: &Refusal) {
        tracing::debug!(%address, %refusal, "connection refused");
        self.metrics.count_refusal(refusal.code);
        if refusal.code == ErrorCode::LimitReached {
            self.warn_of_limit(address, &refusal.message);
        }
    }

    /// Tells the host who has met a limit, at most once a minute for an address.
    pub(super) fn warn_of_limit(&self, address: IpAddr, told: &str) {
        if self.warned_of.lock().allows(address, ms(self.started.elapsed())) {
            tracing::warn!(%address, told, "a client has met a limit");
        }
    }

    /// Judges the key that an HTTP request has brought. Bringing none is not counted as a guess.
    pub(super) fn judge_key(&self, address: IpAddr, given: Option<&str>) -> KeyCheck {
        let Some(key) = &self.config.key else { return KeyCheck::Right };
        if given.is_none() {
            return KeyCheck::Wrong;
        }
        self.wrong_keys.lock().judge(address, given, &[key], ms(self.started.elapsed()))
    }
}
