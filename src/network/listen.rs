//! Where a server listens, and the addresses at which other machines can reach it.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use anyhow::{Result, anyhow};
use nimatron_protocol::DEFAULT_PORT;
use tokio::net::TcpListener;

/// Adapters of containers and virtual machines, whose addresses the rest of the network cannot reach.
const VIRTUAL: &[&str] =
    &["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "cni", "podman"];

pub fn parse_listen(text: &str) -> Result<SocketAddr, String> {
    let found: Vec<SocketAddr> = text.to_socket_addrs().into_iter().flatten().collect();
    let chosen = found.iter().find(|address| address.is_ipv4()).or(found.first());
    chosen
        .copied()
        .ok_or_else(|| "give an address and a port, such as 0.0.0.0:7357 or [::1]:0".into())
}

/// Listens at an address, or on the usual port of every interface.
pub fn bind(address: Option<SocketAddr>) -> Result<TcpListener> {
    let bound = address
        .map_or_else(|| nimatron_server::bind_everywhere(DEFAULT_PORT), nimatron_server::bind);
    bound.map_err(|error| {
        let place = address.map_or_else(|| format!("port {DEFAULT_PORT}"), |address| address.to_string());
        match error.kind() {
            io::ErrorKind::AddrInUse => {
                anyhow!("{place} is in use; stop the server that has it, or choose another with --listen")
            }
            _ => anyhow!("cannot listen on {place} ({error}); choose another address with --listen"),
        }
    })
}

/// What this machine can type to reach a listener.
pub fn own(listening: SocketAddr) -> String {
    if listening.ip().is_unspecified() {
        format!("localhost:{}", listening.port())
    } else {
        listening.to_string()
    }
}

/// What others can type to reach a listener, the likeliest first. Empty if nobody else can.
pub fn reachable(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Vec::from_iter((!listening.ip().is_loopback()).then_some(listening));
    }
    let adapters = if_addrs::get_if_addrs().unwrap_or_default();
    let found = adapters.iter().map(|adapter| (adapter.name.as_str(), adapter.ip()));
    rank(found.filter(|(_, ip)| ip.is_ipv4() || listening.is_ipv6()))
        .into_iter()
        .map(|ip| SocketAddr::new(ip, listening.port()))
        .collect()
}

/// Virtual adapters count only where there is no other.
fn rank<'a>(adapters: impl Iterator<Item = (&'a str, IpAddr)>) -> Vec<IpAddr> {
    let usable = |ip: &IpAddr| {
        !ip.is_loopback() && !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
    };
    let is_virtual =
        |name: &str| VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
    let (mut real, other): (Vec<_>, Vec<_>) =
        adapters.filter(|(_, ip)| usable(ip)).partition(|(name, _)| !is_virtual(name));
    if real.is_empty() {
        real = other;
    }
    real.sort_by_key(|(_, ip)| ip.is_ipv6());
    real.into_iter().map(|(_, ip)| ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(adapters: &[(&str, &str)]) -> Vec<String> {
        let parsed = adapters.iter().map(|(name, ip)| (*name, ip.parse().unwrap()));
        rank(parsed).iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn addresses_that_others_can_reach_come_first() {
        let adapters = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("wlan0", "fe80::1"),
            ("wlan0", "fd00::5"),
            ("wlan0", "192.168.1.5"),
        ];
        assert_eq!(ranked(&adapters), ["192.168.1.5", "fd00::5"]);
        assert_eq!(ranked(&adapters[..2]), ["172.17.0.1"]);
    }
}
