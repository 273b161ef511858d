//! Which address a client is counted under.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use hyper::HeaderMap;

use crate::config::Network;

/// Stands for a forwarded client that seems to be on loopback, which it must not be trusted as.
const UNKNOWN: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// The other end of a socket.
#[derive(Clone, Copy, Debug)]
pub(super) struct Peer {
    /// The address that it is counted under, unless it forwards for a client.
    pub address: IpAddr,
    /// The address that it really has.
    pub exact_address: IpAddr,
    pub is_trusted_proxy: bool,
}

impl Peer {
    /// This machine is the same by whichever of its own addresses it comes.
    pub fn new(remote: IpAddr, local: Option<IpAddr>, proxies: &[Network]) -> Self {
        let remote = remote.to_canonical();
        let is_own = local.is_some_and(|local| local.to_canonical() == remote);
        let address = if is_own && !remote.is_loopback() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            counted_as(remote)
        };
        Self { address, exact_address: remote, is_trusted_proxy: is_trusted(remote, proxies) }
    }

    /// The address that a request with these headers is counted under.
    ///
    /// Each proxy adds the address of its own peer to the end of `X-Forwarded-For`. So the list is
    /// read backwards, and only for as long as each entry was written by a trusted proxy.
    pub fn client_of(&self, headers: &HeaderMap, proxies: &[Network]) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for");
        if !self.is_trusted_proxy || lines.iter().next().is_none() {
            return self.address;
        }

        let entries = lines.iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        let mut client = self.address;
        for entry in entries.rev().map_while(parse_entry) {
            client = entry;
            if !is_trusted(client, proxies) {
                break;
            }
        }
        if client.is_loopback() { UNKNOWN } else { counted_as(client) }
    }
}

fn is_trusted(address: IpAddr, proxies: &[Network]) -> bool {
    proxies.iter().any(|network| network.contains(address))
}

/// An address that may have a port, or brackets, or both.
fn parse_entry(entry: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(entry).ok()?.trim();
    let address = match text.parse::<SocketAddr>() {
        Ok(with_port) => with_port.ip(),
        Err(_) => text.trim_start_matches('[').trim_end_matches(']').parse().ok()?,
    };
    Some(address.to_canonical())
}

/// An IPv6 address counts as the first of its /64, since one machine can take any address in that.
/// A class on one network is then one address, as it is behind an IPv4 router.
fn counted_as(address: IpAddr) -> IpAddr {
    let IpAddr::V6(v6) = address else { return address };
    match v6.segments() {
        _ if v6.is_loopback() => address,
        // A translator (RFC 6052) gives the whole IPv4 internet addresses in this one /64.
        [0x64, 0xff9b, 0, 0, 0, 0, _, _] => address,
        _ => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use hyper::header::HeaderValue;

    use super::*;

    fn client(remote: &str, lines: &[&[u8]]) -> String {
        let proxies = ["127.0.0.1", "10.0.0.0/8", "fd00::1"].map(|text| text.parse().unwrap());
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append("X-Forwarded-For", HeaderValue::from_bytes(line).unwrap());
        }
        let peer = Peer::new(remote.parse().unwrap(), Some([192, 0, 2, 1].into()), &proxies);
        peer.client_of(&headers, &proxies).to_string()
    }

    #[test]
    fn a_peer_is_counted_under_its_address_or_its_64() {
        for (remote, counted) in [
            ("203.0.113.9", "203.0.113.9"),
            ("::ffff:203.0.113.9", "203.0.113.9"),
            ("192.0.2.1", "127.0.0.1"),
            ("127.0.0.2", "127.0.0.2"),
            ("::1", "::1"),
            ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
            ("fe80::1234", "fe80::"),
            ("64:ff9b::cb00:7109", "64:ff9b::cb00:7109"),
        ] {
            assert_eq!(client(remote, &[]), counted);
        }
    }

    #[test]
    fn the_client_is_the_last_entry_that_is_no_trusted_proxy() {
        let cases: [(&[&[u8]], &str); _] = [
            (&[b"203.0.113.9"], "203.0.113.9"),
            (&[b"1.1.1.1, 203.0.113.9,10.0.0.7"], "203.0.113.9"),
            (&[b"1.1.1.1", b"203.0.113.9", b"10.0.0.7"], "203.0.113.9"),
            (&[b"\xff, 203.0.113.9:4711"], "203.0.113.9"),
            (&[b"::ffff:203.0.113.9"], "203.0.113.9"),
            (&[b"[2001:db8::5]:4711"], "2001:db8::"),
            (&[b"[2001:db8::5]"], "2001:db8::"),
            (&[b"1.1.1.1, fd00::2, fd00::1"], "fd00::"),
            (&[b"10.0.0.8, 10.0.0.7"], "10.0.0.8"),
            (&[b"1.1.1.1, unknown, 10.0.0.7"], "10.0.0.7"),
            (&[b"1.1.1.1, unknown"], "10.0.0.1"),
            (&[b"1.1.1.1", b""], "10.0.0.1"),
        ];
        for (lines, counted) in cases {
            assert_eq!(client("10.0.0.1", lines), counted, "{lines:?}");
        }
    }

    #[test]
    fn nobody_else_is_believed() {
        assert_eq!(client("203.0.113.9", &[b"1.1.1.1"]), "203.0.113.9");
        assert_eq!(client("fd00::2", &[b"1.1.1.1"]), "fd00::");
    }

    #[test]
    fn a_forwarded_client_is_never_on_loopback() {
        for line in ["127.0.0.1", "127.0.0.9", "[::1]:80", "::ffff:127.0.0.1", "unknown", ""] {
            assert_eq!(client("127.0.0.1", &[line.as_bytes()]), "0.0.0.0", "{line}");
        }
    }
}
