//! The messages on their way to each connection. Nothing ever waits to put one in.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};

use foldhash::HashMap;
use futures::task::AtomicWaker;
use nimatron_protocol::{Message, Refusal};

use crate::model::{ConnectionId, Text};

/// The capacity that an empty queue keeps after a burst.
const KEPT_CAPACITY: usize = 4;

/// One connection's queue. The driver fills it, and the connection's task empties it.
pub(crate) struct Outbox {
    most_bytes: usize,
    queue: Mutex<Queue>,
    waker: AtomicWaker,
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<Outgoing>,
    bytes: usize,
    state: State,
}

#[derive(Default, PartialEq)]
enum State {
    #[default]
    Open,
    /// Nothing more is let in, and what is here is still written.
    Closed,
    /// The client fell too far behind, and what was here has been thrown away.
    Overflowed,
}

pub(crate) struct Outgoing {
    pub text: Text,
    /// Whether it answers a request.
    pub is_answer: bool,
}

/// A client that has fallen too far behind loses its connection, and resumes by token.
pub(crate) struct Overflowed;

impl Outbox {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, queue: Mutex::default(), waker: AtomicWaker::new() }
    }

    /// Has the task woken at the next change.
    pub fn register(&self, cx: &Context) -> Result<(), Overflowed> {
        self.waker.register(cx.waker());
        if self.lock().state == State::Overflowed { Err(Overflowed) } else { Ok(()) }
    }

    /// The next message, or `None` after the last. Call [`Outbox::register`] first.
    pub fn pop(&self) -> Poll<Option<Outgoing>> {
        let mut queue = self.lock();
        if let Some(message) = queue.messages.pop_front() {
            queue.bytes -= message.text.len();
            return Poll::Ready(Some(message));
        }
        queue.messages.shrink_to(KEPT_CAPACITY);
        if queue.state == State::Closed { Poll::Ready(None) } else { Poll::Pending }
    }

    pub fn close(&self) {
        let mut queue = self.lock();
        if queue.state == State::Open {
            queue.state = State::Closed;
        }
        drop(queue);
        self.waker.wake();
    }

    /// Closes it, with a last message that says why.
    pub fn close_with(&self, refusal: Refusal) {
        self.push(Outgoing { text: Message::Error(refusal).encode(None).into(), is_answer: false });
        self.close();
    }

    fn push(&self, message: Outgoing) {
        let mut queue = self.lock();
        if queue.state != State::Open {
            return;
        }
        queue.bytes += message.text.len();
        if queue.bytes > self.most_bytes {
            *queue = Queue { state: State::Overflowed, ..Queue::default() };
        } else {
            queue.messages.push_back(message);
        }
        drop(queue);
        self.waker.wake();
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The driver's end of every outbox. All are closed when this is dropped, so that no connection
/// outlives the driver, however that ends.
#[derive(Default)]
pub(super) struct Outboxes {
    open: HashMap<ConnectionId, Arc<Outbox>>,
}

impl Outboxes {
    pub fn insert(&mut self, connection: ConnectionId, outbox: Arc<Outbox>) {
        self.open.insert(connection, outbox);
    }

    pub fn push(&self, connection: ConnectionId, text: Text, is_answer: bool) {
        if let Some(outbox) = self.open.get(&connection) {
            outbox.push(Outgoing { text, is_answer });
        }
    }

    pub fn close(&mut self, connection: ConnectionId) {
        if let Some(outbox) = self.open.remove(&connection) {
            outbox.close();
        }
    }
}

impl Drop for Outboxes {
    fn drop(&mut self) {
        for outbox in self.open.values() {
            outbox.close();
        }
    }
}
