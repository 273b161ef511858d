//! Whom a piece of work or memory is charged to.

use std::net::{IpAddr, Ipv6Addr};

use super::PlayerId;

/// A player at an address. Both are charged, since anyone can become as many players as they like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Owner {
    pub address: IpAddr,
    /// There is none before `hello`.
    pub player: Option<PlayerId>,
}

impl Owner {
    /// Stands for the address of whoever has not connected since the server started.
    pub const NO_ADDRESS: IpAddr = IpAddr::V6(Ipv6Addr::UNSPECIFIED);

    /// The owner of what the server does of its own accord.
    pub const SERVER: Self = Self { address: Self::NO_ADDRESS, player: None };
}
