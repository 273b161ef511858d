//! Looks on the network for a server that has gone from its address.

use std::time::Duration;

use tokio::time::sleep;

use super::handshake::{self, Reconnected};
use super::options::Search;
use crate::{Options, ProvenServer, Route};

/// The pause before each search. Most breaks are over before the first.
const PAUSE: Duration = Duration::from_secs(3);

/// How to search, and the id to search for, if the server can be followed to another address.
pub(super) fn can_search(options: &Options) -> Option<(&Search, &str)> {
    let is_plain = matches!(&options.route, Route::Network(address) if !address.tls);
    Some((options.search.as_ref().filter(|_| is_plain)?, &options.server.as_ref()?.id))
}

/// Searches until the server is found and has welcomed us. With no way to search, it never ends.
pub(super) async fn find_moved_server(options: &Options) -> Reconnected {
    let Some((search, id)) = can_search(options) else { return std::future::pending().await };
    let mut elsewhere = options.clone();
    elsewhere.server = Some(ProvenServer { id: id.into(), is_direct: true });

    loop {
        sleep(PAUSE).await;
        for address in search().await {
            elsewhere.route = address.into();
            if let Ok((connection, welcome)) = handshake::sign_in(&elsewhere).await
                && let Some(found) = Reconnected::new(&elsewhere, connection, welcome).await
            {
                return found;
            }
        }
    }
}
