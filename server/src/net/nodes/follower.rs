//! A follower's end of the link. It takes the driver's place for this node's IO loops.

use std::io;

use futures::{StreamExt, stream};
use rustls::AlertDescription;
use rustls::pki_types::ServerName;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Duration, Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::frames::{self, GREETING, SILENCE, ToFollower, ToLeader};
use super::key::NodeKey;
use super::settings::Settings;
use crate::net::shared::Shared;
use crate::net::stream::Io;
use crate::runtime::Links;

const RETRY: Duration = Duration::from_millis(50);
const SLOW_RETRY: Duration = Duration::from_millis(500);

/// A leader that is changing or recovering is out of reach for less than this.
const USUAL_BREAK: Duration = Duration::from_secs(5);

/// Serves this node's players through the leader at an address, until `stopping` is cancelled.
///
/// Whenever the link fails, their connections are closed, and it is made anew.
pub(crate) async fn follow(
    leader: &str,
    key: &NodeKey,
    shared: &Shared,
    stopping: &CancellationToken,
) {
    while let Some(io) = stopping.run_until_cancelled(reach(leader, key)).await {
        let Links { mut inbox, loops } = Links::default();
        let mut serving = None;
        let receive = |frame| match frame {
            ToFollower::Welcome(settings) => {
                tracing::info!(leader, "following the leader");
                warn_of_differences(&Settings::of(&shared.config), &settings);
                serving = Some(shared.serve_through(&loops));
            }
            ToFollower::Deliveries(packed) => loops.deliver(frames::unpack(packed)),
            ToFollower::WrongKey(address) => shared.wrong_keys.count(address, None),
        };
        let arrivals = stream::poll_fn(|cx| inbox.poll_recv(cx)).map(ToLeader::Arrivals);
        let outgoing =
            stream::select(arrivals, shared.wrong_keys.for_leader().map(ToLeader::WrongKey));

        match stopping.run_until_cancelled(frames::exchange(io, outgoing, receive)).await {
            None => return loops.announce_stop(),
            Some(Ok(())) => tracing::info!(leader, "the leader has closed the link"),
            Some(Err(error)) => {
                tracing::warn!(leader, %error, "lost the leader, so this node's players must connect again")
            }
        }
        drop((serving, loops));
        sleep(RETRY).await;
    }
}

/// Tries until there is a link, and says once why that takes long.
async fn reach(leader: &str, key: &NodeKey) -> impl Io + use<> {
    let began = Instant::now();
    let mut has_warned = false;
    loop {
        let attempt = timeout(SILENCE, connect(leader, key)).await;
        let error = match attempt.map_err(io::Error::from).flatten() {
            Ok(io) => return io,
            Err(error) => error,
        };
        if !has_warned && began.elapsed() >= USUAL_BREAK {
            has_warned = true;
            tracing::warn!(leader, %error, "cannot reach the leader; {}", advice(&error));
        }
        sleep(if has_warned { SLOW_RETRY } else { RETRY }).await;
    }
}

async fn connect(leader: &str, key: &NodeKey) -> io::Result<impl Io + use<>> {
    let mut socket = TcpStream::connect(leader).await?;
    socket.set_nodelay(true)?;
    socket.write_all(GREETING).await?;
    // The key says who it is, so any name will do.
    let name = ServerName::from(socket.peer_addr()?.ip());
    key.for_follower.connect(name, socket).await
}

fn advice(error: &io::Error) -> &'static str {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::AlertReceived(AlertDescription::NoApplicationProtocol)) => {
            "its release cannot link with this one, so upgrade every node"
        }
        _ => "it may be down, or need --node-address if that is not its address",
    }
}

fn warn_of_differences(own: &Settings, leaders: &Settings) {
    let flags = own.differences(leaders).join(" ");
    if !flags.is_empty() {
        tracing::warn!(flags, "these flags differ from the leader's, which count while it leads");
    }
}
