//! The flags of each command that connects to a server.

use std::path::PathBuf;

use nimatron_client::{Address, Code};

/// Which server to connect to, and as whom.
#[derive(clap::Args, Clone)]
pub struct Connection {
    /// HOST, HOST:PORT, or a tcp://, tls://, ws://, wss:// or http:// URL; several nodes as A,B [default: a server that is at hand]
    #[arg(env = "NIMATRON_SERVER", hide_env = true)]
    pub server: Option<Address>,

    /// The player's name; each name is a saved identity of its own
    #[arg(long)]
    pub name: Option<String>,

    /// Become the player for whom this link code was made, on another device or by the host
    #[arg(long, value_name = "CODE", value_parser = parse_code)]
    pub link: Option<String>,

    /// Be your saved player even at an address where that may not be safe; see docs/playing.md
    #[arg(long)]
    pub trust_address: bool,

    /// The server's key if its host has set one, or the pass from an invite
    #[arg(long, value_name = "SECRET")]
    pub key: Option<String>,

    /// Over TLS, trust the certificates in this PEM file instead of the system's
    #[arg(long, value_name = "FILE")]
    pub ca: Option<PathBuf>,
}

/// Reads a code, alone or in the link that it came in.
pub fn parse_code(pasted: &str) -> Result<String, &'static str> {
    let code = Code::read(pasted).text;
    if code.is_empty() { Err("give a code, or the link that holds it") } else { Ok(code) }
}
