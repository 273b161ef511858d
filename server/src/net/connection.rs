//! One connection's life: reading at a bounded pace, writing, and noticing silence.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::{Sink, SinkExt, Stream, StreamExt};
use nimatron_protocol::{Message, Request};
use tokio::io::AsyncWriteExt;
use tokio::sync::Semaphore;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep_until, timeout};

use super::wire::{Heard, Wire};
use super::{Io, Outbox, Shared};
use crate::driver::Mail;
use crate::hub::{ConnId, Input};

/// A client that does not answer heartbeats gets one in this many: enough for a proxy that closes
/// links idle for a minute, and few enough not to bother a person in `nc`.
const QUIET_BEATS: u64 = 4;

/// How long a closing connection is given to read our last words.
const LINGER: Duration = Duration::from_secs(1);

struct Link<'a> {
    shared: &'a Shared,
    conn: ConnId,
    outbox: Arc<Outbox>,
    /// A permit for each request that may yet be read before an answer is written.
    window: Semaphore,
    /// The client has promised to answer heartbeats.
    promised: AtomicBool,
}

/// The link is no use any more, and nothing is owed to it. The cause is a label in the metrics.
struct Dead(&'static str);

pub(super) async fn serve<W: Wire>(mut wire: W, address: IpAddr, shared: &Shared)
where
    W::Item: Send,
{
    let limits = &shared.config.limits;
    let link = Link {
        shared,
        conn: shared.new_conn(),
        outbox: Arc::new(Outbox::new(limits.outbox_bytes)),
        window: Semaphore::new(limits.requests_in_flight),
        promised: AtomicBool::new(false),
    };
    let opened = Mail::Opened { conn: link.conn, address, outbox: link.outbox.clone() };
    if shared.inbox.send(opened).await.is_err() {
        return;
    }
    shared.metrics.connections.inc();
    let (sink, stream) = (&mut wire).split();
    let ended = tokio::select! {
        biased;
        () = link.outbox.overflow() => Err(Dead("slow_reader")),
        written = link.write::<W>(sink) => written,
        dead = link.read::<W>(stream) => Err(dead),
    };
    shared.metrics.connections.dec();
    link.tell_hub(Input::Closed { conn: link.conn }).await;
    match ended {
        Ok(()) => drop(timeout(LINGER, Box::pin(hang_up(wire))).await),
        Err(Dead(cause)) => {
            shared.metrics.dropped(cause);
            tracing::debug!(conn = link.conn.0, %address, cause, "connection dropped");
        }
    }
}

async fn hang_up<W: Wire>(mut wire: W) {
    if let Some(goodbye) = W::goodbye() {
        drop(wire.feed(goodbye).await);
    }
    drop(wire.flush().await);
    linger(wire.io()).await;
}

/// Closing with unread input would reset the connection, and the client might lose what we wrote.
pub(super) async fn linger(io: &mut impl Io) {
    drop(io.shutdown().await);
    drop(timeout(LINGER, tokio::io::copy(io, &mut tokio::io::sink())).await);
}

impl Link<'_> {
    async fn tell_hub(&self, input: Input) {
        // If the hub is gone, it has closed the outbox, which ends this connection.
        drop(self.shared.inbox.send(Mail::Input(input)).await);
    }

    /// Returns only if the link is dead. At the end of its input, the answers are still written.
    async fn read<W: Wire>(&self, mut stream: impl Stream<Item = W::Item> + Unpin) -> Dead {
        let limits = &self.shared.config.limits;
        let mut pace = Pace::new(limits.requests_per_second);
        loop {
            let answers = W::ping().is_some() || self.promised.load(Ordering::Relaxed);
            let patience = if answers { limits.silence } else { Duration::MAX };
            let Ok(item) = timeout(patience, stream.next()).await else {
                return Dead("silent");
            };
            let (received, last) = match item.map_or(Heard::End, W::hear) {
                Heard::Request(received) => (received, false),
                Heard::LastRequest(received) => (received, true),
                Heard::Pulse => continue,
                Heard::End => break,
            };
            if let Ok(Request::Hello(hello)) = &received.request {
                self.promised.fetch_or(hello.heartbeat, Ordering::Relaxed);
            }
            pace.wait().await;
            self.window.acquire().await.expect("the window is never closed").forget();
            self.tell_hub(Input::Received { conn: self.conn, received }).await;
            if last {
                break;
            }
        }
        self.tell_hub(Input::Closed { conn: self.conn }).await;
        std::future::pending().await
    }

    /// Returns `Ok` once the hub has closed the outbox and it is empty.
    async fn write<W: Wire>(&self, mut sink: impl Sink<W::Frame> + Unpin) -> Result<(), Dead> {
        let period = self.shared.config.limits.heartbeat;
        let (mut beats, mut beat) = (interval_at(Instant::now() + period, period), 0);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                _ = beats.tick() => {
                    beat += 1;
                    if let Some(frame) = self.heartbeat::<W>(beat) {
                        self.in_time(sink.send(frame)).await?;
                    }
                }
                batch = self.outbox.take() => {
                    let Some(batch) = batch else { return Ok(()) };
                    for text in batch.texts {
                        let bytes = text.len();
                        self.in_time(sink.feed(W::frame(text))).await?;
                        self.outbox.written(bytes);
                    }
                    self.in_time(sink.flush()).await?;
                    self.window.add_permits(batch.answers);
                }
            }
        }
    }

    fn heartbeat<W: Wire>(&self, beat: u64) -> Option<W::Frame> {
        let message = || W::frame(Message::Heartbeat.encode(None).into());
        if self.promised.load(Ordering::Relaxed) {
            Some(message())
        } else {
            W::ping().or_else(|| beat.is_multiple_of(QUIET_BEATS).then(message))
        }
    }

    async fn in_time<E>(&self, writing: impl Future<Output = Result<(), E>>) -> Result<(), Dead> {
        match timeout(self.shared.config.limits.silence, writing).await {
            Ok(written) => written.map_err(|_| Dead("broken")),
            Err(_) => Err(Dead("stalled")),
        }
    }
}

/// Spaces requests evenly, after a burst of a second's worth.
struct Pace {
    gap: Duration,
    /// When the requests so far would have been through at the even pace.
    paid_until: Instant,
}

impl Pace {
    const BURST: Duration = Duration::from_secs(1);

    fn new(per_second: u32) -> Self {
        Self {
            gap: Self::BURST.checked_div(per_second).unwrap_or_default(),
            paid_until: Instant::now(),
        }
    }

    async fn wait(&mut self) {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + self.gap;
        if self.paid_until > now + Self::BURST {
            sleep_until(self.paid_until - Self::BURST).await;
        }
    }
}
