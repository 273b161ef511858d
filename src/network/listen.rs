//! Where a server listens, and the addresses at which other machines can reach it.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use anyhow::{Result, anyhow};
use nimatron_protocol::DEFAULT_PORT;
use tokio::net::TcpListener;

/// How the adapters of containers and virtual machines are named. Other machines cannot reach them.
const VIRTUAL_ADAPTERS: &[&str] = &[
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vboxnet",
    "virtualbox",
    "lxc",
    "lxd",
    "cni",
    "podman",
];

/// Reads the value of `--listen`. Of a host name's addresses, an IPv4 one is preferred.
pub fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let addresses = text.to_socket_addrs().into_iter().flatten();
    addresses
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or("give an address and a port, such as 0.0.0.0:7357 or [::1]:0")
}

/// Listens at an address, or on the usual port of every interface.
pub fn bind(address: Option<SocketAddr>) -> Result<TcpListener> {
    match address {
        Some(address) => {
            nimatron_server::bind(address).map_err(|error| bind_error(&address.to_string(), &error))
        }
        None => nimatron_server::bind_everywhere(DEFAULT_PORT)
            .map_err(|error| bind_error(&format!("port {DEFAULT_PORT}"), &error)),
    }
}

fn bind_error(address: &str, error: &io::Error) -> anyhow::Error {
    if error.kind() == io::ErrorKind::AddrInUse {
        anyhow!("{address} is in use; stop the server that has it, or choose another with --listen")
    } else {
        anyhow!("cannot listen on {address} ({error}); choose another address with --listen")
    }
}

/// What someone on this machine can type to reach a listener.
pub fn local_address(listening: SocketAddr) -> String {
    if listening.ip().is_unspecified() {
        format!("localhost:{}", listening.port())
    } else {
        listening.to_string()
    }
}

/// What others can type to reach a listener, the likeliest first. It is empty if nobody else can.
pub fn lan_addresses(listening: SocketAddr) -> io::Result<Vec<SocketAddr>> {
    if listening.ip().is_loopback() {
        return Ok(Vec::new());
    }

    // An adapter that is switched off or unplugged may keep its address.
    let mut adapters = if_addrs::get_if_addrs()?
        .into_iter()
        .filter(if_addrs::Interface::is_oper_up)
        .map(|adapter| Adapter { ip: adapter.ip(), name: adapter.name });

    if !listening.ip().is_unspecified() {
        let is_up = adapters.any(|adapter| adapter.ip == listening.ip().to_canonical());
        return Ok(if is_up { vec![listening] } else { Vec::new() });
    }
    let served = adapters.filter(|adapter| adapter.ip.is_ipv4() || listening.is_ipv6()).collect();
    Ok(rank(served).into_iter().map(|ip| SocketAddr::new(ip, listening.port())).collect())
}

/// The same as [`lan_addresses`], for a server that must start even if the adapters cannot be listed.
pub fn lan_addresses_at_start(listening: SocketAddr) -> Vec<SocketAddr> {
    or_listening(lan_addresses(listening), listening)
}

/// With no list, the one address that a listener was given is the best guess.
fn or_listening(listed: io::Result<Vec<SocketAddr>>, listening: SocketAddr) -> Vec<SocketAddr> {
    match listed {
        Ok(addresses) => addresses,
        Err(_) if listening.ip().is_unspecified() => Vec::new(),
        Err(_) => vec![listening],
    }
}

/// One address of one of this machine's network adapters.
struct Adapter {
    name: String,
    ip: IpAddr,
}

impl Adapter {
    fn is_usable(&self) -> bool {
        let is_link_local = matches!(self.ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
        !self.ip.is_loopback() && !is_link_local
    }

    /// Whether it made up its address, as an adapter does when no router gives it one.
    fn is_self_assigned(&self) -> bool {
        matches!(self.ip, IpAddr::V4(ip) if ip.is_link_local())
    }

    fn is_virtual(&self) -> bool {
        let name = self.name.to_lowercase();
        VIRTUAL_ADAPTERS.iter().any(|prefix| name.starts_with(prefix))
    }
}

/// The usable addresses, IPv4 first and self-assigned ones last. Virtual adapters count only where
/// there is no other.
fn rank(mut adapters: Vec<Adapter>) -> Vec<IpAddr> {
    adapters.retain(Adapter::is_usable);
    if !adapters.iter().all(Adapter::is_virtual) {
        adapters.retain(|adapter| !adapter.is_virtual());
    }
    adapters.sort_by_key(|adapter| (adapter.is_self_assigned(), adapter.ip.is_ipv6()));
    adapters.iter().map(|adapter| adapter.ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(adapters: &[(&str, &str)]) -> Vec<String> {
        let adapters = adapters
            .iter()
            .map(|(name, ip)| Adapter { name: name.to_string(), ip: ip.parse().unwrap() })
            .collect();
        rank(adapters).iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn a_failed_listing_leaves_the_address_that_was_given() {
        let failed = || Err(io::ErrorKind::PermissionDenied.into());
        let given = "192.168.1.5:7357".parse().unwrap();
        assert_eq!(or_listening(failed(), given), [given]);
        assert_eq!(or_listening(Ok(Vec::new()), given), []);
        assert_eq!(or_listening(failed(), "[::]:7357".parse().unwrap()), []);
    }

    #[test]
    fn addresses_that_others_can_reach_come_first() {
        let adapters = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("VMware Network Adapter VMnet8", "192.168.80.1"),
            ("eth0", "169.254.3.4"),
            ("wlan0", "fe80::1"),
            ("wlan0", "fd00::5"),
            ("wlan0", "192.168.1.5"),
        ];
        assert_eq!(ranked(&adapters), ["192.168.1.5", "fd00::5", "169.254.3.4"]);
        assert_eq!(ranked(&adapters[..2]), ["172.17.0.1"]);
    }
}
