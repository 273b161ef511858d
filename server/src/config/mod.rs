//! What a host can set.

mod database;
mod limits;
mod network;
mod tls;

use std::path::PathBuf;
use std::time::Duration;

pub use database::{DatabaseUrl, DatabaseUrlError};
pub use limits::Limits;
pub use network::{Network, NetworkError};
pub(crate) use tls::provider;
pub use tls::{Tls, TlsError};

/// How to run a server.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The folder that holds the store, or only its own files for a node. It is made if it is missing.
    pub data: PathBuf,
    /// Makes this one node of a server whose store is in PostgreSQL.
    pub node: Option<Node>,
    /// The limits.
    pub limits: Limits,
    /// Whether players may chat.
    pub chat: bool,
    /// Whether players may have hints and analysis while they are in a game.
    pub hints: bool,
    /// A secret that every `hello`, and `/metrics`, must bring.
    pub key: Option<String>,
    /// Serves TLS on the same port. Only this machine may then connect without it.
    pub tls: Option<Tls>,
    /// The reverse proxies whose clients are counted under the address in `X-Forwarded-For`.
    pub trusted_proxies: Vec<Network>,
    /// The address for invites. Pages from its host may also open a WebSocket.
    pub public_url: Option<String>,
    /// With no `public_url`: the address for the invites of players on this machine.
    pub lan_address: Option<String>,
    /// How long a finished game is kept; for ever by default.
    pub keep_games: Option<Duration>,
    /// The store will be thrown away, so a commit need not wait for the disk.
    pub disposable: bool,
    /// For the benchmark: added to every commit, as by a slow disk.
    #[doc(hidden)]
    pub commit_delay: Duration,
}

impl Config {
    /// The defaults, with the store in this folder.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            node: None,
            limits: Limits::default(),
            chat: true,
            hints: true,
            key: None,
            tls: None,
            trusted_proxies: Vec::new(),
            public_url: None,
            lan_address: None,
            keep_games: None,
            disposable: false,
            commit_delay: Duration::ZERO,
        }
    }
}

/// What a node needs to join the others.
#[derive(Clone)]
#[non_exhaustive]
pub struct Node {
    /// The database that they share.
    pub database: DatabaseUrl,
    /// Where the others reach one of this node's listeners, as `HOST:PORT`.
    pub address: String,
}

impl Node {
    /// A node of the server in this database, which the others reach at this address.
    pub fn new(database: DatabaseUrl, address: impl Into<String>) -> Self {
        Self { database, address: address.into() }
    }
}

/// A duration in the hub's unit, small enough that sums of a few cannot overflow.
pub(crate) fn ms(duration: Duration) -> u64 {
    duration.as_millis().min(u128::from(nimatron_protocol::MAX_NUMBER)) as u64
}
