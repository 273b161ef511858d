//! Puts the layers together.

use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tokio::io::DuplexStream;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::{JoinError, JoinSet};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use crate::config::{Config, Node};
use crate::folder;
use crate::membership::Membership;
use crate::net::{self, IoLoop, Shared};
use crate::runtime::{Driver, DriverContext, Links, Metrics, OpenedStore, Runner, panic_error};
use crate::store::{Store, StoreError};

/// How long a stopping server waits for its last messages to be read.
const CLOSING_WAIT: Duration = Duration::from_secs(1);

const LOCAL_BUFFER_BYTES: usize = 64 * 1024;

/// A server with its store open and its games recovered.
pub struct Server {
    /// Runs the hub until `stopping` is cancelled. For a node, it leads or follows until then. The
    /// lock only keeps the server `Sync`.
    hub: Mutex<BoxFuture<'static, Result<(), StoreError>>>,
    lan_address: watch::Sender<Option<String>>,
    /// This lock too only keeps the server `Sync`.
    io_loops: Mutex<Vec<IoLoop>>,
    shared: Arc<Shared>,
    listeners: Vec<TcpListener>,
    stopping: CancellationToken,
    pass: Option<String>,
    /// What has gone wrong before the server runs, if anything.
    failure: Option<StoreError>,
}

// In the first release a `Server` was `Send` and `Sync`. This fails to compile if it stops being so.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Server>();
};

impl Server {
    /// Opens the data folder, which no other server can then use.
    ///
    /// A node also connects to its database, and may take the lead. Run it at once: after a few
    /// seconds, the database would take the lead away again.
    pub fn open(config: Config) -> Result<Self, StoreError> {
        Self::open_with(config, Runner::default())
    }

    fn open_with(mut config: Config, runner: Runner) -> Result<Self, StoreError> {
        // With either at zero, no connection could work.
        config.limits.heartbeat = config.limits.heartbeat.max(Duration::from_millis(1));
        config.limits.requests_in_flight = config.limits.requests_in_flight.max(1);

        let metrics = Arc::new(Metrics::new());
        let lan_address = watch::Sender::new(config.lan_address.clone());
        let context = DriverContext {
            runner,
            metrics: metrics.clone(),
            lan_address: lan_address.subscribe(),
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (shared, io_loops) = net::make_loops(config, metrics, cores);

        let stopping = CancellationToken::new();
        let Started { hub, pass } = match &shared.config.node {
            Some(node) => start_node(node, &shared, context, stopping.clone())?,
            None => start_alone(&shared, context, stopping.clone())?,
        };
        let hub = Mutex::new(hub);
        let io_loops = Mutex::new(io_loops);
        let listeners = Vec::new();
        Ok(Self { hub, lan_address, io_loops, shared, listeners, stopping, pass, failure: None })
    }

    /// Serves this listener too, once the server runs.
    ///
    /// Its address is written to the data folder, for the host's tools. If that fails,
    /// [`Server::run`] stops at once with the reason. [`Server::try_listen`] gives it sooner.
    pub fn listen(&mut self, listener: TcpListener) {
        if let Err(error) = self.try_listen(listener) {
            self.failure = Some(error);
        }
    }

    /// The same as [`Server::listen`], but fails if the address cannot be written.
    pub fn try_listen(&mut self, listener: TcpListener) -> Result<(), StoreError> {
        let data = &self.shared.config.data;
        let noted = listener.local_addr().and_then(|address| folder::note_address(data, address));
        noted.map_err(|error| StoreError::io(&folder::address_file(data), error))?;
        self.listeners.push(listener);
        Ok(())
    }

    /// If the server has a key: the secret that takes its place in invites.
    pub fn pass(&self) -> Option<&str> {
        self.pass.as_deref()
    }

    /// A way in for clients in the same process.
    pub fn local_connector(&self) -> LocalConnector {
        LocalConnector(self.shared.clone())
    }

    /// A way to replace [`Config::lan_address`] while the server runs.
    pub fn lan_address(&self) -> LanAddress {
        LanAddress(self.lan_address.clone())
    }

    /// The former name of [`Server::local_connector`].
    #[deprecated(note = "use `local_connector`")]
    pub fn door(&self) -> LocalConnector {
        self.local_connector()
    }

    /// Serves until `stop` completes, then tells the clients and closes the store.
    ///
    /// It stops sooner, with the reason, if a commit fails or one of its threads panics. Nobody is
    /// told of anything that was not saved. A node that loses its database waits for it instead.
    pub async fn run(self, stop: impl Future) -> Result<(), StoreError> {
        let stopping = self.stopping.clone();
        let mut serving = self.serve_boxed();
        tokio::select! {
            served = &mut serving => return served,
            _ = stop => stopping.cancel(),
        }
        serving.await
    }

    /// An `async fn` is compiled in each crate that awaits it. Behind this box, the server's are
    /// compiled once, in this crate.
    fn serve_boxed(self) -> BoxFuture<'static, Result<(), StoreError>> {
        Box::pin(self.serve())
    }

