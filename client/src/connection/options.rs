//! The settings of a client.

use std::path::PathBuf;
use std::time::Duration;

use nimatron_protocol::Hello;

use crate::Route;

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
}

impl Options {
    /// The usual options.
    pub fn new(route: impl Into<Route>, hello: Hello) -> Self {
        Self { route: route.into(), hello, silence: Duration::from_secs(25), ca: None }
    }
}
