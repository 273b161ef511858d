//! Accepts connections, and hands each to the protocol that it speaks.

use std::io;
use std::io::ErrorKind::{ConnectionAborted, ConnectionReset};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::io::DuplexStream;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep};

use super::Shared;
use super::address::Peer;
use super::arrival::Arrival;
use super::client::Client;
use super::loops::{Newcomer, Transport};
use super::nodes::serve_follower;
use super::opening::{Opening, open};
use super::stream::Stream;
use super::turns::take_turns;

const BACKLOG: i32 = 4096;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// How many connections are accepted before other tasks get to run.
const ACCEPTS_A_POLL: usize = 8;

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

/// Accepts connections for ever, and starts a task to open each.
pub(crate) async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let mut has_warned = false;
    for accepted in (0..ACCEPTS_A_POLL).cycle() {
        if accepted == 0 {
            tokio::task::yield_now().await;
        }
        match listener.accept().await {
            Ok((socket, remote)) => {
                has_warned = false;
                set_options(&socket);
                let local = socket.local_addr().ok().map(|local| local.ip());
                let peer = Peer::new(remote.ip(), local, &shared.config.trusted_proxies);
                admit(Stream::socket(socket), peer, &shared);
            }
            // On macOS and Windows, this says only that one client has not waited.
            Err(error) if matches!(error.kind(), ConnectionAborted | ConnectionReset) => {}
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
pub(crate) fn serve_local(pipe: DuplexStream, shared: &Shared) {
    shared.dispatcher.dispatch(Newcomer {
        transport: Transport::lines(Stream::new(pipe)),
        client: Client::new(Ipv4Addr::LOCALHOST.into()),
        permit: None,
        counted: shared.tasks.token(),
    });
}

/// Starts a connection's task, or closes it if there is not even room to tell it why.
pub(super) fn admit(stream: Stream, peer: Peer, shared: &Arc<Shared>) {
    let arrival = match shared.admission.enter(peer) {
        Ok(permit) => Arrival { peer, accepted_at: Instant::now(), permit },
        Err(refusal) => return shared.note_refusal(peer.address, &refusal),
    };
    shared.tasks.spawn(open_and_hand_over(stream, arrival, shared.clone()));
}

/// Takes a connection as far as its first request, and then gives it to an IO loop.
async fn open_and_hand_over(stream: Stream, arrival: Arrival, shared: Arc<Shared>) {
    let opened = {
        let opening = pin!(shared.stopped.run_until_cancelled(open(stream, &arrival, &shared)));
        take_turns(|| arrival.permit.gate(), opening).await
    };
    let Arrival { peer, permit, .. } = arrival;
    match opened.flatten() {
        Some(Opening::Client(transport, client)) => {
            shared.wait_for_hub().await;
            let counted = shared.tasks.token();
            shared.dispatcher.dispatch(Newcomer {
                transport,
                client,
                permit: Some(permit),
                counted,
            });
        }
        Some(Opening::Follower(stream, link)) => {
            drop(permit);
            Box::pin(serve_follower(stream, link, peer.exact_address, &shared)).await;
        }
        None => {}
    }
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
