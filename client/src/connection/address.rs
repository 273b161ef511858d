//! A server's address, as people type it.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use nimatron_protocol::DEFAULT_PORT;

const BAD_PORT: &str = "a port is a number from 1 to 65535";

/// Where a server is: `host`, `host:port`, `[v6]:port`, or a URL.
///
/// With no scheme, or `tcp://`, the transport is TCP lines. `ws://` and `http://` mean WebSocket,
/// and `tls://`, `wss://` and `https://` are the same over TLS.
///
/// A server of several nodes may have several addresses, with commas between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub(super) host: String,
    port: Option<u16>,
    pub(super) tls: bool,
    /// The path of the WebSocket route; `None` for TCP lines.
    pub(super) path: Option<String>,
    pass: Option<String>,
    code: Option<String>,
    /// The addresses after the first. Every other field describes the first.
    others: Vec<Self>,
}

impl Address {
    /// Each of the addresses that were given, by itself.
    pub fn each(&self) -> Vec<Self> {
        let first = Self { others: Vec::new(), ..self.clone() };
        [&[first], &self.others[..]].concat()
    }

    /// The ports to try. A web address that names none may be a server's own, or a proxy's.
    pub(super) fn ports(&self) -> Vec<u16> {
        match self.port {
            Some(port) => vec![port],
            None if self.path.is_none() => vec![DEFAULT_PORT],
            None if self.tls => vec![443, DEFAULT_PORT],
            None => vec![DEFAULT_PORT, 80],
        }
    }

    /// The same address, with or without TLS.
    pub(super) fn with_tls(&self, tls: bool) -> Self {
        Self { tls, ..self.clone() }
    }

    /// A text that is the same for every way of writing one server's address, on any transport.
    pub fn identity(&self) -> String {
        let host = if self.is_local() { "localhost" } else { &self.host };
        let port = self.port.unwrap_or(DEFAULT_PORT);
        format!("{host}-{port}{}", self.path_prefix())
    }

    /// The pass in an invite's link, which takes the place of the server's key.
    pub fn pass(&self) -> Option<&str> {
        self.pass.as_deref()
    }

    /// The code of the game, tournament or class that an invite's link is for.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// Whether it leads to this machine, whatever network that is on.
    pub fn is_local(&self) -> bool {
        self.host == "localhost"
            || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
    }

    /// The URL of the server's page.
    pub(crate) fn page(&self) -> String {
        let scheme = if self.tls { "https" } else { "http" };
        format!("{scheme}://{}{}/", self.authority(self.shown_port()), self.path_prefix())
    }

    /// The host and any port, as they are written in a URL.
    pub(super) fn authority(&self, port: Option<u16>) -> String {
        let host =
            if self.host.contains(':') { format!("[{}]", self.host) } else { self.host.clone() };
        match port {
            Some(port) => format!("{host}:{port}"),
            None => host,
        }
    }

    /// The port to write out. A web address that names none stays so, since it has several to try.
    fn shown_port(&self) -> Option<u16> {
        if self.path.is_some() { self.port } else { self.port.or(Some(DEFAULT_PORT)) }
    }

    /// The folder that a proxy has put the server under, such as `/nim`. Usually it is empty.
    fn path_prefix(&self) -> &str {
        self.path.as_deref().and_then(|path| path.strip_suffix("/ws")).unwrap_or("")
    }

    /// Reads an address that is not a list.
    fn parse_one(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("tcp", text));
        let scheme = scheme.to_ascii_lowercase();
        let is_web = matches!(scheme.as_str(), "ws" | "wss" | "http" | "https");
        let tls = matches!(scheme.as_str(), "tls" | "wss" | "https");
        if !is_web && !tls && scheme != "tcp" {
            return Err(
                "use HOST, HOST:PORT, or a tcp://, tls://, ws://, wss:// or http:// URL".into()
            );
        }

        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let path = path.trim_end_matches('/');
        if !is_web && !path.is_empty() {
            return Err("an address with a path needs ws:// or wss:// in front".into());
        }
        let prefix = path.strip_suffix("/ws").unwrap_or(path);

