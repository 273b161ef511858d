//! From a connection's first byte to the transport that it speaks.
//!
//! The time for `hello` runs from when the connection was accepted, through all of these steps.

use nimatron_protocol::{ErrorCode, Refusal};
use tokio::time::sleep;

use super::arrival::Arrival;
use super::client::Client;
use super::loops::Transport;
use super::nodes::GREETING;
use super::refuse::{check_tls, refuse_in_a_line, refuse_silent};
use super::stream::{Protocol, Stream};
use super::{FollowerAcceptor, Shared, http};
use crate::config::Tls;
use crate::model::no_hello_within;
use crate::runtime::Link;

/// Who is at the other end of a connection.
#[expect(clippy::large_enum_variant, reason = "nearly all are clients")]
pub(super) enum Opening {
    Client(Transport, Client),
    /// A node that has proved itself, with its link to the hub.
    Follower(Stream, Link),
}

/// Takes off TLS and serves any HTTP. It gives nothing if the connection has ended or is refused.
pub(super) async fn open(
    mut stream: Stream,
    arrival: &Arrival,
    shared: &Shared,
) -> Option<Opening> {
    let mut is_encrypted = false;
    let mut sniffed = in_time(stream.sniff(), arrival, shared).await;
    if shared.config.node.is_some() && stream.skip(GREETING) {
        let FollowerAcceptor { tls, links } = shared.acceptor.lock().clone()?;
        stream = accept_tls(stream, &tls, arrival, shared).await?;
        return Some(Opening::Follower(stream, links.make()?));
    }
    if let Some(tls) = &shared.config.tls
        && let Ok(Ok(Protocol::Tls)) = sniffed
    {
        stream = accept_tls(stream, tls, arrival, shared).await?;
        is_encrypted = true;
        sniffed = in_time(stream.sniff(), arrival, shared).await;
    }

    let address = arrival.peer.address;
    let admitted = match sniffed {
        Ok(Err(_closed)) => return None,
        Ok(Ok(Protocol::Http)) => {
            let (stream, client) = http::serve(stream, is_encrypted, arrival, shared).await?;
            return Some(Opening::Client(Transport::websocket(stream), client));
        }
        Ok(Ok(Protocol::Lines)) => check_tls(&shared.config, is_encrypted, address)
            .and_then(|()| arrival.permit.claim(address)),
        Ok(Ok(Protocol::Tls)) => {
            Err(Refusal::new(ErrorCode::BadJson, "This server does not use TLS."))
        }
        Err(refusal) => Err(refusal),
    };
    match admitted {
        Ok(()) => Some(Opening::Client(
            Transport::lines(stream),
            arrival.client(address, arrival.accepted_at),
        )),
        Err(refusal) => {
            shared.note_refusal(address, &refusal);
            if stream.has_unread() {
                refuse_in_a_line(stream, refusal).await;
            } else {
                refuse_silent(stream, refusal).await;
            }
            None
        }
    }
}

/// Gives the stream inside TLS. Halfway through a handshake, there is no way to say what is wrong.
async fn accept_tls(
    stream: Stream,
    tls: &Tls,
    arrival: &Arrival,
    shared: &Shared,
) -> Option<Stream> {
    let handshake = in_time(stream.accept_tls(tls), arrival, shared).await.ok()?;
    handshake.ok()
}

/// Does a step, unless the time for `hello` runs out or the connection is turned away first.
async fn in_time<F: Future>(
    step: F,
    arrival: &Arrival,
    shared: &Shared,
) -> Result<F::Output, Refusal> {
    let hello_wait = shared.config.limits.hello;
    let time_left = hello_wait.saturating_sub(arrival.accepted_at.elapsed());
    tokio::select! {
        biased;
        output = step => Ok(output),
        refusal = arrival.turned_away() => Err(refusal),
        () = sleep(time_left) => Err(no_hello_within(hello_wait)),
    }
}
