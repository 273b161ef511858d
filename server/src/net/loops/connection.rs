//! An open connection: reading at a bounded pace, writing, and noticing silence.
//!
//! It has one timer, which a move does not touch.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use nimatron_protocol::{ErrorCode, Message, Refusal};
use tokio::io::AsyncWrite;
use tokio::time::{Instant, Sleep, sleep_until, timeout};

use super::outbox::{Mark, Outbox, Payload};
use super::throttle::Throttle;
use super::transport::{Inbound, Transport};
use super::unsent::Unsent;
use crate::config::Limits;
use crate::model::{Closing, ConnectionEvent, ConnectionId, RawRequest, Signal};
use crate::net::drop_cause::DropCause;
use crate::net::stream::{LINGER, linger};
use crate::runtime::Arrivals;

/// A client that does not answer heartbeats gets one in this many: enough for a proxy that closes
/// connections idle for a minute, and few enough not to bother a person in `nc`.
const QUIET_BEATS: u64 = 4;

/// The time between heartbeats to a client that has ended its side, and is still owed answers. Only a
/// write can show that it has gone altogether, and that its jobs can be skipped.
const PROBE: Duration = Duration::from_secs(1);

/// A client that is dropped is told why, unless more than this is left of a message that it has
/// begun to get.
const MOST_BYTES_BEFORE_GOODBYE: usize = 16 * 1024;

/// What a connection needs of its loop for one visit.
pub(super) struct Visit<'a> {
    pub now: Instant,
    pub limits: &'a Limits,
    pub unsent: &'a Unsent,
    /// The batch for the hub.
    pub arrivals: &'a mut Arrivals,
}

pub(super) struct Connection {
    id: ConnectionId,
    transport: Transport,
    outbox: Outbox,
    throttle: Throttle,
    /// No more will be read. The answers are still written.
    has_read_all: bool,
    /// The latest read found nothing, so there is no need for another until it is woken.
    is_read_waiting: bool,
    /// Why the connection must close, if what was read has decided that.
    fault: Option<Closing>,
    /// Set once the hub has closed the connection. What is in the outbox is still written.
    closed_by_hub: Option<Closing>,
    /// The client has promised to answer each `heartbeat`.
    answers_heartbeats: bool,
    beats: u64,
    next_beat: Instant,
    /// Since when a read has been waiting, if the client is one that must answer.
    silent_since: Option<Instant>,
    /// Since when a write has been waiting.
    stalled_since: Option<Instant>,
    timer: Pin<Box<Sleep>>,
    /// What the timer is set to.
    check_at: Instant,
}

impl Connection {
    pub fn new(id: ConnectionId, transport: Transport, limits: &Limits, now: Instant) -> Self {
        Self {
            id,
            transport,
            outbox: Outbox::default(),
            throttle: Throttle::new(limits, now),
            has_read_all: false,
            is_read_waiting: false,
            fault: None,
            closed_by_hub: None,
            answers_heartbeats: false,
            beats: 0,
            next_beat: now + limits.heartbeat,
            silent_since: None,
            stalled_since: None,
            timer: Box::pin(sleep_until(now)),
            check_at: now,
        }
    }

    /// How far behind the client is.
    pub fn unsent_bytes(&self) -> usize {
        self.outbox.unsent_bytes()
    }

    /// Takes a message, to be written at the next visit.
    pub fn send(&mut self, message: Payload, is_answer: bool, unsent: &Unsent) {
        self.transport.send(message, &mut self.outbox, unsent);
        self.outbox.mark(if is_answer { Mark::EndOfAnswer } else { Mark::EndOfNews });
    }

    pub fn signal(&mut self, signal: Signal) {
        match signal {
            Signal::ExpectHeartbeats => self.answers_heartbeats = true,
            Signal::AskForReceipt => self.outbox.mark(Mark::Receipt),
            Signal::Close(closing) => self.closed_by_hub = Some(closing),
        }
    }

    /// Its socket may have more to read.
    pub fn note_wakeup(&mut self) {
        self.is_read_waiting = false;
    }

    /// Does all that can be done now. It is ready with `Ok` once the hub has closed the connection,
    /// and all before that is written.
    pub fn poll(
        &mut self,
        cx: &mut Context,
        visit: &mut Visit,
    ) -> Poll<Result<Closing, DropCause>> {
        let is_check_due = visit.now >= self.check_at;
        if is_check_due {
            self.check(visit)?;
        }

        let is_all_written = self.write(cx, visit)?.is_ready();
        if is_all_written && let Some(closing) = self.closed_by_hub {
            return Poll::Ready(Ok(self.fault.unwrap_or(closing)));
        }

        // Reading a ping puts its pong in the outbox, which takes another visit to write.
        let unsent_before = self.outbox.unsent_bytes();
        self.read(cx, visit);
        let has_pongs = self.outbox.unsent_bytes() > unsent_before;
        if has_pongs {
            cx.waker().wake_by_ref();
        }

        // A timer that is too early costs one idle check; moving it for every move costs more.
        let next_check = self.next_check(visit.limits);
        if is_check_due || next_check < self.check_at {
            self.set_timer(cx, next_check);
        }
        Poll::Pending
    }

