//! `nimatron serve`.

mod banner;
mod flags;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::process::ExitCode;

use anyhow::Result;
use nimatron_server::Server;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub use flags::Args;

use crate::network::discovery::{Announcement, Transport};
use crate::network::listen;
use crate::signals;

pub async fn run(args: Args) -> Result<ExitCode> {
    start_logging(&args);
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let stop = signals::stop_requested()?;
    let mut config = args.config()?;
    let data = config.data.clone();

    let listener = match listen::bind(args.listen) {
        Ok(listener) => listener,
        Err(error) => {
            // If another server has the folder too, that is the error: a new port would not help.
            Server::open(config)?;
            return Err(error);
        }
    };
    let listening = listener.local_addr()?;

    let transport = if config.tls.is_some() { Transport::Tls } else { Transport::Tcp };
    let lan_addresses = listen::lan_addresses(listening);
    let lan_urls: Vec<String> =
        lan_addresses.iter().map(|address| format!("{}{address}", transport.prefix())).collect();
    config.lan_address = lan_urls.first().cloned();
    let public_urls = match &config.public_url {
        Some(url) => vec![url.clone()],
        None => lan_urls,
    };

    let mut server = Server::open(config)?;
    // Whoever started us may have read the first line and closed the pipe.
    let _ = banner::print(listening, &public_urls);
    tracing::info!(data = %data.display(), "ready");
    server.listen(listener);
    let _announcement = if args.no_announce { None } else { announce(&lan_addresses, transport) };

    server.run(stop).await?;
    tracing::info!("stopped, with every game saved");
    Ok(ExitCode::SUCCESS)
}

fn announce(addresses: &[SocketAddr], transport: Transport) -> Option<Announcement> {
    match Announcement::start(addresses, transport) {
        Ok(announcement) => announcement,
        Err(error) => {
            tracing::warn!(%error, "cannot announce the server; players must type its address");
            None
        }
    }
}

fn start_logging(args: &Args) {
    let layer = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let layer = if args.log_json {
        layer.json().flatten_event(true).boxed()
    } else {
        let has_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        layer.with_ansi(has_colour).boxed()
    };

    // Only our own lines are logged: the WebSocket library would log whole frames, tokens and all.
    let filter = Targets::new().with_target("nimatron", args.log);
    tracing_subscriber::registry().with(layer.with_filter(filter)).init();
}
