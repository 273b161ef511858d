//! Puts the parts together.

use std::sync::Arc;
use std::time::Duration;

use tokio::io::DuplexStream;
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::driver::{Driver, INBOX, Mail};
use crate::metrics::Metrics;
use crate::net::{self, Shared};
use crate::{Config, StoreError, folder};

/// How long a stopping server waits for its last words to be read.
const FAREWELL: Duration = Duration::from_secs(1);

/// A server with its store open and its games recovered.
pub struct Server {
    driver: Driver,
    inbox: mpsc::Receiver<Mail>,
    shared: Arc<Shared>,
    listeners: Vec<TcpListener>,
}

impl Server {
    /// Opens the data folder, which no other server can then use.
    pub fn open(mut config: Config) -> Result<Self, StoreError> {
        // With either at zero, no connection could work.
        config.limits.heartbeat = config.limits.heartbeat.max(Duration::from_millis(1));
        config.limits.requests_in_flight = config.limits.requests_in_flight.max(1);
        let metrics = Arc::new(Metrics::new());
        let driver = Driver::new(&config, metrics.clone())?;
        let (sender, inbox) = mpsc::channel(INBOX);
        Ok(Self {
            driver,
            inbox,
            shared: Arc::new(Shared::new(config, sender, metrics)),
            listeners: Vec::new(),
        })
    }

    /// Serves this listener too, once the server runs.
    pub fn listen(&mut self, listener: TcpListener) {
        let noted = listener
            .local_addr()
            .and_then(|address| folder::note_address(&self.shared.config.data, address));
        if let Err(error) = noted {
            tracing::warn!(%error, "cannot note the address for the host's tools");
        }
        self.listeners.push(listener);
    }

    /// A way in for clients in the same process.
    pub fn local_connector(&self) -> LocalConnector {
        LocalConnector(self.shared.clone())
    }

    /// The former name of [`Server::local_connector`].
    #[deprecated(note = "use `local_connector`")]
    pub fn door(&self) -> LocalConnector {
        self.local_connector()
    }

    /// Serves until `stop` completes, then tells the clients and closes the store.
    ///
    /// If a commit fails, nobody is told that it worked, and its error is returned.
    pub async fn run(self, stop: impl Future) -> Result<(), StoreError> {
        let mut accepting = JoinSet::new();
        for listener in self.listeners {
            accepting.spawn(net::accept(listener, self.shared.clone()));
        }
        // As a task, the hub can share a thread with the connections, which saves waking one.
        let (stopping, mut driving) = (CancellationToken::new(), JoinSet::new());
        driving.spawn(self.driver.run(self.inbox, stopping.clone().cancelled_owned()));
        let served = tokio::select! {
            served = driving.join_next() => served,
            _ = stop => {
                stopping.cancel();
                driving.join_next().await
            }
        };
        let served = served.expect("the driver was spawned").expect("the driver has panicked");
        accepting.shutdown().await;
        self.shared.stopped.cancel();
        self.shared.tasks.close();
        drop(tokio::time::timeout(FAREWELL, self.shared.tasks.wait()).await);
        served
    }
}

/// Connects to a [`Server`] without the network.
#[derive(Clone)]
pub struct LocalConnector(Arc<Shared>);

impl LocalConnector {
    /// A new connection that speaks JSON lines. Call it inside a tokio runtime.
    pub fn connect(&self) -> DuplexStream {
        let (near, far) = tokio::io::duplex(64 * 1024);
        self.0.tasks.spawn(net::serve_local(far, self.0.clone()));
        near
    }
}
