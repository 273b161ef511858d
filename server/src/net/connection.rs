//! One connection's life: reading at a bounded pace, writing, and noticing silence.
//!
//! It is polled by hand, with one timer that a move does not touch. As separate futures with a
//! time-out each, the same work costs more time and memory than the game does.

use std::future::poll_fn;
use std::net::IpAddr;
use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures::future::BoxFuture;
use futures::{FutureExt, Sink, SinkExt, StreamExt};
use nimatron_protocol::{ErrorCode, Message, Received, Refusal, Request};
use tokio::time::{Instant, Sleep, sleep_until, timeout};

use super::Shared;
use super::client::Client;
use super::stream::{LINGER, linger};
use super::throttle::Throttle;
use super::transport::{Inbound, Transport};
use crate::model::ConnectionId;
use crate::runtime::{ConnectionEvent, Outbox, Overflowed};

/// A client that does not answer heartbeats gets one in this many: enough for a proxy that closes
/// connections idle for a minute, and few enough not to bother a person in `nc`.
const QUIET_BEATS: u64 = 4;

struct Connection<'a, T> {
    transport: &'a mut T,
    shared: &'a Shared,
    id: ConnectionId,
    outbox: Arc<Outbox>,
    reading: Reading,
    throttle: Throttle,
    /// An event that waits for the throttle, or for room in the inbox. Nothing is read meanwhile.
    posting: Option<BoxFuture<'a, ()>>,
    /// Requests whose answers are not yet written.
    in_flight: usize,
    /// The client has promised to answer each `heartbeat`.
    answers_heartbeats: bool,
    beats: u64,
    next_beat: Instant,
    is_beat_due: bool,
    /// Since when a read has been waiting, if the client is one that must answer.
    silent_since: Option<Instant>,
    /// Since when a write has been waiting.
    stalled_since: Option<Instant>,
}

#[derive(PartialEq)]
enum Reading {
    Open,
    /// No more will come, and the hub has yet to be told. The answers are still written.
    Ended,
    /// The hub has been told.
    Reported,
}

/// How much of the outbox has been written.
enum Written {
    /// All that it holds now.
    SoFar,
    /// All that it will ever hold, since the hub has closed it.
    Everything,
}

/// Why a connection is dropped, with nothing more written to it.
#[derive(Clone, Copy)]
enum DropCause {
    SlowReader,
    Broken,
    Stalled,
    Silent,
    Panicked,
}

impl DropCause {
    /// Its name in the metrics and the log.
    fn label(self) -> &'static str {
        match self {
            Self::SlowReader => "slow_reader",
            Self::Broken => "broken",
            Self::Stalled => "stalled",
            Self::Silent => "silent",
            Self::Panicked => "panicked",
        }
    }
}

pub(super) async fn serve<T: Transport>(transport: &mut T, client: Client, shared: &Shared) {
    let Client { address, accepted_at, evicted } = client;
    let mut connection = Connection::new(transport, shared);
    let outbox = connection.outbox.clone();
    let opened =
        ConnectionEvent::Opened { connection: connection.id, address, accepted_at, outbox };
    connection.post(opened, None);

    shared.metrics.connections.inc();
    let mut timer = pin!(sleep_until(connection.next_beat));
    let mut evicted = pin!(evicted.cancelled().fuse());
    let polling = poll_fn(|cx| {
        if evicted.poll_unpin(cx).is_ready() {
            let why = "The server is full, and your address has the most connections here.";
            connection.outbox.close_with(Refusal::new(ErrorCode::LimitReached, why));
        }
        connection.poll(cx, timer.as_mut())
    });
    // The hub must hear of the end even after a panic, or the player would seem to be here for ever.
    let ended = AssertUnwindSafe(polling).catch_unwind().await.unwrap_or(Err(DropCause::Panicked));
    shared.metrics.connections.dec();

    // Boxed, so that an open connection does not hold the memory for it.
    Box::pin(connection.finish(ended, address)).await;
}

