//! `nimatron serve`.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use nimatron_client::{Address, Invite};
use nimatron_server::{Config, Limits, Server, Tls};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::lan::Announcement;
use crate::{addresses, flags, signals};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron serve                                    host for this network
  nimatron serve --listen 127.0.0.1:0 --data games  this machine only, on any free port")]
pub struct Args {
    /// Where to listen; port 0 picks one [default: every interface, port 7357]
    #[arg(long, value_name = "ADDR:PORT", value_parser = addresses::parse_listen)]
    listen: Option<SocketAddr>,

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

    /// Do not announce the server on the local network
    #[arg(long)]
    no_announce: bool,

    /// Turn table chat off
    #[arg(long)]
    no_chat: bool,

    /// Give no hints or analysis to a player who is in a game
    #[arg(long)]
    no_hints: bool,

    /// Delete finished games once they are this old, such as 90days [default: keep them]
    #[arg(long, value_name = "AGE", value_parser = parse_age)]
    keep_games: Option<Duration>,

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

fn parse_public_url(text: &str) -> Result<String, String> {
    text.parse::<Address>().map(|_| text.trim().trim_end_matches('/').into())
}

/// `6m` could be minutes or months, and the wrong guess deletes games.
fn parse_age(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_lowercase();
    let age =
        humantime::parse_duration(&text).ok().filter(|age| !age.is_zero() && !text.ends_with('m'));
    age.ok_or_else(|| "give an age with its unit spelt out, such as 90days or 6months".into())
}

pub async fn run(args: Args) -> Result<ExitCode> {
    start_logging(&args);
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let stop = signals::stop_requested()?;
    let mut config = config(&args)?;
    let data = config.data.clone();
    let listener = addresses::bind(args.listen);
    let scheme = if config.tls.is_some() { "tls://" } else { "" };
    let reachable = listener
        .as_ref()
        .ok()
        .and_then(|listener| listener.local_addr().ok())
        .map(addresses::reachable);
    let mut others: Vec<String> =
        reachable.iter().flatten().map(|address| format!("{scheme}{address}")).collect();
    config.lan_address = others.first().cloned();
    others = config.public_url.clone().map_or(others, |url| vec![url]);
    // A second server is told first that the folder is taken: another port would not help it.
    let mut server = Server::open(config)?;
    let listener = listener?;
    // Whoever started us may have read the first line and closed the pipe.
    drop(greet(listener.local_addr()?, &others));
    tracing::info!(data = %data.display(), "ready");
    server.listen(listener);
    let announced = reachable.filter(|_| !args.no_announce).unwrap_or_default();
    let _announcement =
        Announcement::start(&announced, args.tls_cert.is_some()).inspect_err(|error| {
            tracing::warn!(%error, "cannot announce the server; players must type its address");
        });
    server.run(stop).await?;
    tracing::info!("stopped, with every game saved");
    Ok(ExitCode::SUCCESS)
}

fn config(args: &Args) -> Result<Config> {
    let mut config = Config::new(args.data.folder()?);
    (config.chat, config.hints) = (!args.no_chat, !args.no_hints);
    (config.key, config.public_url) = (args.key.clone(), args.public_url.clone());
    config.keep_games = args.keep_games;
    if let (Some(certificate), Some(key)) = (&args.tls_cert, &args.tls_key) {
        config.tls = Some(Tls::load(certificate, key)?);
    }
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

fn greet(listening: SocketAddr, others: &[String]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "listening on {listening}")?;
    if listening.ip().is_unspecified() {
        writeln!(out, "On this machine:     nimatron play {}", addresses::own(listening))?;
    } else if listening.ip().is_loopback() {
        writeln!(out, "On this machine only: nimatron play {listening}")?;
    }
    for address in others {
        writeln!(out, "From other machines: nimatron play {address}")?;
    }
    let invite =
        Invite::new(&others.first().cloned().unwrap_or_else(|| addresses::own(listening)), None);
    writeln!(out, "In a browser:        {}", invite.link)?;
    writeln!(out, "For a projector:     {}#wall", invite.link)?;
    let look = nimatron_client::screen::Look::detect();
    if out.is_terminal() && !others.is_empty() && !look.ascii {
        let (on, off) = if look.monochrome { ("", "") } else { ("\x1b[97;40m", "\x1b[0m") };
        invite.qr().iter().try_for_each(|line| writeln!(out, "{on}{line}{off}"))?;
    }
    Ok(())
}