    /// Serves until `stopping` is cancelled, or something fails.
    async fn serve(self) -> Result<(), StoreError> {
        let io_loops = self.io_loops.into_inner();
        let mut looping = JoinSet::from_iter(io_loops.into_iter().map(IoLoop::run));
        let mut accepting = JoinSet::new();
        for listener in self.listeners {
            accepting.spawn(net::accept(listener, self.shared.clone()));
        }

        // As a task, the hub can share a thread with an IO loop, which saves waking one.
        let stopping = self.stopping;
        if self.failure.is_some() {
            stopping.cancel();
        }
        let mut driving = AbortOnDropHandle::new(tokio::spawn(self.hub.into_inner()));
        let served = tokio::select! {
            served = &mut driving => outcome("hub", served).flatten(),
            Some(accepted) = accepting.join_next() => {
                stopping.cancel();
                outcome("hub", driving.await).flatten().and(outcome("listener", accepted))
            }
            Some(looped) = looping.join_next() => {
                stopping.cancel();
                outcome("hub", driving.await).flatten().and(outcome("IO", looped))
            }
        };

        accepting.shutdown().await;
        self.shared.stopped.cancel();
        self.shared.tasks.close();
        let _ = tokio::time::timeout(CLOSING_WAIT, self.shared.tasks.wait()).await;
        self.failure.map_or(served, Err)
    }
}

/// What a server runs, whether it is alone or a node, and its pass for invites.
struct Started {
    hub: BoxFuture<'static, Result<(), StoreError>>,
    pass: Option<String>,
}

fn start_alone(
    shared: &Arc<Shared>,
    context: DriverContext,
    stopping: CancellationToken,
) -> Result<Started, StoreError> {
    let config = &shared.config;
    if let Some(database) = folder::database_of(&config.data)
        && !Store::is_in(&config.data)
    {
        return Err(StoreError::NodeFolder { path: config.data.clone(), database });
    }
    let store = Store::open(&config.data, stopping.clone())?;
    if config.disposable {
        store.stop_syncing()?;
    }
    let unusable = |why| StoreError::io(&config.data, why);
    let opened = OpenedStore::recover(store, folder::admin_key(&config.data).map_err(unusable)?)?;
    folder::forget_database(&config.data).map_err(unusable)?;
    let pass = config.key.as_ref().map(|key| opened.recovered.signing_key.pass_for(key));

    let links = Links::default();
    shared.link_to(&links.loops);
    let driver = Driver::new(config, opened, links, context)?;
    Ok(Started { hub: Box::pin(driver.run(stopping.cancelled_owned())), pass })
}

fn start_node(
    node: &Node,
    shared: &Arc<Shared>,
    context: DriverContext,
    stopping: CancellationToken,
) -> Result<Started, StoreError> {
    let membership = Membership::begin(&shared.config, node)?;
    let pass = shared.config.key.as_ref().map(|key| membership.signing_key().pass_for(key));
    Ok(Started { hub: Box::pin(membership.run(shared.clone(), context, stopping)), pass })
}

/// What a task returned, or its panic as an error.
fn outcome<T>(name: &'static str, joined: Result<T, JoinError>) -> Result<T, StoreError> {
    joined.map_err(|error| panic_error(name, &*error.into_panic()))
}

/// Connects to a [`Server`] without the network.
#[derive(Clone)]
pub struct LocalConnector(Arc<Shared>);

impl LocalConnector {
    /// A new connection that speaks JSON lines. Call it inside a tokio runtime.
    pub fn connect(&self) -> DuplexStream {
        let (near, far) = tokio::io::duplex(LOCAL_BUFFER_BYTES);
        net::serve_local(far, &self.0);
        near
    }
}

/// The address that a [`Server`] puts in the invites of players on its own machine.
#[derive(Clone)]
pub struct LanAddress(watch::Sender<Option<String>>);

impl LanAddress {
    /// Replaces it, as when the machine has joined another network.
    pub fn set(&self, address: Option<String>) {
        self.0.send_replace(address);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpStream;

    use super::*;

    /// Sends one request, checks that the server stops in good order, and gives its reason.
    async fn reason_for_stopping(runner: Runner, request: Value) -> String {
        let folder = tempfile::tempdir().unwrap();
        let config = Config::new(folder.path());
        let mut server = Server::open_with(config.clone(), runner).unwrap();
        let listener = net::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let address = listener.local_addr().unwrap();
        server.listen(listener);

        let player = async {
            let mut stream = TcpStream::connect(address).await.unwrap();
            let hello = json!({"type": "hello", "version": 1});
            stream.write_all(format!("{hello}\n{request}\n").as_bytes()).await.unwrap();
            let mut heard = String::new();
            stream.read_to_string(&mut heard).await.unwrap();
            heard
        };
        let both = async { tokio::join!(server.run(std::future::pending::<()>()), player) };
        let (served, heard) = tokio::time::timeout(Duration::from_secs(60), both).await.unwrap();

        assert_eq!(heard.lines().last(), Some(r#"{"type":"stopping"}"#));
        Server::open(config).expect("the store is closed, and opens again");
        served.unwrap_err().to_string()
    }

    #[tokio::test]
    async fn a_worker_that_panics_stops_the_server_with_the_reason() {
        let runner = Runner { run: |_, _, _| panic!("out of stones"), ..Runner::default() };
        let reason = reason_for_stopping(runner, json!({"type": "leaderboard"})).await;
        assert!(reason.contains("look-up thread has panicked: out of stones"), "{reason}");
    }

    #[tokio::test]
    async fn a_quick_search_that_panics_stops_the_server_with_the_reason() {
        let runner = Runner {
            quick_search: |_| std::panic::panic_any(String::from("no heap")),
            ..Runner::default()
        };
        let position = json!({"variant": "nim", "ending": "normal", "heaps": [3]});
        let request = json!({"type": "analyse", "position": position});
        let reason = reason_for_stopping(runner, request).await;
        assert!(reason.contains("quick search thread has panicked: no heap"), "{reason}");
    }
}
