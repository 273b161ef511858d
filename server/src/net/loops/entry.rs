//! A connection's entry in its loop's slab, from its arrival until both it and the hub are done with it.

use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::{Context, Poll, Waker};

use futures::FutureExt;
use futures::future::BoxFuture;
use nimatron_protocol::Message;
use tokio::time::Instant;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::connection::{Connection, Visit};
use super::dispatcher::Newcomer;
use super::outbox::Payload;
use super::unsent::Unsent;
use crate::model::{Closing, ConnectionEvent, ConnectionId, Signal};
use crate::net::admission::Permit;
use crate::net::drop_cause::DropCause;
use crate::net::shared::Shared;
use crate::runtime::Arrivals;

pub(super) struct Entry {
    pub id: ConnectionId,
    pub address: IpAddr,
    /// It is among those that wait for a visit.
    pub is_queued: bool,
    /// Its waker has been used since its latest visit.
    pub was_woken: bool,
    state: State,
    waker: Waker,
    /// The hub has closed the connection. Until then the hub may still be serving its requests, so
    /// the connection counts towards its address's limit.
    is_closed_by_hub: bool,
    permit: Option<Permit>,
    _counted: TaskTrackerToken,
}

#[expect(clippy::large_enum_variant, reason = "nearly all are open, and a box is a cache miss")]
enum State {
    Open(Connection),
    /// Its last words are being written.
    Lingering(BoxFuture<'static, ()>),
    Closed,
}

impl Entry {
    pub fn new(id: ConnectionId, newcomer: Newcomer, waker: Waker, shared: &Shared) -> Self {
        let Newcomer { transport, client, permit, counted } = newcomer;
        if let Some(permit) = &permit {
            // An eviction that has come already is seen at the first visit.
            let _ = permit.eviction.poll_evicted(&Context::from_waker(&waker));
        }

        shared.metrics.connections.inc();
        let connection = Connection::new(id, transport, &shared.config.limits, Instant::now());
        Self {
            id,
            address: client.address,
            is_queued: false,
            was_woken: true,
            state: State::Open(connection),
            waker,
            is_closed_by_hub: false,
            permit,
            _counted: counted,
        }
    }

    pub fn unsent_bytes(&self) -> usize {
        match &self.state {
            State::Open(connection) => connection.unsent_bytes(),
            State::Lingering(_) | State::Closed => 0,
        }
    }

    /// Whether it can leave the loop.
    pub fn is_done(&self) -> bool {
        self.is_closed_by_hub && matches!(self.state, State::Closed)
    }

    pub fn send(&mut self, message: Payload, is_answer: bool, unsent: &Unsent) {
        if let Some(connection) = self.listening() {
            connection.send(message, is_answer, unsent);
        }
    }

    pub fn signal(&mut self, signal: Signal) {
        if let Some(connection) = self.listening() {
            connection.signal(signal);
        }
        self.is_closed_by_hub |= matches!(signal, Signal::Close(_));
    }

    /// Closes it in the hub's place, with any last message, unless the hub has done so already.
    pub fn close_without_hub(
        &mut self,
        last_word: Option<&Message>,
        closing: Closing,
        unsent: &Unsent,
    ) {
        if let Some((connection, message)) = self.listening().zip(last_word) {
            connection.send_own(message, unsent);
        }
        self.signal(Signal::Close(closing));
    }

    /// The connection, if it still takes what the hub sends.
    fn listening(&mut self) -> Option<&mut Connection> {
        match &mut self.state {
            State::Open(connection) if !self.is_closed_by_hub => Some(connection),
            _ => None,
        }
    }

    /// Does all that can be done now. A panic costs only this connection.
    pub fn visit(&mut self, visit: &mut Visit, shared: &Shared) {
        let polled = catch_unwind(AssertUnwindSafe(|| self.poll_open(visit)));
        match polled.unwrap_or(Poll::Ready(Err(DropCause::Panicked))) {
            Poll::Pending => {}
            Poll::Ready(Ok(closing)) => {
                if let Some(connection) = self.take_connection(shared) {
                    self.state = State::Lingering(connection.close(closing).boxed());
                }
            }
            Poll::Ready(Err(cause)) => {
                self.drop_connection(cause, visit.unsent, visit.arrivals, shared)
            }
        }

        if let State::Lingering(lingering) = &mut self.state {
            let mut lingering = AssertUnwindSafe(lingering).catch_unwind();
            if lingering.poll_unpin(&mut Context::from_waker(&self.waker)).is_ready() {
                self.state = State::Closed;
            }
        }
    }

    fn poll_open(&mut self, visit: &mut Visit) -> Poll<Result<Closing, DropCause>> {
        let State::Open(connection) = &mut self.state else { return Poll::Pending };
        if std::mem::take(&mut self.was_woken) {
            if self.permit.as_ref().is_some_and(|permit| permit.eviction.is_evicted()) {
                return Poll::Ready(Err(DropCause::Evicted));
            }
            connection.note_wakeup();
        }
        connection.poll(&mut Context::from_waker(&self.waker), visit)
    }

    /// Ends the connection with its messages unwritten, and tells the hub. The client is told why
    /// at the next visit.
    pub fn drop_connection(
        &mut self,
        cause: DropCause,
        unsent: &Unsent,
        arrivals: &mut Arrivals,
        shared: &Shared,
    ) {
        let Some(connection) = self.take_connection(shared) else { return };
        let address = self.address;
        shared.metrics.count_drop(cause.label());
        tracing::debug!(conn = self.id.number, %address, cause = cause.label(), "connection dropped");
        if let Some(told) = cause.explanation() {
            shared.warn_of_limit(address, told);
        }

        arrivals.push((self.id, ConnectionEvent::Lost));
        if let Some(connection) = connection.give_up(cause, unsent) {
            self.state = State::Lingering(connection.close(Closing::Overloaded).boxed());
        }
    }

    /// Takes out the connection if it is open, and leaves the entry closed.
    fn take_connection(&mut self, shared: &Shared) -> Option<Connection> {
        match std::mem::replace(&mut self.state, State::Closed) {
            State::Open(connection) => {
                shared.metrics.connections.dec();
                Some(connection)
            }
            other => {
                self.state = other;
                None
            }
        }
    }
}
