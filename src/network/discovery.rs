//! Servers announce themselves on the local network by mDNS, and clients find them.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use futures::future;
use mdns_sd::{IfKind, ServiceDaemon, ServiceEvent, ServiceInfo};
use nimatron_client::Address;
use nimatron_protocol::{DEFAULT_PORT, printable};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};

const SERVICE: &str = "_nimatron._tcp.local.";

/// How long a search waits for the first answer, and then for others.
const FIRST_WAIT: Duration = Duration::from_secs(3);
const LAST_WAIT: Duration = Duration::from_millis(1200);
const KNOCK_WAIT: Duration = Duration::from_secs(1);
const FAREWELL_WAIT: Duration = Duration::from_millis(500);

/// Answers searches until it is dropped.
pub struct Announcement {
    daemon: ServiceDaemon,
    name: String,
}

impl Announcement {
    /// Announces a server at the addresses that others can reach, all of one port.
    pub fn start(addresses: &[SocketAddr], tls: bool) -> Result<Option<Self>, mdns_sd::Error> {
        let Some(port) = addresses.first().map(SocketAddr::port) else { return Ok(None) };
        let ips: Vec<IpAddr> = addresses.iter().map(SocketAddr::ip).collect();
        let daemon = ServiceDaemon::new()?;
        daemon.disable_interface(IfKind::All)?;
        ips.iter().try_for_each(|&ip| daemon.enable_interface(ip))?;
        // A name of its own, so that machines with one host name, and the system's own responder,
        // never dispute it.
        let unique = format!("nimatron-{:08x}", rand::random::<u32>());
        let machine: String =
            gethostname::gethostname().to_string_lossy().chars().take(40).collect();
        let facts = [("name", machine.as_str()), ("tls", if tls { "1" } else { "0" })];
        let service = ServiceInfo::new(
            SERVICE,
            &unique,
            &format!("{unique}.local."),
            &ips[..],
            port,
            &facts[..],
        )?;
        let name = service.get_fullname().into();
        daemon.register(service)?;
        Ok(Some(Self { daemon, name }))
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        drop(self.daemon.unregister(&self.name).map(|done| done.recv_timeout(FAREWELL_WAIT)));
        drop(self.daemon.shutdown());
    }
}

/// The server on this machine's usual port, or else each one that answers on the network.
pub async fn nearest() -> Vec<(String, Address)> {
    if answers(("localhost", DEFAULT_PORT)).await {
        vec![("this machine".into(), Address::default())]
    } else {
        search().await
    }
}

/// Every server that answers on the network, with its machine's name. None, if multicast fails.
pub async fn search() -> Vec<(String, Address)> {
    let Ok(daemon) = ServiceDaemon::new() else { return Vec::new() };
    let (mut deadline, mut heard) = (Instant::now() + FIRST_WAIT, BTreeMap::new());
    if let Ok(events) = daemon.browse(SERVICE) {
        while let Ok(Ok(event)) = timeout_at(deadline, events.recv_async()).await {
            if let ServiceEvent::ServiceResolved(service) = event {
                deadline = deadline.min(Instant::now() + LAST_WAIT);
                heard.insert(service.get_fullname().to_owned(), service);
            }
        }
    }
    drop(daemon.shutdown());
    let reached = heard.values().map(async |service| {
        let mut ips: Vec<IpAddr> =
            service.get_addresses().iter().map(|ip| ip.to_ip_addr()).collect();
        ips.sort();
        let tried = ips.into_iter().map(|ip| SocketAddr::new(ip, service.get_port()));
        let open = future::join_all(tried.clone().map(answers)).await;
        // One that no address reaches is still listed, so that connecting says what is wrong.
        let chosen = tried
            .clone()
            .zip(open)
            .find_map(|(at, is_open)| is_open.then_some(at))
            .or(tried.min())?;
        let scheme = if service.get_property_val_str("tls") == Some("1") { "tls://" } else { "" };
        Some((
            printable(service.get_property_val_str("name").unwrap_or("?")).into(),
            format!("{scheme}{chosen}").parse().ok()?,
        ))
    });
    let mut found: Vec<(String, Address)> =
        future::join_all(reached).await.into_iter().flatten().collect();
    found.sort_by_key(|(name, address)| (name.clone(), address.to_string()));
    found
}

async fn answers(address: impl tokio::net::ToSocketAddrs) -> bool {
    matches!(timeout(KNOCK_WAIT, TcpStream::connect(address)).await, Ok(Ok(_)))
}
