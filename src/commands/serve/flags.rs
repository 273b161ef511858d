//! The flags of `nimatron serve`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use nimatron_client::Address;
use nimatron_server::{Config, Limits, Network, Node, Tls};
use tracing::Level;

use crate::flags;
use crate::network::listen;

const MIB: usize = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron serve                                    host for this network
  nimatron serve --listen 127.0.0.1:0 --data games  this machine only, on any free port
  nimatron serve --database postgres://nim@db/nim   one of several nodes; see docs/nodes.md")]
pub struct Args {
    /// Where to listen; port 0 picks one [default: every interface, port 7357]
    #[arg(long, value_name = "ADDR:PORT", value_parser = listen::parse_address)]
    pub listen: Option<SocketAddr>,

    #[command(flatten)]
    data: flags::Data,

    /// The address to show in invites, such as nim.example.org, or a URL [default: this machine's]
    #[arg(long, value_name = "URL", value_parser = parse_public_url)]
    public_url: Option<String>,

    /// Let in only those who have this secret. It also guards /metrics
    #[arg(long, value_name = "SECRET", value_parser = NonEmptyStringValueParser::new())]
    key: Option<String>,

    /// Serve TLS with this certificate chain, in PEM. Other machines must then use TLS
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,

    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,

    /// Count a client of a proxy in this range under its X-Forwarded-For address; may be repeated
    #[arg(long, value_name = "CIDR", value_delimiter = ',')]
    trusted_proxy: Vec<Network>,

    /// Do not announce the server on the local network
    #[arg(long)]
    pub no_announce: bool,

    /// Turn table chat off
    #[arg(long)]
    no_chat: bool,

    /// Give a player who is in a game no hints, no analysis and no other game against medium or hard
    #[arg(long)]
    no_hints: bool,

    /// Delete finished games once they are this old, such as 90days [default: keep them]
    #[arg(long, value_name = "AGE", value_parser = parse_age)]
    keep_games: Option<Duration>,

    /// The least that is logged: error, warn, info, debug or trace
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: Level,

    /// Log one JSON object a line
    #[arg(long)]
    pub log_json: bool,

    #[command(flatten)]
    nodes: NodeFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Several nodes")]
struct NodeFlags {
    // It is read later, since clap would repeat a wrong one with its password.
    /// Keep the store in this PostgreSQL database, as one of the nodes that share it
    #[arg(long, value_name = "URL")]
    database: Option<String>,

    /// Where the other nodes reach this one [default: this machine's address, and the port it listens on]
    #[arg(long, value_name = "HOST:PORT", requires = "database", value_parser = parse_node_address)]
    node_address: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits (0 lifts one)")]
struct LimitFlags {
    /// How long a game waits for an absent player on their turn
    #[arg(long, value_name = "SECS", default_value_t = Limits::default().grace.as_secs())]
    grace: u64,

    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections)]
    max_connections: usize,

    /// Connections from one address; 0 lifts every limit by address
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections_per_address)]
    max_per_address: usize,

    /// Requests a second on one connection; a faster sender is slowed
    #[arg(long, value_name = "N", default_value_t = Limits::default().requests_per_second)]
    max_rate: u32,

    /// Memory for unfinished games; a game of a few heaps takes about 3 KiB
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().game_bytes / MIB)]
    max_game_memory: usize,
}

impl Args {
    pub fn config(&self) -> Result<Config> {
        let mut config = Config::new(self.data.folder()?);
        config.chat = !self.no_chat;
        config.hints = !self.no_hints;
        config.key = self.key.clone();
        config.public_url = self.public_url.clone();
        config.trusted_proxies = self.trusted_proxy.clone();
        config.keep_games = self.keep_games;
        if let (Some(certificate), Some(key)) = (&self.tls_cert, &self.tls_key) {
            config.tls = Some(Tls::load(certificate, key)?);
        }

        config.limits.grace = Duration::from_secs(self.limits.grace);
        config.limits.connections = self.limits.max_connections;
        config.limits.connections_per_address = self.limits.max_per_address;
        config.limits.requests_per_second = self.limits.max_rate;
        config.limits.game_bytes = self.limits.max_game_memory.saturating_mul(MIB);
        Ok(config)
    }

    pub fn is_node(&self) -> bool {
        self.nodes.database.is_some()
    }

    /// What makes this a node, if it is one. Without a flag for its address, `guess` is taken.
    pub fn node(&self, guess: String) -> Result<Option<Node>> {
        let Some(url) = &self.nodes.database else { return Ok(None) };
        Ok(Some(Node::new(url.parse()?, self.nodes.node_address.clone().unwrap_or(guess))))
    }
}

fn parse_public_url(text: &str) -> Result<String, String> {
    if text.parse::<Address>()?.each().len() > 1 {
        return Err("give one address, since an invite is one link".into());
    }
    Ok(text.trim().trim_end_matches('/').into())
}

fn parse_node_address(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let has_port = text.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    if has_port && !text.contains(['/', ',']) && text.parse::<Address>().is_ok() {
        Ok(text.into())
    } else {
        Err("give a host and a port, such as nim1.example.org:7357 or 10.0.0.5:7357")
    }
}

/// Refuses `6m`, which could be minutes or months: the wrong guess would delete games.
fn parse_age(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_lowercase();
    match humantime::parse_duration(&text) {
        Ok(age) if !age.is_zero() && !text.ends_with('m') => Ok(age),
        _ => Err("give an age with its unit spelt out, such as 90days or 6months"),
    }
}
