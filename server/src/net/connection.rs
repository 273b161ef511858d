//! One connection's life: reading at a bounded pace, writing, and noticing silence.
//!
//! It is polled by hand, with one timer that a move does not touch. As separate futures with a
//! time-out each, the same work costs more time and memory than the game does.

use std::future::poll_fn;
use std::net::IpAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::future::BoxFuture;
use futures::{FutureExt, Sink, SinkExt, StreamExt};
use nimatron_protocol::{Message, Received, Request};
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, Sleep, sleep_until, timeout};

use super::outbox::Overflowed;
use super::wire::{Heard, Wire};
use super::{Io, Outbox, Shared};
use crate::driver::Mail;
use crate::hub::{ConnId, Input};

/// A client that does not answer heartbeats gets one in this many: enough for a proxy that closes
/// links idle for a minute, and few enough not to bother a person in `nc`.
const QUIET_BEATS: u64 = 4;

/// How long a closing connection is given to read our last words.
const LINGER: Duration = Duration::from_secs(1);

struct Link<'a, W> {
    wire: &'a mut W,
    shared: &'a Shared,
    conn: ConnId,
    outbox: Arc<Outbox>,
    input: Reading,
    pace: Pace,
    /// Mail that waits for the pace, or for room in the inbox. Nothing is read meanwhile.
    posting: Option<BoxFuture<'a, ()>>,
    /// Requests whose answers are not yet written.
    in_flight: usize,
    /// The client has promised to answer heartbeats.
    promised: bool,
    beats: u64,
    next_beat: Instant,
    owes_beat: bool,
    /// Since when a read has been waiting, on a link that answers heartbeats.
    silent_since: Option<Instant>,
    /// Since when a write has been waiting.
    stalled_since: Option<Instant>,
}

#[derive(PartialEq)]
enum Reading {
    Open,
    /// No more will come, and the hub has yet to be told. The answers are still written.
    Ended,
    Reported,
}

