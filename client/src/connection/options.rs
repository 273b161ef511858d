//! The settings of a client.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures::future::BoxFuture;
use nimatron_protocol::Hello;

use crate::{Address, ProvenServer, Route};

/// Lists the servers that are on the network now.
pub type Search = Arc<dyn Fn() -> BoxFuture<'static, Vec<Address>> + Send + Sync>;

/// How to connect.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The way to the server.
    pub route: Route,
    /// Who to be. The client adds the token when it resumes.
    pub hello: Hello,
    /// How long a connection may be silent before it counts as dead. The server sends a heartbeat
    /// every 10 s.
    pub silence: Duration,
    /// A PEM file of the certificates to trust over TLS, instead of the system's.
    pub ca: Option<PathBuf>,
    /// The server that is meant. Each connection must prove to be that one before it gets a `hello`.
    pub server: Option<ProvenServer>,
    /// Where to look for that server if it has gone from its address. It is not used over TLS.
    pub search: Option<Search>,
    /// Counts the times that an address has been given up for the next. Clones share it.
    addresses_passed: Arc<AtomicUsize>,
}

impl Options {
    /// The usual options.
    pub fn new(route: impl Into<Route>, hello: Hello) -> Self {
        Self {
            route: route.into(),
            hello,
            silence: Duration::from_secs(25),
            ca: None,
            server: None,
            search: None,
            addresses_passed: Arc::default(),
        }
    }

    /// A route for each of the server's addresses, the one to try first at the front.
    pub(super) fn routes(&self) -> Vec<Route> {
        let Route::Network(address) = &self.route else { return vec![self.route.clone()] };
        let mut routes = Vec::from_iter(address.each().into_iter().map(Route::Network));
        let first = self.addresses_passed.load(Ordering::Relaxed) % routes.len();
        routes.rotate_left(first);
        routes
    }

    /// Has the next of the server's addresses tried first from now on.
    pub(super) fn prefer_next_address(&self) {
        self.addresses_passed.fetch_add(1, Ordering::Relaxed);
    }
}
