//! Sockets: everything between a client's bytes and the hub's inputs and outputs.

mod admission;
mod connection;
mod guesses;
mod http;
mod listener;
mod outbox;
mod page;
mod sniff;
mod tls;
mod wire;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(crate) use listener::{accept, serve_local};
pub use listener::{bind, bind_everywhere};
pub(crate) use outbox::Outbox;
pub use tls::{Tls, TlsError};

use crate::Config;
use crate::driver::Mail;
use crate::hub::ConnId;
use crate::metrics::Metrics;

/// A byte stream of any kind.
trait Io: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Io for T {}

/// What all connections have in common.
pub(crate) struct Shared {
    pub config: Config,
    metrics: Arc<Metrics>,
    inbox: mpsc::Sender<Mail>,
    admission: admission::Admission,
    guesses: guesses::Guesses,
    next_conn: AtomicU64,
    pub tasks: TaskTracker,
    /// Ends the connections that the hub does not know of.
    pub stopped: CancellationToken,
}

impl Shared {
    pub fn new(config: Config, inbox: mpsc::Sender<Mail>, metrics: Arc<Metrics>) -> Self {
        Self {
            admission: admission::Admission::new(&config.limits),
            guesses: guesses::Guesses::new(config.limits.guesses_per_address),
            config,
            inbox,
            metrics,
            next_conn: AtomicU64::new(1),
            tasks: TaskTracker::new(),
            stopped: CancellationToken::new(),
        }
    }

    fn new_conn(&self) -> ConnId {
        ConnId(self.next_conn.fetch_add(1, Ordering::Relaxed))
    }
}
