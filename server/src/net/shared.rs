//! What all connections have in common.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use nimatron_protocol::{ErrorCode, Refusal};
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::admission::Admission;
use super::loops::Dispatcher;
use super::qr::QrCodes;
use super::wrong_keys::WrongKeys;
use crate::config::{Config, Tls, ms};
use crate::model::{KeyCheck, Limiter};
use crate::runtime::{LinkMaker, Loops, Metrics};

const HUB_WAIT: Duration = Duration::from_secs(2);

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
    pub(super) wrong_keys: WrongKeys,
    /// Whether the loops are linked to a hub. A node's are not while the lead changes.
    pub(super) is_serving: watch::Sender<bool>,
    /// The way in for followers, while this node leads.
    pub(super) acceptor: Mutex<Option<FollowerAcceptor>>,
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
            wrong_keys: WrongKeys::new(&config.limits),
            is_serving: watch::Sender::new(false),
            acceptor: Mutex::default(),
            warned_of: Mutex::new(Limiter::per_minute(1)),
            started: Instant::now(),
            config,
        }
    }

    /// Links the IO loops to the hub, or on a follower to its link with the leader.
    pub fn link_to(&self, loops: &Loops) {
        self.dispatcher.link_to(loops);
        self.is_serving.send_replace(true);
    }

    /// The same for a node, whose hub may go while the node stays.
    pub fn serve_through(&self, loops: &Loops) -> Serving<'_> {
        self.link_to(loops);
        Serving(self)
    }

    pub fn accept_followers(&self, acceptor: FollowerAcceptor) {
        *self.acceptor.lock() = Some(acceptor);
    }

    /// Waits a little for a hub if there is none, so that a change of leader turns nobody away.
    pub(super) async fn wait_for_hub(&self) {
        let mut is_serving = self.is_serving.subscribe();
        let waiting = timeout(HUB_WAIT, is_serving.wait_for(|&is_serving| is_serving));
        self.stopped.run_until_cancelled(waiting).await;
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
        given.map_or(KeyCheck::Wrong, |given| self.wrong_keys.judge(address, given, key))
    }
}

/// Once this is dropped, the node takes neither players nor followers.
#[must_use]
pub(crate) struct Serving<'a>(&'a Shared);

impl Drop for Serving<'_> {
    fn drop(&mut self) {
        self.0.is_serving.send_replace(false);
        *self.0.acceptor.lock() = None;
    }
}

/// What a leader needs to let a follower in.
#[derive(Clone)]
pub(crate) struct FollowerAcceptor {
    pub tls: Tls,
    pub links: LinkMaker,
}
