//! Which server a command works with.

use std::fmt;
use std::net::SocketAddr;

use anyhow::{Result, bail};
use nimatron_client::Address;
use nimatron_protocol::Welcome;

use super::discovery;
use crate::flags;

/// A server to connect to.
pub enum Target {
    /// A server that is another program, on this machine or any other.
    Remote(Address),
    /// A server inside this program, with the player's own store and no port.
    BuiltIn,
    /// The built-in server, open to the network at an address, or else on every interface.
    Hosted(Option<SocketAddr>),
}

impl Target {
    /// The server that the flags name, the one on this machine, or the only one on the network.
    pub async fn find(flags: &flags::Connection) -> Result<Self> {
        if let Some(address) = &flags.server {
            return Ok(Self::Remote(address.clone()));
        }
        match &discovery::nearest().await[..] {
            [(_, address)] => Ok(Self::Remote(address.clone())),
            [] => bail!(
                "no server on this machine, and none answered on the network (which may block \
                 multicast); give its address, or start one with `nimatron serve`"
            ),
            several => {
                let listed: Vec<String> =
                    several.iter().map(|(name, address)| format!("{address} ({name})")).collect();
                bail!(
                    "there are {} servers on this network; give the address of one: {}",
                    listed.len(),
                    listed.join(", ")
                )
            }
        }
    }

    /// The address to put in invites.
    pub fn for_others(&self, welcome: &Welcome) -> String {
        welcome.address.clone().unwrap_or_else(|| self.to_string())
    }

    /// The server that the flags name, or else the built-in one.
    pub fn named_or_built_in(flags: &flags::Connection) -> Self {
        flags.server.clone().map_or(Self::BuiltIn, Self::Remote)
    }

    /// Where to look for past games: the server that the flags name, or both on this machine.
    pub fn for_past_games(flags: &flags::Connection) -> Vec<Self> {
        match &flags.server {
            Some(address) => vec![Self::Remote(address.clone())],
            None if flags.link.is_some() => vec![Self::Remote(Address::default())],
            None => vec![Self::BuiltIn, Self::Remote(Address::default())],
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Remote(address) => address.fmt(f),
            Self::BuiltIn | Self::Hosted(_) => f.write_str("the built-in server"),
        }
    }
}