impl<'a, T: Transport> Connection<'a, T> {
    fn new(transport: &'a mut T, shared: &'a Shared) -> Self {
        let limits = &shared.config.limits;
        Self {
            transport,
            shared,
            id: shared.new_connection_id(),
            outbox: Arc::new(Outbox::new(limits.outbox_bytes)),
            reading: Reading::Open,
            throttle: Throttle::per_second(limits.requests_per_second),
            posting: None,
            in_flight: 0,
            answers_heartbeats: false,
            beats: 0,
            next_beat: Instant::now() + limits.heartbeat,
            is_beat_due: false,
            silent_since: None,
            stalled_since: None,
        }
    }

    /// Ready with `Ok` once the hub has closed the outbox and all of it is written.
    fn poll(
        &mut self,
        cx: &mut Context,
        mut timer: Pin<&mut Sleep>,
    ) -> Poll<Result<(), DropCause>> {
        loop {
            self.outbox.register(cx).map_err(|Overflowed| DropCause::SlowReader)?;
            match self.poll_write(cx).map_err(|_| DropCause::Broken)? {
                Poll::Ready(Written::Everything) => return Poll::Ready(Ok(())),
                Poll::Ready(Written::SoFar) => {}
                Poll::Pending => {
                    self.stalled_since.get_or_insert_with(Instant::now);
                }
            }
            self.read(cx);

            // A timer that is too early costs one idle check; moving it for every move costs more.
            if self.next_check() < timer.deadline() {
                timer.as_mut().reset(self.next_check());
            }
            ready!(timer.as_mut().poll(cx));
            self.check(Instant::now())?;
            timer.as_mut().reset(self.next_check());
        }
    }

    /// Pending while the client takes no more.
    fn poll_write(
        &mut self,
        cx: &mut Context,
    ) -> Poll<Result<Written, <T as Sink<T::Frame>>::Error>> {
        // The transport would buffer more for a client that takes nothing, and that is no progress.
        if self.stalled_since.is_some() {
            ready!(self.transport.poll_flush_unpin(cx))?;
            self.stalled_since = None;
        }

        let mut needs_flush = false;
        let written = loop {
            ready!(self.transport.poll_ready_unpin(cx))?;
            let frame = match self.next_frame() {
                Poll::Ready(Some(frame)) => frame,
                Poll::Ready(None) => break Written::Everything,
                Poll::Pending => break Written::SoFar,
            };
            self.transport.start_send_unpin(frame)?;
            needs_flush = true;
        };
        if needs_flush {
            ready!(self.transport.poll_flush_unpin(cx))?;
        }
        Poll::Ready(Ok(written))
    }

    /// A heartbeat if one is due, or else the next of the outbox.
    fn next_frame(&mut self) -> Poll<Option<T::Frame>> {
        if std::mem::take(&mut self.is_beat_due)
            && let Some(frame) = self.heartbeat()
        {
            return Poll::Ready(Some(frame));
        }
        let Some(message) = ready!(self.outbox.pop()) else { return Poll::Ready(None) };
        if message.is_answer {
            self.in_flight -= 1;
        }
        Poll::Ready(Some(T::text_frame(message.text)))
    }

    fn heartbeat(&self) -> Option<T::Frame> {
        let message = || T::text_frame(Message::Heartbeat.encode(None).into());
        if self.answers_heartbeats {
            Some(message())
        } else {
            T::ping_frame().or_else(|| self.beats.is_multiple_of(QUIET_BEATS).then(message))
        }
    }

    /// Hands the hub whatever can be read now.
    fn read(&mut self, cx: &mut Context) {
        while self.poll_posted(cx).is_ready() {
            if self.reading == Reading::Ended {
                self.reading = Reading::Reported;
                self.post(ConnectionEvent::Closed { connection: self.id }, None);
                continue;
            }
            let most_in_flight = self.shared.config.limits.requests_in_flight;
            if self.reading == Reading::Reported || self.in_flight >= most_in_flight {
                return;
            }

            let Poll::Ready(item) = self.transport.poll_next_unpin(cx) else {
                let must_answer = self.answers_heartbeats || T::ping_frame().is_some();
                if must_answer {
                    self.silent_since.get_or_insert_with(Instant::now);
                }
                return;
            };
            self.silent_since = None;
            match item.map_or(Inbound::End, T::decode) {
                Inbound::Request(received) => self.post_request(received),
                Inbound::LastRequest(received) => {
                    self.post_request(received);
                    self.reading = Reading::Ended;
                }
                Inbound::SignOfLife => {}
                Inbound::End => self.reading = Reading::Ended,
            }
        }
    }

