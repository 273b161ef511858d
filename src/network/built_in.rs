//! Runs a server inside this program, for as long as a command needs it.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Result;
use nimatron_client::Route;
use nimatron_server::{Config, Server};

use super::discovery::{Announcement, Transport};
use super::{AddressWatcher, listen};

/// Runs a server with no port until `work` is done. The work is given the route to it.
pub async fn serve<T>(config: Config, work: impl AsyncFnOnce(Route) -> Result<T>) -> Result<T> {
    run(Server::open(config)?, work).await
}

/// The same as [`serve`], but the server also listens and is announced on the network.
pub async fn host<T>(
    mut config: Config,
    address: Option<SocketAddr>,
    work: impl AsyncFnOnce(Route) -> Result<T>,
) -> Result<T> {
    let listener = match listen::bind(address) {
        // Any port will do where the usual one is taken, since the server is announced.
        Err(_) if address.is_none() => nimatron_server::bind_everywhere(0)?,
        bound => bound?,
    };
    let listening = listener.local_addr()?;
    let addresses = listen::lan_addresses_at_start(listening);
    config.lan_address = Some(address_for_invites(listening, &addresses));

    let mut server = Server::open(config)?;
    server.try_listen(listener)?;

    let announcement = Some(Announcement::new(Transport::Tcp));
    let lan_address = server.lan_address();
    let _watcher = AddressWatcher::start(listening, addresses, announcement, move |addresses| {
        lan_address.set(Some(address_for_invites(listening, addresses)));
    })?;
    run(server, work).await
}

/// The likeliest of a listener's addresses. With no network, one for this machine's other terminals.
fn address_for_invites(listening: SocketAddr, addresses: &[SocketAddr]) -> String {
    match addresses.first() {
        Some(address) => address.to_string(),
        None => listen::local_address(listening),
    }
}

async fn run<T>(server: Server, work: impl AsyncFnOnce(Route) -> Result<T>) -> Result<T> {
    let connector = server.local_connector();
    let route = Route::Local(Arc::new(move || connector.connect()));

    let mut result = None;
    server.run(async { result = Some(work(route).await) }).await?;
    result.expect("a server that has not failed runs until the work is done")
}
