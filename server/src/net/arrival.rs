//! A connection that has been accepted, and what may cut it short before the hub knows of it.

use std::net::IpAddr;
use std::time::Duration;

use nimatron_protocol::Refusal;
use tokio::time::{Instant, sleep};

use super::address::Peer;
use super::admission::Permit;
use super::client::Client;

/// How long a connection that has no place is given to show what it wants, TLS included.
pub(super) const PLACE_WAIT: Duration = Duration::from_secs(2);

pub(super) struct Arrival {
    pub peer: Peer,
    pub accepted_at: Instant,
    pub permit: Permit,
}

impl Arrival {
    /// Waits until the connection is evicted, or is refused the place that it lacks.
    pub async fn turned_away(&self) -> Refusal {
        if !self.permit.has_place() {
            sleep(PLACE_WAIT.saturating_sub(self.accepted_at.elapsed())).await;
        }
        // It may be a person, who is slow to type and has every right to a place.
        if !self.permit.has_place()
            && let Err(refusal) = self.permit.claim(self.peer.address)
        {
            return refusal;
        }
        self.permit.evicted().await
    }

    /// The connection as the hub is to know it, with its time for `hello` running from `since`.
    pub fn client(&self, address: IpAddr, since: Instant) -> Client {
        let is_forwarded = address != self.peer.address;
        let exact_address = if is_forwarded { address } else { self.peer.exact_address };
        Client { address, exact_address, accepted_at: since }
    }
}
