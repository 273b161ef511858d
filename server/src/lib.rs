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
//! server.run(async { drop(tokio::signal::ctrl_c().await) }).await?;
//! # Ok(())
//! # }
//! ```

mod build_position;
mod coach;
mod codes;
mod config;
mod driver;
mod folder;
mod history;
mod hub;
mod identity;
mod metrics;
mod net;
mod questions;
mod server;
mod store;
mod table;
mod tournament;
mod workers;
mod writer;

pub use config::{Config, Limits};
pub use folder::AdminAccess;
pub use net::{Tls, TlsError, bind, bind_everywhere};
pub use server::{LocalConnector, Server};
pub use store::{STORE_VERSION, StoreError, backup};

/// The former name of [`LocalConnector`].
#[deprecated(note = "use `LocalConnector`")]
pub type Door = LocalConnector;