    /// Writes as much as the client takes. It is ready if that was all.
    fn write(&mut self, cx: &mut Context, visit: &mut Visit) -> Poll<Result<(), DropCause>> {
        let stream = self.transport.stream();
        // TLS would buffer more for a client that takes nothing, and that is no progress.
        let is_stuck =
            self.stalled_since.is_some() && Pin::new(&mut *stream).poll_flush(cx).is_pending();
        let written_before = self.outbox.written_bytes();
        let writing = if is_stuck { Poll::Pending } else { self.outbox.poll_write(stream, cx) };
        let written_bytes = (self.outbox.written_bytes() - written_before) as usize;

        while let Some(mark) = self.outbox.pop_reached() {
            match mark {
                Mark::EndOfNews => {}
                Mark::EndOfAnswer => self.throttle.note_answer(),
                Mark::Receipt => visit.arrivals.push((self.id, ConnectionEvent::Delivered)),
            }
        }

        if writing.is_ready() {
            self.stalled_since = None;
            self.outbox.shrink_after(written_bytes);
        } else {
            self.outbox.set_copies_aside(visit.unsent);
            if self.stalled_since.is_none() || written_bytes > 0 {
                self.stalled_since = Some(visit.now);
            }
        }
        writing.map_err(|_| DropCause::Broken)
    }

    /// Adds whatever can be read now to the batch for the hub.
    fn read(&mut self, cx: &mut Context, visit: &mut Visit) {
        while !self.is_read_waiting && !self.has_read_all && self.throttle.allows_reading() {
            let Poll::Ready(inbound) = self.transport.poll_next(cx, &mut self.outbox) else {
                self.is_read_waiting = true;
                break;
            };
            self.silent_since = None;
            self.throttle.count(visit.now);
            match inbound {
                Inbound::Request(request) => self.pass_on(request, visit),
                Inbound::Unreadable(refusal, closing) => {
                    self.fault = Some(closing);
                    self.pass_on(Err(refusal.into()), visit);
                    self.stop_reading(ConnectionEvent::Closed, visit);
                }
                Inbound::SignOfLife => {}
                Inbound::End => self.stop_reading(ConnectionEvent::Closed, visit),
                Inbound::Gone => self.stop_reading(ConnectionEvent::Lost, visit),
            }
        }
        self.note_silence(visit.now);
    }

    /// A client is not silent while we do not listen to it, or while its heartbeat cannot be written.
    fn note_silence(&mut self, now: Instant) {
        let must_answer = self.answers_heartbeats || self.transport.has_pings();
        let is_silent = must_answer && self.is_read_waiting && self.stalled_since.is_none();
        self.silent_since = is_silent.then(|| self.silent_since.unwrap_or(now));
    }

    fn pass_on(&mut self, request: RawRequest, visit: &mut Visit) {
        self.throttle.expect_answer(request.as_ref().map_or(0, |json| json.len()));
        visit.arrivals.push((self.id, ConnectionEvent::Received(request)));
    }

    fn stop_reading(&mut self, event: ConnectionEvent, visit: &mut Visit) {
        self.has_read_all = true;
        self.next_beat = visit.now + PROBE;
        visit.arrivals.push((self.id, event));
    }

    /// When a heartbeat is due, reading may go on, or a wait will have gone on for too long.
    fn next_check(&self, limits: &Limits) -> Instant {
        let waits_since = self.silent_since.or(self.stalled_since);
        let time_out = waits_since.and_then(|since| since.checked_add(limits.silence));
        time_out.into_iter().chain(self.throttle.resume_at()).fold(self.next_beat, Instant::min)
    }

    fn set_timer(&mut self, cx: &mut Context, at: Instant) {
        self.check_at = at;
        self.timer.as_mut().reset(at);
        if self.timer.as_mut().poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
    }

    fn check(&mut self, visit: &Visit) -> Result<(), DropCause> {
        let Visit { now, limits, unsent, .. } = *visit;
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
            self.beat(unsent);
        }
        Ok(())
    }

    fn beat(&mut self, unsent: &Unsent) {
        // Nothing follows the hub's last word.
        if self.closed_by_hub.is_some() {
            return;
        }
        self.beats += 1;
        let needs_message = self.answers_heartbeats || self.has_read_all;
        if self.transport.has_pings() && !needs_message {
            self.transport.ping(&mut self.outbox);
        } else if needs_message || self.beats.is_multiple_of(QUIET_BEATS) {
            self.send_own(&Message::Heartbeat, unsent);
        }
    }

    /// Sends a message that does not come from the hub.
    pub fn send_own(&mut self, message: &Message, unsent: &Unsent) {
        self.send(Payload::Copied(message.encode(None).as_bytes()), false, unsent);
    }

    /// Throws away what is unsent, and has the client told why. There is nothing left to close if
    /// it is told nothing, or cannot be.
    pub fn give_up(mut self, cause: DropCause, unsent: &Unsent) -> Option<Self> {
        let why = cause.explanation()?;
        self.outbox = self.outbox.rest_of_begun_message(MOST_BYTES_BEFORE_GOODBYE)?;
        self.send_own(&Message::Error(Refusal::new(ErrorCode::LimitReached, why)), unsent);
        Some(self)
    }

    /// Closes in good order, as far as the client still listens.
    pub async fn close(mut self, closing: Closing) {
        self.transport.close(closing, &mut self.outbox);
        let stream = self.transport.stream();
        let writing_and_lingering = async {
            let _ = poll_fn(|cx| self.outbox.poll_write(stream, cx)).await;
            linger(stream).await;
        };
        let _ = timeout(LINGER, writing_and_lingering).await;
    }
}
