//! A server's address, as people type it.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use nimatron_protocol::DEFAULT_PORT;

/// Where a server is: `host`, `host:port`, `[v6]:port`, or a URL.
///
/// With no scheme, or `tcp://`, the transport is TCP lines. `ws://` and `http://` mean WebSocket,
/// and `tls://`, `wss://` and `https://` are the same over TLS.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub(crate) host: String,
    port: Option<u16>,
    pub(crate) tls: bool,
    /// The path of the WebSocket route; `None` for TCP lines.
    pub(crate) path: Option<String>,
}

impl Address {
    /// The ports to try. A web address that names none may be a server's own, or a proxy's.
    pub(crate) fn ports(&self) -> Vec<u16> {
        match (self.port, &self.path, self.tls) {
            (Some(port), ..) => vec![port],
            (None, None, _) => vec![DEFAULT_PORT],
            (None, Some(_), false) => vec![DEFAULT_PORT, 80],
            (None, Some(_), true) => vec![443, DEFAULT_PORT],
        }
    }

    /// The same for every way of writing one server's address, whatever the transport.
    pub fn identity(&self) -> String {
        let local = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
        let host = if self.host.parse().is_ok_and(local) { "localhost" } else { &self.host };
        let prefix = self.path.as_deref().and_then(|path| path.strip_suffix("/ws")).unwrap_or("");
        format!("{host}-{}{prefix}", self.port.unwrap_or(DEFAULT_PORT))
    }

    /// The URL of the server's page.
    pub(crate) fn page(&self) -> String {
        let prefix = self.path.as_deref().and_then(|path| path.strip_suffix("/ws"));
        let port = self.port.or(prefix.is_none().then_some(DEFAULT_PORT));
        let authority = port.map_or_else(|| self.bracketed_host(), |port| self.authority(port));
        format!("http{}://{authority}{}/", if self.tls { "s" } else { "" }, prefix.unwrap_or(""))
    }

    pub(crate) fn authority(&self, port: u16) -> String {
        format!("{}:{port}", self.bracketed_host())
    }

    fn bracketed_host(&self) -> String {
        if self.host.contains(':') { format!("[{}]", self.host) } else { self.host.clone() }
    }
}

impl Default for Address {
    /// The default port of this machine.
    fn default() -> Self {
        Self { host: "localhost".into(), port: None, tls: false, path: None }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(path) = &self.path else {
            let scheme = if self.tls { "tls://" } else { "" };
            return write!(f, "{scheme}{}", self.authority(self.port.unwrap_or(DEFAULT_PORT)));
        };
        let scheme = if self.tls { "wss" } else { "ws" };
        let authority =
            self.port.map_or_else(|| self.bracketed_host(), |port| self.authority(port));
        write!(f, "{scheme}://{authority}{path}")
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("tcp", text.trim()));
        let (web, tls) = match scheme.to_ascii_lowercase().as_str() {
            "tcp" => (false, false),
            "tls" => (false, true),
            "ws" | "http" => (true, false),
            "wss" | "https" => (true, true),
            _ => {
                return Err(
                    "use HOST, HOST:PORT, or a tcp://, tls://, ws://, wss:// or http:// URL".into(),
                );
            }
        };
        let rest = rest.split(['?', '#']).next().unwrap_or(rest);
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let prefix = path.trim_end_matches('/');
        if !web && !prefix.is_empty() {
            return Err("an address with a path needs ws:// or wss:// in front".into());
        }
        let (host, port) = split_authority(authority)?;
        let path = web.then(|| format!("{}/ws", prefix.strip_suffix("/ws").unwrap_or(prefix)));
        Ok(Self { host: host.to_lowercase(), port, tls, path })
    }
}

fn split_authority(authority: &str) -> Result<(&str, Option<u16>), String> {
    let (host, port) = if let Some(bracketed) = authority.strip_prefix('[') {
        let (host, after) = bracketed.split_once(']').ok_or("a [ needs its ], as in [::1]:7357")?;
        (host, (!after.is_empty()).then(|| after.strip_prefix(':').unwrap_or("?")))
    } else if authority.parse::<Ipv6Addr>().is_ok() {
        (authority, None)
    } else {
        authority.split_once(':').map_or((authority, None), |(host, port)| (host, Some(port)))
    };
    if host.is_empty() || host.contains(|c: char| !c.is_alphanumeric() && !"-._:%".contains(c)) {
        return Err("it needs a host name or an IP address, such as localhost:7357".into());
    }
    let port = port.map(|port| port.parse().ok().filter(|&port| port > 0));
    Ok((host, port.map(|port| port.ok_or("a port is a number from 1 to 65535")).transpose()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        for (typed, shown, identity) in [
            ("Pi.local", "pi.local:7357", "pi.local-7357"),
            (" 127.0.0.1:9 ", "127.0.0.1:9", "localhost-9"),
            ("[::1]:9", "[::1]:9", "localhost-9"),
            ("fd00::2", "[fd00::2]:7357", "fd00::2-7357"),
            ("tcp://pi:9/", "pi:9", "pi-9"),
            ("tls://pi", "tls://pi:7357", "pi-7357"),
            ("WS://pi:9", "ws://pi:9/ws", "pi-9"),
            ("ws://pi:9/ws", "ws://pi:9/ws", "pi-9"),
            ("http://pi:9/#K7QF2M", "ws://pi:9/ws", "pi-9"),
            ("https://pi/nim/", "wss://pi/nim/ws", "pi-7357/nim"),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!(
                (address.to_string().as_str(), address.identity().as_str()),
                (shown, identity)
            );
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for typed in [
            "", ":9", "pi:", "pi:0", "pi:70000", "pi:x", "[::1", "[::1]9", "ftp://pi", "pi/x",
            "a b",
        ] {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}
