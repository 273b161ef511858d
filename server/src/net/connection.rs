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
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use nimatron_protocol::{ErrorCode, Message, Refusal};
use tokio::time::{Instant, Sleep, sleep_until, timeout};
use tokio_util::io::poll_write_buf;

use super::Shared;
use super::client::Client;
use super::drop_cause::DropCause;
use super::stream::{LINGER, linger};
use super::throttle::Throttle;
use super::transport::{Inbound, Transport, WRITE_BYTES, Wrapped};
use crate::model::{Closing, ConnectionId, RawRequest, Signal};
use crate::runtime::{ConnectionEvent, Outbox, Outgoing, Overflowed, Unsent};

/// A client that does not answer heartbeats gets one in this many: enough for a proxy that closes
/// connections idle for a minute, and few enough not to bother a person in `nc`.
const QUIET_BEATS: u64 = 4;

/// The time between heartbeats to a client that has ended its side, and is still owed answers. Only a
/// write can show that it has gone altogether, and that its jobs can be skipped.
const PROBE: Duration = Duration::from_secs(1);

struct Connection<'a, T> {
    transport: &'a mut T,
    shared: &'a Shared,
    id: ConnectionId,
    outbox: Arc<Outbox>,
    throttle: Throttle,
    /// No more will be read. The answers are still written.
    has_read_all: bool,
    /// Why the connection must close, if what was read has decided that.
    closing: Option<Closing>,
    long_message: Option<LongMessage>,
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

/// A message that is being written past the transport's buffer, which would keep its size for good.
struct LongMessage {
    rest: Wrapped,
    /// Keeps it counted as unsent.
    _unsent: Unsent,
}