    fn post_request(&mut self, received: Received) {
        if let Ok(Request::Hello(hello)) = &received.request {
            self.answers_heartbeats |= hello.heartbeat;
        }
        self.in_flight += 1;
        let not_before = self.throttle.charge();
        self.post(ConnectionEvent::Received { connection: self.id, received }, not_before);
    }

    /// Puts an event in the inbox: at once if it can, and otherwise by way of `posting`.
    fn post(&mut self, event: ConnectionEvent, not_before: Option<Instant>) {
        let inbox = &self.shared.inbox;
        if not_before.is_none()
            && let Ok(permit) = inbox.try_reserve()
        {
            return permit.send(event);
        }

        let outbox = self.outbox.clone();
        self.posting = Some(Box::pin(async move {
            if let Some(not_before) = not_before {
                sleep_until(not_before).await;
            }
            let has_stopped = inbox.send(event).await.is_err();
            if has_stopped {
                outbox.close();
            }
        }));
    }

    /// Ready once no event waits to be posted.
    fn poll_posted(&mut self, cx: &mut Context) -> Poll<()> {
        if let Some(posting) = &mut self.posting {
            ready!(posting.poll_unpin(cx));
            self.posting = None;
        }
        Poll::Ready(())
    }

    /// When a heartbeat is due, or a wait will have gone on for too long.
    fn next_check(&self) -> Instant {
        let longest_wait = self.shared.config.limits.silence;
        let waits = self.silent_since.into_iter().chain(self.stalled_since);
        waits.filter_map(|since| since.checked_add(longest_wait)).fold(self.next_beat, Instant::min)
    }

    fn check(&mut self, now: Instant) -> Result<(), DropCause> {
        let limits = &self.shared.config.limits;
        let is_too_long = |since: Instant| now - since >= limits.silence;
        if self.stalled_since.is_some_and(is_too_long) {
            return Err(DropCause::Stalled);
        }
        if self.silent_since.is_some_and(is_too_long) {
            return Err(DropCause::Silent);
        }

        if now >= self.next_beat {
            self.next_beat = now + limits.heartbeat;
            self.is_beat_due = true;
            self.beats += 1;
        }
        Ok(())
    }

    async fn finish(&mut self, ended: Result<(), DropCause>, address: IpAddr) {
        if let Some(posting) = self.posting.take() {
            posting.await;
        }
        // The hub may know already, or may have stopped.
        let _ = self.shared.inbox.send(ConnectionEvent::Closed { connection: self.id }).await;

        match ended {
            Ok(()) => {
                let _ = timeout(LINGER, self.close()).await;
            }
            Err(cause) => {
                let cause = cause.label();
                self.shared.metrics.count_drop(cause);
                tracing::debug!(conn = self.id.0, %address, cause, "connection dropped");
            }
        }
    }

    /// Closes in good order, as far as the client still listens.
    async fn close(&mut self) {
        if let Some(frame) = T::close_frame() {
            let _ = self.transport.feed(frame).await;
        }
        let _ = self.transport.flush().await;
        linger(self.transport.io()).await;
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use tokio::io::{AsyncRead, ReadBuf};
    use tokio::sync::mpsc;

    use super::*;
    use crate::config::Config;
    use crate::net::transport;
    use crate::runtime::Metrics;

    struct PanicsOnRead;

    impl AsyncRead for PanicsOnRead {
        fn poll_read(
            self: Pin<&mut Self>,
            _: &mut Context,
            _: &mut ReadBuf,
        ) -> Poll<io::Result<()>> {
            panic!("a fault in reading")
        }
    }

    #[tokio::test]
    async fn the_hub_hears_of_a_connection_that_has_panicked() {
        let (sender, mut inbox) = mpsc::channel(2);
        let shared = Shared::new(Config::new("unused"), sender, Arc::new(Metrics::new()));
        let mut lines = transport::lines(tokio::io::join(PanicsOnRead, tokio::io::sink()));
        serve(&mut lines, Client::new([127, 0, 0, 1].into()), &shared).await;

        assert!(matches!(inbox.try_recv(), Ok(ConnectionEvent::Opened { .. })));
        assert!(matches!(inbox.try_recv(), Ok(ConnectionEvent::Closed { .. })));
    }
}
