//! `nimatron serve`.

mod banner;
mod console;
mod flags;
mod queue;

use std::process::ExitCode;

use anyhow::Result;
use nimatron_server::Server;

pub use flags::Args;

use self::banner::Banner;
use self::console::Console;
use crate::network::discovery::{Announcement, Transport};
use crate::network::{AddressWatcher, listen};
use crate::{output, signals};

/// Serves until it is told to stop. It reports a failure itself, through the console's queue, since
/// the usual report would wait for ever on a blocked standard error.
pub async fn run(args: Args) -> Result<ExitCode> {
    let console = Console::open(args.log, args.log_json);
    let served = serve(&args, &console).await;

    console.flush();
    match served {
        Ok(()) => {
            tracing::info!("stopped, with every game saved");
            Ok(ExitCode::SUCCESS)
        }
        Err(error) => {
            console.stderr.push(&output::error_line(&error));
            Ok(ExitCode::FAILURE)
        }
    }
}

async fn serve(args: &Args, console: &Console) -> Result<()> {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    // A node may have to wait for its database. It has nothing to save until then, so a signal ends it.
    let stop = if args.is_node() { None } else { Some(signals::stop_requested()?) };
    let mut config = args.config()?;
    let data = config.data.clone();

    let listener = match listen::bind(args.listen) {
        Ok(listener) => listener,
        Err(error) => {
            // If another server has the folder too, that is the error: a new port would not help.
            if !args.is_node() {
                Server::open(config)?;
            }
            return Err(error);
        }
    };
    let listening = listener.local_addr()?;

    let transport = if config.tls.is_some() { Transport::Tls } else { Transport::Tcp };
    let public_url = config.public_url.clone();
    let addresses = listen::lan_addresses_at_start(listening);
    config.lan_address = addresses.first().map(|&address| transport.url(address));
    let best_address = addresses.first().map(ToString::to_string);
    let own_address = best_address.unwrap_or_else(|| listen::local_address(listening));
    config.node = args.node(own_address)?;
    let database = config.node.as_ref().map(|node| node.database.to_string());

    let mut server = Server::open(config)?;
    let stop = match stop {
        Some(stop) => stop,
        None => signals::stop_requested()?,
    };
    server.try_listen(listener)?;
    let banner = Banner { listening, transport, public_url, pass: server.pass().map(String::from) };
    console.stdout.push(&banner.at_start(&addresses));
    // Where both streams go to one place, the banner's first line must come before the log's.
    console.flush();
    tracing::info!(data = %data.display(), database, "ready");

    let announcement = (!args.no_announce).then(|| Announcement::new(transport));
    let lan_address = server.lan_address();
    let stdout = console.stdout.clone();
    let _watcher = AddressWatcher::start(listening, addresses, announcement, move |addresses| {
        lan_address.set(addresses.first().map(|&address| transport.url(address)));
        tracing::info!(?addresses, "the network has changed");
        if let Some(text) = banner.after_change(addresses) {
            stdout.push(&text);
        }
    })?;

    Ok(server.run(stop).await?)
}
