//! The flags of each command that connects to a server.

use std::path::PathBuf;

use nimatron_client::Address;

/// Which server to connect to, and as whom.
#[derive(clap::Args, Clone, Default)]
pub struct Connection {
    /// HOST, HOST:PORT, or a tcp://, tls://, ws://, wss:// or http:// URL [default: a server that is at hand]
    #[arg(env = "NIMATRON_SERVER", hide_env = true)]
    pub server: Option<Address>,

    /// The player's name; each name is a saved identity of its own
    #[arg(long)]
    pub name: Option<String>,

    /// The server's key, if its host has set one
    #[arg(long, value_name = "SECRET")]
    pub key: Option<String>,

    /// Over TLS, trust the certificates in this PEM file instead of the system's
    #[arg(long, value_name = "FILE")]
    pub ca: Option<PathBuf>,
}
