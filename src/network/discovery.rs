//! Servers announce themselves on the local network by mDNS, and clients find them.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use futures::future;
use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use nimatron_client::Address;
use nimatron_protocol::{DEFAULT_PORT, printable};
use tokio::net::{TcpStream, ToSocketAddrs};
use tokio::time::{Instant, timeout, timeout_at};

const SERVICE: &str = "_nimatron._tcp.local.";
const MACHINE_NAME_CHARS: usize = 40;

/// How long a search waits for the first answer, and then for others.
const FIRST_ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
const LATER_ANSWERS_TIMEOUT: Duration = Duration::from_millis(1200);

const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
const UNREGISTER_TIMEOUT: Duration = Duration::from_millis(500);

/// A server that was found, as its machine's name and its address. The full screen lists these.
pub type NamedServer = (String, Address);

/// What clients must speak to an announced server.
#[derive(Clone, Copy, PartialEq)]
pub enum Transport {
    Tcp,
    Tls,
}

impl Transport {
    /// An address as people type it to ask for this transport.
    pub fn url(self, address: SocketAddr) -> String {
        match self {
            Self::Tcp => address.to_string(),
            Self::Tls => format!("tls://{address}"),
        }
    }
}

/// Answers searches for a server, from when it is given addresses until it is dropped.
pub struct Announcement {
    /// It is random, so that neither a machine with the same host name nor the system's own
    /// responder ever disputes it. New addresses keep it, and so replace the old ones in caches.
    name: String,
    transport: Transport,
    daemon: Option<ServiceDaemon>,
}

impl Announcement {
    pub fn new(transport: Transport) -> Self {
        Self { name: format!("nimatron-{:08x}", rand::random::<u32>()), transport, daemon: None }
    }

    /// Announces these addresses, all of one port, in place of any before. With none, it is silent.
    pub fn set_addresses(&mut self, addresses: &[SocketAddr]) -> mdns_sd::Result<()> {
        self.withdraw();
        let Some(port) = addresses.first().map(SocketAddr::port) else { return Ok(()) };
        let ips: Vec<IpAddr> = addresses.iter().map(SocketAddr::ip).collect();
        let service = self.describe(&ips, port)?;

        let daemon = self.daemon.insert(ServiceDaemon::new()?);
        daemon.disable_interface(IfKind::All)?;
        for &ip in &ips {
            daemon.enable_interface(ip)?;
        }
        daemon.register(service)
    }

    fn describe(&self, ips: &[IpAddr], port: u16) -> mdns_sd::Result<ServiceInfo> {
        let host = format!("{}.local.", self.name);
        let machine: String =
            gethostname::gethostname().to_string_lossy().chars().take(MACHINE_NAME_CHARS).collect();
        let tls = if self.transport == Transport::Tls { "1" } else { "0" };
        let properties = [("name", machine.as_str()), ("tls", tls)];

        ServiceInfo::new(SERVICE, &self.name, &host, ips, port, &properties[..])
    }

    fn withdraw(&mut self) {
        let Some(daemon) = self.daemon.take() else { return };
        // If either step fails, the announcement still ends with the program.
        if let Ok(unregistered) = daemon.unregister(&format!("{}.{SERVICE}", self.name)) {
            let _ = unregistered.recv_timeout(UNREGISTER_TIMEOUT);
        }
        let _ = daemon.shutdown();
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        self.withdraw();
    }
}

/// The server on this machine's usual port, or else each one that answers on the network.
pub async fn nearest() -> Vec<NamedServer> {
    // Both are tried at once, since Windows takes longer to refuse one than we wait.
    let (by_ipv4, by_ipv6) = tokio::join!(
        accepts_connections((Ipv4Addr::LOCALHOST, DEFAULT_PORT)),
        accepts_connections((Ipv6Addr::LOCALHOST, DEFAULT_PORT)),
    );
    if by_ipv4 || by_ipv6 {
        vec![("this machine".into(), Address::default())]
    } else {
        search().await
    }
}

/// Every server that answers on the network. Where multicast fails, there are none.
pub async fn search() -> Vec<NamedServer> {
    let services = browse().await;
    let located = future::join_all(services.values().map(locate)).await;

    let mut servers: Vec<NamedServer> = located.into_iter().flatten().collect();
    servers.sort_by_key(|(name, address)| (name.clone(), address.to_string()));
    servers
}

/// The addresses of those servers.
pub async fn addresses() -> Vec<Address> {
    search().await.into_iter().map(|(_, address)| address).collect()
}

/// The announcements that arrive in time, by their unique names.
async fn browse() -> BTreeMap<String, ResolvedService> {
    let mut services = BTreeMap::new();
    let Ok(daemon) = ServiceDaemon::new() else { return services };

    let mut deadline = Instant::now() + FIRST_ANSWER_TIMEOUT;
    if let Ok(events) = daemon.browse(SERVICE) {
        while let Ok(Ok(event)) = timeout_at(deadline, events.recv_async()).await {
            if let ServiceEvent::ServiceResolved(service) = event {
                deadline = deadline.min(Instant::now() + LATER_ANSWERS_TIMEOUT);
                services.insert(service.get_fullname().to_owned(), *service);
            }
        }
    }

    // A daemon that cannot be asked to stop has already stopped.
    let _ = daemon.shutdown();
    services
}

/// Chooses the first of an announced server's addresses that works from here.
async fn locate(service: &ResolvedService) -> Option<NamedServer> {
    let mut candidates: Vec<SocketAddr> = service
        .get_addresses()
        .iter()
        .map(|ip| SocketAddr::new(ip.to_ip_addr(), service.get_port()))
        .collect();
    candidates.sort();

    let accepted = future::join_all(candidates.iter().map(accepts_connections)).await;
    // A server that no address reaches is still listed, so that connecting says what is wrong.
    let index = accepted.iter().position(|&accepts| accepts).unwrap_or(0);
    let chosen = candidates.get(index)?;

    let transport = match service.get_property_val_str("tls") {
        Some("1") => Transport::Tls,
        _ => Transport::Tcp,
    };
    let address = transport.url(*chosen).parse().ok()?;
    let machine = printable(service.get_property_val_str("name").unwrap_or("?"));
    Some((machine.into(), address))
}

async fn accepts_connections(address: impl ToSocketAddrs) -> bool {
    matches!(timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await, Ok(Ok(_)))
}
