//! The messages on their way to one connection. Nothing ever waits to put one in.

use std::collections::VecDeque;
use std::task::{Context, Poll};

use futures::task::AtomicWaker;
use parking_lot::Mutex;

use super::unsent::Unsent;
use crate::model::{Closing, Signal};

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
    items: VecDeque<Outgoing>,
    bytes: usize,
    /// The size of the message that was taken last, and may not be written yet.
    writing_bytes: usize,
    /// Nothing more is let in, and what is here is still written.
    closing: Option<Closing>,
    /// The client fell too far behind, and what was here has been thrown away.
    has_overflowed: bool,
}

pub(crate) enum Outgoing {
    Message { unsent: Unsent, is_answer: bool },
    Signal(Signal),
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
        if self.queue.lock().has_overflowed { Err(Overflowed) } else { Ok(()) }
    }

    /// What comes next. Call [`Outbox::register`] first.
    pub fn pop(&self) -> Poll<Outgoing> {
        let mut queue = self.queue.lock();
        queue.writing_bytes = 0;
        if let Some(item) = queue.items.pop_front() {
            queue.writing_bytes = item.len();
            queue.bytes -= item.len();
            return Poll::Ready(item);
        }
        queue.items.shrink_to(KEPT_CAPACITY);
        match queue.closing {
            Some(closing) => Poll::Ready(Outgoing::Signal(Signal::Close(closing))),
            None => Poll::Pending,
        }
    }

    /// Ready once the outbox has been closed, whatever it still holds.
    pub fn poll_closed(&self, cx: &Context) -> Poll<()> {
        self.waker.register(cx.waker());
        if self.queue.lock().closing.is_some() { Poll::Ready(()) } else { Poll::Pending }
    }

    /// Of two reasons, the first stands.
    pub fn close(&self, closing: Closing) {
        self.queue.lock().closing.get_or_insert(closing);
        self.waker.wake();
    }

    /// Throws away all that is here and all that is to come.
    pub fn overflow(&self) {
        let mut queue = self.queue.lock();
        *queue = Queue { has_overflowed: true, closing: queue.closing, ..Queue::default() };
        drop(queue);
        self.waker.wake();
    }

    pub(super) fn push(&self, item: Outgoing) {
        let mut queue = self.queue.lock();
        if queue.closing.is_some() || queue.has_overflowed {
            return;
        }
        queue.bytes += item.len();
        queue.items.push_back(item);
        let is_over_limit = queue.bytes > self.most_bytes;
        drop(queue);

        if is_over_limit { self.overflow() } else { self.waker.wake() }
    }

    /// How far behind the client is.
    pub(super) fn unsent_bytes(&self) -> usize {
        let queue = self.queue.lock();
        queue.bytes + queue.writing_bytes
    }
}

impl Outgoing {
    fn len(&self) -> usize {
        match self {
            Self::Message { unsent, .. } => unsent.text().len(),
            Self::Signal(_) => 0,
        }
    }
}