        let (host, port) = split_authority(authority)?;
        Ok(Self {
            host: parse_host(host)?,
            port: port.map(parse_port).transpose()?,
            tls,
            path: is_web.then(|| format!("{prefix}/ws")),
            pass: query.split('&').find_map(|field| field.strip_prefix("pass=")).map(String::from),
            code: invited_code(fragment),
            others: Vec::new(),
        })
    }
}

impl Default for Address {
    /// The default port of this machine.
    fn default() -> Self {
        Self {
            host: "localhost".into(),
            port: None,
            tls: false,
            path: None,
            pass: None,
            code: None,
            others: Vec::new(),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = match (&self.path, self.tls) {
            (None, false) => "",
            (None, true) => "tls://",
            (Some(_), false) => "ws://",
            (Some(_), true) => "wss://",
        };
        let path = self.path.as_deref().unwrap_or("");
        write!(f, "{scheme}{}{path}", self.authority(self.shown_port()))?;
        self.others.iter().try_for_each(|other| write!(f, ",{other}"))
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((first, others)) = text.split_once(',') else { return Self::parse_one(text) };
        // One URL may have a comma in its path.
        if text.matches("://").count() <= 1
            && let Ok(one) = Self::parse_one(text)
        {
            return Ok(one);
        }

        let first = Self::parse_one(first)?;
        let others = others.split(',').filter(|other| !other.trim().is_empty());
        let others: Vec<Self> = others.map(Self::parse_one).collect::<Result<_, _>>()?;
        if others.iter().any(|other| other.tls != first.tls) {
            return Err(
                "put tls://, wss:// or https:// before every address, or before none".into()
            );
        }
        Ok(Self { others, ..first })
    }
}

/// An invite ends in `#K7QF2M` or `#class/K7QF2M`. The page's other addresses are in small letters.
fn invited_code(fragment: &str) -> Option<String> {
    let code = fragment.strip_prefix("class/").unwrap_or(fragment);
    let is_code = !code.is_empty() && code.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9'));
    is_code.then(|| code.into())
}

/// Splits `host:port` or `[v6]:port` into the host and whatever stands for the port.
fn split_authority(authority: &str) -> Result<(&str, Option<&str>), String> {
    if let Some(bracketed) = authority.strip_prefix('[') {
        let (host, after) = bracketed.split_once(']').ok_or("a [ needs its ], as in [::1]:7357")?;
        if after.is_empty() {
            return Ok((host, None));
        }
        let port = after.strip_prefix(':').ok_or(BAD_PORT)?;
        return Ok((host, Some(port)));
    }

    match authority.split_once(':') {
        Some((host, port)) if authority.parse::<Ipv6Addr>().is_err() => Ok((host, Some(port))),
        _ => Ok((authority, None)),
    }
}

fn parse_host(host: &str) -> Result<String, String> {
    let is_allowed = |c: char| c.is_alphanumeric() || "-._:%".contains(c);
    if host.is_empty() || !host.chars().all(is_allowed) {
        return Err("it needs a host name or an IP address, such as localhost:7357".into());
    }
    Ok(host.to_lowercase())
}

fn parse_port(port: &str) -> Result<u16, String> {
    match port.parse() {
        Ok(port @ 1..) => Ok(port),
        _ => Err(BAD_PORT.into()),
    }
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
            ("https://pi/a,b", "wss://pi/a,b/ws", "pi-7357/a,b"),
            ("pi, tau:9,", "pi:7357,tau:9", "pi-7357"),
            ("https://pi/,tls://tau", "wss://pi/ws,tls://tau:7357", "pi-7357"),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!(address.to_string(), shown);
            assert_eq!(address.identity(), identity);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for typed in [
            "",
            ":9",
            "pi:",
            "pi:0",
            "pi:70000",
            "pi:x",
            "[::1",
            "[::1]9",
            "ftp://pi",
            "pi/x",
            "a b",
            ",pi",
            "pi,a b",
            "tls://pi,tau",
        ] {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}
