//! Nimatron's authoritative server.
//!
//! The caller owns the listener and the stop signal, so the program, the built-in server and the
//! tests all start it in the same way.
//!
//! ```no_run
//! use nimatron_server::{Config, Server};
//!
//! # async fn host() -> Result<(), Box<dyn std::error::Error>> {
//! let mut server = Server::open(Config::new("nim-data"))?;
//! server.listen(nimatron_server::bind("127.0.0.1:7357".parse()?)?);
//! server.run(tokio::signal::ctrl_c()).await?;
//! # Ok(())
//! # }
//! ```

// The layers, each of which imports only from those to its right:
//
//     net  →  runtime  →  hub    →  model
//                      →  store  →  model
//                      →  course →  model
//
// Any of them may read `config`. `server` puts them together, and for a node so does `membership`.
mod config;
mod course;
mod folder;
mod hub;
mod membership;
mod model;
mod net;
mod runtime;
mod server;
mod store;

pub use config::{
    Config, DatabaseUrl, DatabaseUrlError, Limits, Network, NetworkError, Node, Tls, TlsError,
};
pub use folder::{AdminAccess, database_of};
pub use net::{bind, bind_everywhere};
pub use server::{LanAddress, LocalConnector, Server};
pub use store::{Copied, STORE_VERSION, StoreError, backup, backup_database, migrate};

/// The former name of [`LocalConnector`].
#[deprecated(note = "use `LocalConnector`")]
pub type Door = LocalConnector;
