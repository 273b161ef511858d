//! What is known of a connection before it has sent a request.

use std::net::IpAddr;

use tokio::time::Instant;

/// The other end of a connection.
#[derive(Clone, Copy)]
pub(super) struct Client {
    /// The address that it is counted under.
    pub address: IpAddr,
    /// The address that it really has, as far as that is known.
    pub exact_address: IpAddr,
    /// Its time to say `hello` runs from here.
    pub accepted_at: Instant,
}

impl Client {
    /// A client that has just connected.
    pub fn new(address: IpAddr) -> Self {
        Self { address, exact_address: address, accepted_at: Instant::now() }
    }
}