/// The link is no use any more, and nothing is owed to it. The cause is a label in the metrics.
struct Dead(&'static str);

pub(super) async fn serve<W: Wire>(wire: &mut W, address: IpAddr, shared: &Shared) {
    let mut link = Link::new(wire, shared);
    link.post(Mail::Opened { conn: link.conn, address, outbox: link.outbox.clone() }, None);
    shared.metrics.connections.inc();
    let mut timer = pin!(sleep_until(link.next_beat));
    let ended = poll_fn(|cx| link.poll(cx, timer.as_mut())).await;
    shared.metrics.connections.dec();
    Box::pin(link.finish(ended, address)).await;
}

/// Closing with unread input would reset the connection, and the client might lose what we wrote.
pub(super) async fn linger(io: &mut impl Io) {
    drop(io.shutdown().await);
    drop(timeout(LINGER, tokio::io::copy(io, &mut tokio::io::sink())).await);
}

impl<'a, W: Wire> Link<'a, W> {
    fn new(wire: &'a mut W, shared: &'a Shared) -> Self {
        let limits = &shared.config.limits;
        Self {
            wire,
            shared,
            conn: shared.new_conn(),
            outbox: Arc::new(Outbox::new(limits.outbox_bytes)),
            input: Reading::Open,
            pace: Pace::new(limits.requests_per_second),
            posting: None,
            in_flight: 0,
            promised: false,
            beats: 0,
            next_beat: Instant::now() + limits.heartbeat,
            owes_beat: false,
            silent_since: None,
            stalled_since: None,
        }
    }

    /// Ready with `Ok` once the hub has closed the outbox and all of it is written.
    fn poll(&mut self, cx: &mut Context, mut timer: Pin<&mut Sleep>) -> Poll<Result<(), Dead>> {
        loop {
            self.outbox.watch(cx).map_err(|Overflowed| Dead("slow_reader"))?;
            match self.poll_write(cx).map_err(|_| Dead("broken"))? {
                Poll::Ready(Written::Everything) => return Poll::Ready(Ok(())),
                Poll::Ready(Written::SoFar) => {}
                Poll::Pending => drop(self.stalled_since.get_or_insert_with(Instant::now)),
            }
            self.read(cx);
            // A timer that is too early costs one idle look; moving it for every move costs more.
            if self.next_look() < timer.deadline() {
                timer.as_mut().reset(self.next_look());
            }
            ready!(timer.as_mut().poll(cx));
            self.look(Instant::now())?;
            timer.as_mut().reset(self.next_look());
        }
    }

    /// Pending while the client takes no more.
    fn poll_write(
        &mut self,
        cx: &mut Context,
    ) -> Poll<Result<Written, <W as Sink<W::Frame>>::Error>> {
        // The wire would buffer more for a client that takes nothing, and that is no progress.
        if self.stalled_since.is_some() {
            ready!(self.wire.poll_flush_unpin(cx))?;
            self.stalled_since = None;
        }
        let mut fed = false;
        let written = loop {
            ready!(self.wire.poll_ready_unpin(cx))?;
            let frame = match std::mem::take(&mut self.owes_beat).then(|| self.heartbeat()) {
                Some(Some(frame)) => frame,
                _ => match self.outbox.take() {
                    Poll::Ready(Some(letter)) => {
                        self.in_flight -= usize::from(letter.answers);
                        W::frame(letter.text)
                    }
                    Poll::Ready(None) => break Written::Everything,
                    Poll::Pending => break Written::SoFar,
                },
            };
            self.wire.start_send_unpin(frame)?;
            fed = true;
        };
        if fed {
            ready!(self.wire.poll_flush_unpin(cx))?;
        }
        Poll::Ready(Ok(written))
    }

    fn heartbeat(&self) -> Option<W::Frame> {
        let message = || W::frame(Message::Heartbeat.encode(None).into());
        if self.promised {
            Some(message())
        } else {
            W::ping().or_else(|| self.beats.is_multiple_of(QUIET_BEATS).then(message))
        }
    }

    /// Hands the hub whatever can be read now.
    fn read(&mut self, cx: &mut Context) {
        while self.posting.as_mut().is_none_or(|posting| posting.poll_unpin(cx).is_ready()) {
            self.posting = None;
            if self.input == Reading::Ended {
                self.input = Reading::Reported;
                self.post(Mail::Input(Input::Closed { conn: self.conn }), None);
                continue;
            }
            let most = self.shared.config.limits.requests_in_flight;
            if self.input == Reading::Reported || self.in_flight >= most {
                return;
            }
            let Poll::Ready(item) = self.wire.poll_next_unpin(cx) else {
                if self.promised || W::ping().is_some() {
                    self.silent_since.get_or_insert_with(Instant::now);
                }
                return;
            };
            self.silent_since = None;
            match item.map_or(Heard::End, W::hear) {
                Heard::Request(received) => self.request(received),
                Heard::LastRequest(received) => {
                    self.request(received);
                    self.input = Reading::Ended;
                }
                Heard::Pulse => {}
                Heard::End => self.input = Reading::Ended,
            }
        }
    }

    fn request(&mut self, received: Received) {
        if let Ok(Request::Hello(hello)) = &received.request {
            self.promised |= hello.heartbeat;
        }
        self.in_flight += 1;
        let not_before = self.pace.charge();
        self.post(Mail::Input(Input::Received { conn: self.conn, received }), not_before);
    }

    fn post(&mut self, mail: Mail, not_before: Option<Instant>) {
        let inbox = &self.shared.inbox;
        if let (None, Ok(room)) = (not_before, inbox.try_reserve()) {
            return room.send(mail);
        }
        let outbox = self.outbox.clone();
        self.posting = Some(Box::pin(async move {
            if let Some(not_before) = not_before {
                sleep_until(not_before).await;
            }
            if inbox.send(mail).await.is_err() {
                outbox.close();
            }
        }));
    }

    fn next_look(&self) -> Instant {
        let patience = self.shared.config.limits.silence;
        let waits = self.silent_since.into_iter().chain(self.stalled_since);
        waits.filter_map(|since| since.checked_add(patience)).fold(self.next_beat, Instant::min)
    }

    fn look(&mut self, now: Instant) -> Result<(), Dead> {
        let limits = &self.shared.config.limits;
        for (since, cause) in [(self.stalled_since, "stalled"), (self.silent_since, "silent")] {
            if since.is_some_and(|since| now - since >= limits.silence) {
                return Err(Dead(cause));
            }
        }
        if now >= self.next_beat {
            (self.next_beat, self.owes_beat) = (now + limits.heartbeat, true);
            self.beats += 1;
        }
        Ok(())
    }

    async fn finish(&mut self, ended: Result<(), Dead>, address: IpAddr) {
        if let Some(posting) = self.posting.take() {
            posting.await;
        }
        drop(self.shared.inbox.send(Mail::Input(Input::Closed { conn: self.conn })).await);
        match ended {
            Ok(()) => drop(timeout(LINGER, self.hang_up()).await),
            Err(Dead(cause)) => {
                self.shared.metrics.dropped(cause);
                tracing::debug!(conn = self.conn.0, %address, cause, "connection dropped");
            }
        }
    }

    async fn hang_up(&mut self) {
        if let Some(goodbye) = W::goodbye() {
            drop(self.wire.feed(goodbye).await);
        }
        drop(self.wire.flush().await);
        linger(self.wire.io()).await;
    }
}

enum Written {
    SoFar,
    /// The hub has closed the outbox.
    Everything,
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

    /// Counts a request, and says until when it must wait, if it must.
    fn charge(&mut self) -> Option<Instant> {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + self.gap;
        (self.paid_until > now + Self::BURST).then(|| self.paid_until - Self::BURST)
    }
}
