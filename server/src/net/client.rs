//! What is known of a connection before it has sent a request.

use std::net::IpAddr;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

/// The other end of a connection.
#[derive(Clone)]
pub(super) struct Client {
    /// The address that it is counted under.
    pub address: IpAddr,
    /// The address that it really has, as far as that is known.
    pub exact_address: IpAddr,
    /// Its time to say `hello` runs from here.
    pub accepted_at: Instant,
    /// Cancelled when the server is full, and needs this connection's place for another.
    pub evicted: CancellationToken,
}

impl Client {
    /// A client that has just connected.
    pub fn new(address: IpAddr) -> Self {
        Self {
            address,
            exact_address: address,
            accepted_at: Instant::now(),
            evicted: CancellationToken::new(),
        }
    }
}
