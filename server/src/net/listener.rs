//! Accepts connections, and hands each to the protocol that it speaks.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use nimatron_protocol::{ErrorCode, Message, Refusal};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::io::{AsyncWriteExt, DuplexStream};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::sniff::{Protocol, Rewound};
use super::{Shared, connection, http, wire};

const BACKLOG: i32 = 4096;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// How long a refused connection has to show which protocol it should be refused in.
const REFUSAL_WAIT: Duration = Duration::from_millis(500);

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

pub(crate) async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let mut failing = false;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                failing = false;
                admit(stream, peer.ip().to_canonical(), &shared);
            }
            // Most likely we are out of file descriptors; the games go on, and some will come free.
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    tracing::warn!(%error, "cannot accept connections for now");
                }
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

fn admit(stream: TcpStream, address: IpAddr, shared: &Arc<Shared>) {
    // This machine is the same by whichever of its addresses it comes.
    let is_own = stream.local_addr().is_ok_and(|local| local.ip().to_canonical() == address);
    let address =
        if is_own && !address.is_loopback() { Ipv4Addr::LOCALHOST.into() } else { address };
    let keepalive = TcpKeepalive::new()
        .with_time(Duration::from_secs(30))
        .with_interval(Duration::from_secs(10));
    // These fail only on a socket that is already dead, which its first read will show.
    drop(stream.set_nodelay(true));
    drop(SockRef::from(&stream).set_tcp_keepalive(&keepalive));
    // Heartbeats keep data in flight, and keepalive does not probe a link that has some.
    #[cfg(target_os = "linux")]
    drop(SockRef::from(&stream).set_tcp_user_timeout(Some(Duration::from_secs(60))));
    let (stream, task_shared) = (Rewound::new(stream), shared.clone());
    match shared.admission.admit(address) {
        Ok(ticket) => drop(shared.tasks.spawn(async move {
            serve(stream, address, &task_shared).await;
            drop(ticket);
        })),
        Err(refusal) => {
            tracing::debug!(%address, %refusal, "connection refused");
            shared.metrics.refused(refusal.code);
            let Some(permit) = shared.admission.apology() else { return };
            shared.tasks.spawn(async move {
                let stream = timeout(REFUSAL_WAIT * 4, unwrapped(stream, &task_shared)).await;
                if let Ok(Some(stream)) = stream {
                    refuse(stream, refusal).await;
                }
                drop(permit);
            });
        }
    }
}

async fn serve(stream: Rewound, address: IpAddr, shared: &Arc<Shared>) {
    let opening = Box::pin(shared.stopped.run_until_cancelled(open(stream, address, shared)));
    match opening.await.flatten() {
        Some((stream, Protocol::Http)) => {
            if let Some(upgraded) = Box::pin(http::serve(stream, address, shared)).await {
                connection::serve(&mut Box::pin(wire::websocket(upgraded)).await, address, shared)
                    .await;
            }
        }
        Some((stream, _)) => connection::serve(&mut wire::lines(stream), address, shared).await,
        None => {}
    }
}

/// Takes off TLS, and finds the protocol inside; or turns the connection away.
async fn open(
    mut stream: Rewound,
    address: IpAddr,
    shared: &Shared,
) -> Option<(Rewound, Protocol)> {
    let hello = shared.config.limits.hello;
    let deadline = Instant::now() + hello;
    let mut sniffed = timeout_at(deadline, stream.sniff()).await;
    let secure = matches!(sniffed, Ok(Ok(Protocol::Tls)));
    if let Some(tls) = shared.config.tls.as_ref().filter(|_| secure) {
        stream = Rewound::new(timeout_at(deadline, tls.0.accept(stream)).await.ok()?.ok()?);
        sniffed = timeout_at(deadline, stream.sniff()).await;
    }
    let (code, why) = match sniffed {
        Err(_) => {
            (ErrorCode::LimitReached, format!("No hello came within {} seconds.", hello.as_secs()))
        }
        Ok(Err(_)) => return None,
        Ok(Ok(Protocol::Tls)) => (ErrorCode::BadJson, "This server does not use TLS.".into()),
        // The health check and the host's tools come from this machine, and need no certificate.
        Ok(Ok(_)) if shared.config.tls.is_some() && !secure && !address.is_loopback() => (
            ErrorCode::Disabled,
            "This server needs TLS; put tls:// or wss:// before its address.".into(),
        ),
        Ok(Ok(protocol)) => return Some((stream, protocol)),
    };
    shared.metrics.refused(code);
    refuse(stream, Refusal::new(code, why)).await;
    None
}

/// The stream inside TLS, if a refused client starts with that.
async fn unwrapped(mut stream: Rewound, shared: &Shared) -> Option<Rewound> {
    match &shared.config.tls {
        Some(tls)
            if matches!(timeout(REFUSAL_WAIT, stream.sniff()).await, Ok(Ok(Protocol::Tls))) =>
        {
            tls.0.accept(stream).await.ok().map(Rewound::new)
        }
        _ => Some(stream),
    }
}

/// Says why in the client's own protocol, and closes.
async fn refuse(mut stream: Rewound, refusal: Refusal) {
    let line = Message::Error(refusal).encode(None) + "\n";
    let words = match timeout(REFUSAL_WAIT, stream.sniff()).await {
        Ok(Ok(Protocol::Http)) => format!(
            "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{line}",
            line.len()
        ),
        _ => line,
    };
    drop(timeout(REFUSAL_WAIT, stream.write_all(words.as_bytes())).await);
    connection::linger(&mut stream).await;
}

pub(crate) async fn serve_local(stream: DuplexStream, shared: Arc<Shared>) {
    let mut wire = wire::lines(Rewound::new(stream));
    connection::serve(&mut wire, Ipv4Addr::LOCALHOST.into(), &shared).await;
}
