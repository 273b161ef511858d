//! Accepts connections, and hands each to the protocol that it speaks.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use nimatron_protocol::{ErrorCode, Refusal};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::io::DuplexStream;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep, timeout_at};

use super::client::Client;
use super::refuse::{refuse, refuse_new};
use super::stream::{Protocol, Stream};
use super::{Shared, connection, http, transport};
use crate::model::no_hello_within;

const BACKLOG: i32 = 4096;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Listens on an address. `[::]` takes IPv4 too. Call it inside a tokio runtime.
pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restarted server have its port at once. On Windows it would let two share the port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// Listens on every interface: IPv6 and IPv4, or IPv4 alone on a machine without IPv6.
pub fn bind_everywhere(port: u16) -> io::Result<TcpListener> {
    match bind((Ipv6Addr::UNSPECIFIED, port).into()) {
        Err(error) if error.kind() != io::ErrorKind::AddrInUse => {
            bind((Ipv4Addr::UNSPECIFIED, port).into())
        }
        bound => bound,
    }
}

/// Accepts connections for ever, each into a task of its own.
pub(crate) async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let mut has_warned = false;
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                has_warned = false;
                admit(socket, peer, shared.clone());
            }
            // Most likely we are out of file descriptors; the games go on, and some will come free.
            Err(error) => {
                if !has_warned {
                    tracing::warn!(%error, "cannot accept connections for now");
                    has_warned = true;
                }
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

/// Serves a connection from within the process.
pub(crate) async fn serve_local(pipe: DuplexStream, shared: Arc<Shared>) {
    let mut lines = transport::lines(Stream::new(pipe));
    connection::serve(&mut lines, Client::new(Ipv4Addr::LOCALHOST.into()), &shared).await;
}

fn admit(socket: TcpStream, peer: SocketAddr, shared: Arc<Shared>) {
    let address = client_address(&socket, peer);
    set_options(&socket);
    let stream = Stream::new(socket);

    let tasks = shared.tasks.clone();
    match shared.admission.admit(address) {
        Ok(permit) => {
            tasks.spawn(async move {
                serve(stream, address, &shared).await;
                drop(permit);
            });
        }
        Err(refusal) => {
            tracing::debug!(%address, %refusal, "connection refused");
            shared.metrics.count_refusal(refusal.code);
            let Some(permit) = shared.admission.refusal_permit() else { return };
            tasks.spawn(async move {
                refuse_new(stream, shared.config.tls.as_ref(), refusal).await;
                drop(permit);
            });
        }
    }
}

/// The address that a client is counted under. This machine is the same by whichever of its own
/// addresses it comes.
fn client_address(socket: &TcpStream, peer: SocketAddr) -> IpAddr {
    let address = peer.ip().to_canonical();
    let is_own = socket.local_addr().is_ok_and(|local| local.ip().to_canonical() == address);
    if is_own && !address.is_loopback() { Ipv4Addr::LOCALHOST.into() } else { address }
}

/// Each of these fails only on a socket that is already dead, which its first read will show.
fn set_options(socket: &TcpStream) {
    let keepalive = TcpKeepalive::new()
        .with_time(Duration::from_secs(30))
        .with_interval(Duration::from_secs(10));
    let _ = socket.set_nodelay(true);
    let _ = SockRef::from(socket).set_tcp_keepalive(&keepalive);
    // Heartbeats keep data in flight, and keepalive does not probe a connection that has some.
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(socket).set_tcp_user_timeout(Some(Duration::from_secs(60)));
}

/// The steps before the first request are boxed, so that their memory is freed once they are done.
async fn serve(stream: Stream, address: IpAddr, shared: &Shared) {
    let client = Client::new(address);
    let opening = Box::pin(shared.stopped.run_until_cancelled(open(stream, address, shared)));
    let Some((stream, protocol)) = opening.await.flatten() else { return };

    if protocol == Protocol::Lines {
        connection::serve(&mut transport::lines(stream), client, shared).await;
    } else if let Some(upgraded) = Box::pin(http::serve(stream, address, shared)).await {
        let mut websocket = Box::pin(transport::websocket(upgraded)).await;
        connection::serve(&mut websocket, client, shared).await;
    }
}

/// Takes off TLS and finds the protocol inside, or else turns the connection away.
async fn open(mut stream: Stream, address: IpAddr, shared: &Shared) -> Option<(Stream, Protocol)> {
    let hello_wait = shared.config.limits.hello;
    let deadline = Instant::now() + hello_wait;

    // The health check and the host's tools come from this machine, and need no certificate.
    let mut lacks_tls = shared.config.tls.is_some() && !address.is_loopback();
    let mut sniffed = timeout_at(deadline, stream.sniff()).await;
    if let Some(tls) = &shared.config.tls
        && let Ok(Ok(Protocol::Tls)) = sniffed
    {
        let Ok(Ok(inside)) = timeout_at(deadline, stream.accept_tls(tls)).await else {
            return None;
        };
        stream = inside;
        lacks_tls = false;
        sniffed = timeout_at(deadline, stream.sniff()).await;
    }

    let refusal = match sniffed {
        Err(_elapsed) => no_hello_within(hello_wait),
        Ok(Err(_closed)) => return None,
        Ok(Ok(Protocol::Tls)) => Refusal::new(ErrorCode::BadJson, "This server does not use TLS."),
        Ok(Ok(_)) if lacks_tls => {
            let why = "This server needs TLS; put tls:// or wss:// before its address.";
            Refusal::new(ErrorCode::Disabled, why)
        }
        Ok(Ok(protocol)) => return Some((stream, protocol)),
    };
    shared.metrics.count_refusal(refusal.code);
    refuse(stream, refusal).await;
    None
}
