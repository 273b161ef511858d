//! A range of IP addresses.

use std::net::IpAddr;
use std::str::FromStr;

use ipnet::IpNet;

/// A range of IP addresses, read from text such as `10.0.0.0/8`, `fd00::/64` or `127.0.0.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Network(IpNet);

/// The text is not a [`Network`].
#[derive(Debug, thiserror::Error)]
#[error("give an IP address or a range of them, such as 127.0.0.1 or 10.0.0.0/8")]
#[non_exhaustive]
pub struct NetworkError;

impl Network {
    /// Whether an address is in the range. An IPv4 address is the same when written as IPv6.
    pub fn contains(&self, address: IpAddr) -> bool {
        let is_mapped_range = self.0.addr().to_canonical() != self.0.addr();
        match address.to_canonical() {
            IpAddr::V4(v4) if is_mapped_range => self.0.contains(&IpAddr::V6(v4.to_ipv6_mapped())),
            address => self.0.contains(&address),
        }
    }
}

impl FromStr for Network {
    type Err = NetworkError;

    fn from_str(text: &str) -> Result<Self, NetworkError> {
        let text = text.trim();
        match text.parse::<IpAddr>() {
            Ok(address) => Ok(Self(address.into())),
            Err(_) => text.parse().map(Self).map_err(|_| NetworkError),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_holds_its_addresses_however_they_are_written() {
        for (range, address, is_inside) in [
            ("10.0.0.0/8", "10.9.8.7", true),
            ("10.0.0.1/8", "::ffff:10.9.8.7", true),
            ("::ffff:10.0.0.0/104", "10.9.8.7", true),
            ("10.0.0.0/8", "11.0.0.0", false),
            ("127.0.0.1", "127.0.0.1", true),
            ("127.0.0.1", "127.0.0.2", false),
            ("fd00::/64", "fd00::5", true),
            ("::/0", "10.0.0.1", false),
        ] {
            let network: Network = range.parse().unwrap();
            assert_eq!(network.contains(address.parse().unwrap()), is_inside, "{range} {address}");
        }
        for text in ["", "localhost", "10.0.0.0/33", "10.0.0.1:80"] {
            assert!(text.parse::<Network>().is_err(), "{text}");
        }
    }
}