pub(super) async fn serve<T: Transport>(transport: &mut T, client: Client, shared: &Shared) {
    let Client { address, exact_address, accepted_at, evicted } = client;
    let mut connection = Connection::new(transport, shared);
    let outbox = connection.outbox.clone();
    connection.post(ConnectionEvent::Opened { address, exact_address, accepted_at, outbox });

    shared.metrics.connections.inc();
    let mut timer = pin!(sleep_until(connection.next_beat));
    let mut evicted = pin!(evicted.cancelled());
    let polling = poll_fn(|cx| match evicted.as_mut().poll(cx) {
        Poll::Ready(()) => Poll::Ready(Err(DropCause::Evicted)),
        Poll::Pending => connection.poll(cx, timer.as_mut()),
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
            throttle: Throttle::new(limits),
            has_read_all: false,
            closing: None,
            long_message: None,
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
    ) -> Poll<Result<Closing, DropCause>> {
        loop {
            self.outbox.register(cx).map_err(|Overflowed| DropCause::SlowReader)?;
            match self.poll_write(cx)? {
                Poll::Ready(Some(closing)) => return Poll::Ready(Ok(closing)),
                Poll::Ready(None) => {}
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

    /// Writes all that the outbox holds, and says if the hub has closed it. It is pending while the
    /// client takes no more.
    fn poll_write(&mut self, cx: &mut Context) -> Poll<Result<Option<Closing>, DropCause>> {
        // The transport would buffer more for a client that takes nothing, and that is no progress.
        if self.stalled_since.is_some() {
            ready!(self.poll_flush(cx))?;
            self.stalled_since = None;
        }

        let mut needs_flush = false;
        let closing = loop {
            ready!(self.transport.poll_ready_unpin(cx)).map_err(|_| DropCause::Broken)?;
            if let Some(frame) = self.take_heartbeat() {
                self.buffer(frame)?;
                needs_flush = true;
                continue;
            }
            match self.outbox.pop() {
                Poll::Ready(Outgoing::Message { unsent, is_answer }) => {
                    if is_answer {
                        self.throttle.note_answer();
                    }
                    ready!(self.poll_send(cx, unsent))?;
                    needs_flush = true;
                }
                Poll::Ready(Outgoing::Signal(signal)) => match signal {
                    Signal::ExpectHeartbeats => self.answers_heartbeats = true,
                    Signal::AskForReceipt => self.post(ConnectionEvent::Delivered),
                    Signal::Close(closing) => break Some(closing),
                },
                Poll::Pending => break None,
            }
        };
        if needs_flush {
            ready!(self.poll_flush(cx))?;
        }
        Poll::Ready(Ok(closing))
    }

    /// Takes a message. If it is pending, [`Self::poll_flush`] writes the rest.
    fn poll_send(&mut self, cx: &mut Context, unsent: Unsent) -> Poll<Result<(), DropCause>> {
        let text = unsent.text().clone();
        if text.len() <= WRITE_BYTES {
            return Poll::Ready(self.buffer(T::text_frame(text)));
        }
        self.long_message = Some(LongMessage { rest: T::wrap(text), _unsent: unsent });
        self.poll_flush(cx)
    }

    fn buffer(&mut self, frame: T::Frame) -> Result<(), DropCause> {
        self.transport.start_send_unpin(frame).map_err(|_| DropCause::Broken)
    }

    /// Writes what the transport has buffered, and then any long message.
    fn poll_flush(&mut self, cx: &mut Context) -> Poll<Result<(), DropCause>> {
        loop {
            ready!(self.transport.poll_flush_unpin(cx)).map_err(|_| DropCause::Broken)?;
            let Some(LongMessage { rest, .. }) = &mut self.long_message else {
                return Poll::Ready(Ok(()));
            };
            while rest.has_remaining() {
                let written = ready!(poll_write_buf(Pin::new(self.transport.io()), cx, rest));
                written.ok().filter(|&bytes| bytes > 0).ok_or(DropCause::Broken)?;
            }
            self.long_message = None;
        }
    }

    /// A heartbeat, if one is due.
    fn take_heartbeat(&mut self) -> Option<T::Frame> {
        let message = || T::text_frame(Message::Heartbeat.encode(None).into());
        if !std::mem::take(&mut self.is_beat_due) {
            None
        } else if self.answers_heartbeats || self.has_read_all {
            Some(message())
        } else {
            T::ping_frame().or_else(|| self.beats.is_multiple_of(QUIET_BEATS).then(message))
        }
    }

    /// Hands the hub whatever can be read now.
    fn read(&mut self, cx: &mut Context) {
        // Reading a ping makes the transport write, which must not land inside a long message.
        while !self.has_read_all && self.throttle.allows_reading() && self.long_message.is_none() {
            let Poll::Ready(item) = self.transport.poll_next_unpin(cx) else {
                let must_answer = self.answers_heartbeats || T::ping_frame().is_some();
                if must_answer {
                    self.silent_since.get_or_insert_with(Instant::now);
                }
                return;
            };
            self.silent_since = None;
            self.throttle.count();
            match item.map_or(Inbound::End, T::decode) {
                Inbound::Request(request) => self.post_request(request),
                Inbound::Unreadable(refusal, closing) => {
                    self.closing = Some(closing);
                    self.post_request(Err(refusal));
                    self.stop_reading(ConnectionEvent::Closed);
                }
                Inbound::SignOfLife => {}
                Inbound::End => self.stop_reading(ConnectionEvent::Closed),
                Inbound::Gone => self.stop_reading(ConnectionEvent::Lost),
            }
        }
        // A client that we do not listen to is not silent.
        self.silent_since = None;
    }

    fn post_request(&mut self, request: RawRequest) {
        self.throttle.expect_answer(request.as_ref().map_or(0, |json| json.len()));
        self.post(ConnectionEvent::Received(request));
    }

    fn stop_reading(&mut self, event: ConnectionEvent) {
        self.has_read_all = true;
        self.next_beat = Instant::now() + PROBE;
        self.post(event);
    }

    fn post(&self, event: ConnectionEvent) {
        let has_stopped = self.shared.inbox.send((self.id, event)).is_err();
        if has_stopped {
            self.outbox.close(Closing::Stopping);
        }
    }

    /// When a heartbeat is due, reading may go on, or a wait will have gone on for too long.
    fn next_check(&self) -> Instant {
        let longest_wait = self.shared.config.limits.silence;
        let waits = self.silent_since.into_iter().chain(self.stalled_since);
        let time_outs = waits.filter_map(|since| since.checked_add(longest_wait));
        time_outs.chain(self.throttle.resume_at()).fold(self.next_beat, Instant::min)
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

        self.throttle.resume_if_due(now);
        if now >= self.next_beat {
            self.next_beat = now + if self.has_read_all { PROBE } else { limits.heartbeat };
            self.is_beat_due = true;
            self.beats += 1;
        }
        Ok(())
    }

    async fn finish(&mut self, ended: Result<Closing, DropCause>, address: IpAddr) {
        match ended {
            Ok(closing) => {
                let _ = timeout(LINGER, self.close(self.closing.unwrap_or(closing))).await;
            }
            Err(cause) => {
                self.shared.metrics.count_drop(cause.label());
                tracing::debug!(conn = self.id.0, %address, cause = cause.label(), "connection dropped");
                if let Some(told) = cause.explanation() {
                    self.shared.warn_of_limit(address, told);
                }
                self.give_up(cause).await;
            }
        }
        self.post(ConnectionEvent::Ended);
    }

    /// Drops the connection, and tells the client why if it is told anything and still listens.
    async fn give_up(&mut self, cause: DropCause) {
        self.outbox.overflow();
        self.post(ConnectionEvent::Lost);

        let is_inside_a_message = self.long_message.take().is_some();
        if let Some(why) = cause.explanation().filter(|_| !is_inside_a_message) {
            let error = Message::Error(Refusal::new(ErrorCode::LimitReached, why));
            let goodbye = async {
                let _ = self.transport.feed(T::text_frame(error.encode(None).into())).await;
                self.close(Closing::Overloaded).await;
            };
            let _ = timeout(LINGER, goodbye).await;
        }
        // It counts towards its address's limit for as long as the hub has requests of its to serve.
        poll_fn(|cx| self.outbox.poll_closed(cx)).await;
    }

    /// Closes in good order, as far as the client still listens.
    async fn close(&mut self, closing: Closing) {
        if let Some(frame) = T::close_frame(closing) {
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
        let (sender, mut inbox) = mpsc::unbounded_channel();
        let shared = Shared::new(Config::new("unused"), sender, Arc::new(Metrics::new()));
        let mut lines = transport::lines(tokio::io::join(PanicsOnRead, tokio::io::sink()));

        let hub = async {
            let Some((_, ConnectionEvent::Opened { outbox, .. })) = inbox.recv().await else {
                panic!("a connection is opened first");
            };
            assert!(matches!(inbox.recv().await, Some((_, ConnectionEvent::Lost))));
            outbox.close(Closing::Finished);
        };
        tokio::join!(serve(&mut lines, Client::new([127, 0, 0, 1].into()), &shared), hub);
    }

    #[tokio::test(start_paused = true)]
    async fn a_client_that_has_closed_both_ways_is_soon_known_to_be_lost() {
        let (sender, mut inbox) = mpsc::unbounded_channel();
        let shared = Shared::new(Config::new("unused"), sender, Arc::new(Metrics::new()));
        let (near, far) = tokio::io::duplex(64);
        drop(near);
        let mut lines = transport::lines(far);

        let serving = serve(&mut lines, Client::new([127, 0, 0, 1].into()), &shared);
        let _ = timeout(2 * PROBE, serving).await;
        assert!(matches!(inbox.try_recv(), Ok((_, ConnectionEvent::Opened { .. }))));
        assert!(matches!(inbox.try_recv(), Ok((_, ConnectionEvent::Closed))));
        assert!(matches!(inbox.try_recv(), Ok((_, ConnectionEvent::Lost))));
    }
}
