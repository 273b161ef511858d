//! `nimatron serve`.

use std::io::{self, IsTerminal, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use nimatron_protocol::DEFAULT_PORT;
use nimatron_server::{Config, Limits, Server};
use tokio::net::TcpListener;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::{addresses, home, signals};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron serve                                    host for this network
  nimatron serve --listen 127.0.0.1:0 --data games  this machine only, on any free port")]
pub struct Args {
    /// Where to listen; port 0 picks one [default: every interface, port 7357]
    #[arg(long, value_name = "ADDR:PORT", value_parser = parse_listen)]
    listen: Option<SocketAddr>,

    /// The folder for the store [default: `server` in NIMATRON_HOME]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// The least that is logged: error, warn, info, debug or trace
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: Level,

    /// Log one JSON object a line
    #[arg(long)]
    log_json: bool,

    #[command(flatten)]
    limits: LimitFlags,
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

    /// Connections from one address
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections_per_address)]
    max_per_address: usize,

    /// Requests a second on one connection; a faster sender is slowed
    #[arg(long, value_name = "N", default_value_t = Limits::default().requests_per_second)]
    max_rate: u32,
}

fn parse_listen(text: &str) -> Result<SocketAddr, String> {
    let found: Vec<SocketAddr> = text.to_socket_addrs().into_iter().flatten().collect();
    let chosen = found.iter().find(|address| address.is_ipv4()).or(found.first());
    chosen
        .copied()
        .ok_or_else(|| "give an address and a port, such as 0.0.0.0:7357 or [::1]:0".into())
}

pub async fn run(args: Args) -> Result<ExitCode> {
    start_logging(&args);
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let stop = signals::stop_requested()?;
    let config = config(&args)?;
    let data = config.data.clone();
    let mut server = Server::open(config)?;
    let listener = bind(args.listen)?;
    // Whoever started us may have read the first line and closed the pipe.
    drop(announce(listener.local_addr()?));
    tracing::info!(data = %data.display(), "ready");
    server.listen(listener);
    server.run(stop).await?;
    tracing::info!("stopped, with every game saved");
    Ok(ExitCode::SUCCESS)
}

fn config(args: &Args) -> Result<Config> {
    let mut config = Config::new(args.data.clone().map_or_else(home::default_data, Ok)?);
    config.limits.grace = Duration::from_secs(args.limits.grace);
    config.limits.connections = args.limits.max_connections;
    config.limits.connections_per_address = args.limits.max_per_address;
    config.limits.requests_per_second = args.limits.max_rate;
    Ok(config)
}

fn start_logging(args: &Args) {
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let lines = if args.log_json {
        lines.json().flatten_event(true).boxed()
    } else {
        lines
            .with_ansi(io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
            .boxed()
    };
    // Only our own lines: the WebSocket library would log whole frames, tokens and all.
    tracing_subscriber::registry()
        .with(lines.with_filter(Targets::new().with_target("nimatron", args.log)))
        .init();
}

fn bind(address: Option<SocketAddr>) -> Result<TcpListener> {
    let bound = address
        .map_or_else(|| nimatron_server::bind_everywhere(DEFAULT_PORT), nimatron_server::bind);
    bound.map_err(|error| {
        let place = address.map_or_else(|| format!("port {DEFAULT_PORT}"), |address| address.to_string());
        match error.kind() {
            io::ErrorKind::AddrInUse => {
                anyhow!("{place} is in use; stop the server that has it, or choose another with --listen")
            }
            _ => anyhow!("cannot listen on {place} ({error}); choose another address with --listen"),
        }
    })
}

fn announce(listening: SocketAddr) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "listening on {listening}")?;
    if listening.ip().is_unspecified() {
        writeln!(out, "On this machine:     nimatron play localhost:{}", listening.port())?;
    } else if listening.ip().is_loopback() {
        writeln!(out, "On this machine only: nimatron play {listening}")?;
    }
    for address in addresses::reachable(listening) {
        writeln!(out, "From other machines: nimatron play {address}")?;
    }
    Ok(())
}
