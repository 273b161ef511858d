//! Opens a TCP stream to whichever of a host's addresses answers first.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{sleep, timeout};

use crate::Address;

const CONNECT_WAIT: Duration = Duration::from_secs(5);

/// A host's next address is tried after this long, while the earlier ones may yet answer.
const HEAD_START: Duration = Duration::from_millis(100);

/// Connects, or says in a few words why that failed.
pub(super) async fn connect(address: &Address) -> Result<TcpStream, String> {
    let connecting = async { first_to_answer(resolve(address).await?).await };
    match timeout(CONNECT_WAIT, connecting).await {
        Ok(connected) => connected,
        Err(_) => Err("no answer; a firewall may be in the way".into()),
    }
}

/// Every IP address and port that an address may mean, in the order in which to try them.
async fn resolve(address: &Address) -> Result<Vec<SocketAddr>, String> {
    let Ok(found) = lookup_host((address.host.as_str(), 0)).await else {
        return Err("that name cannot be found".into());
    };
    let found: Vec<SocketAddr> = found.map(unspecified_to_loopback).collect();

    let mut targets = Vec::new();
    for port in address.ports() {
        for mut target in found.iter().copied() {
            target.set_port(port);
            targets.push(target);
        }
    }
    Ok(targets)
}

/// A server's `0.0.0.0` or `::` means this machine, but Windows refuses to connect to either.
fn unspecified_to_loopback(mut target: SocketAddr) -> SocketAddr {
    match target.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => target.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => target.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    target
}

async fn first_to_answer(targets: Vec<SocketAddr>) -> Result<TcpStream, String> {
    let mut attempts = FuturesUnordered::new();
    for (earlier, target) in (0..).zip(targets) {
        attempts.push(attempt(target, HEAD_START * earlier));
    }

    let mut why = None;
    while let Some(attempt) = attempts.next().await {
        match attempt {
            Ok(stream) => return Ok(stream),
            // A refusal is the best clue, since it shows that the host is there.
            Err(error) if why.is_none() || error.kind() == io::ErrorKind::ConnectionRefused => {
                why = Some(error.kind().to_string());
            }
            Err(_) => {}
        }
    }
    Err(why.unwrap_or_else(|| "that name has no address".into()))
}

async fn attempt(target: SocketAddr, delay: Duration) -> io::Result<TcpStream> {
    sleep(delay).await;
    let stream = TcpStream::connect(target).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unspecified_address_becomes_the_loopback() {
        for (given, expected) in
            [("0.0.0.0:9", "127.0.0.1:9"), ("[::]:9", "[::1]:9"), ("127.0.0.2:9", "127.0.0.2:9")]
        {
            assert_eq!(unspecified_to_loopback(given.parse().unwrap()).to_string(), expected);
        }
    }
}
