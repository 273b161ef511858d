//! The messages on their way to one connection. Nothing ever waits to put one in.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};

use futures::task::AtomicWaker;

use crate::hub::Text;

/// How many places an empty queue keeps after a burst.
const KEPT: usize = 4;

pub(crate) struct Outbox {
    most_bytes: usize,
    queue: Mutex<Queue>,
    writer: AtomicWaker,
}

#[derive(Default)]
struct Queue {
    letters: VecDeque<Letter>,
    bytes: usize,
    closed: bool,
}

pub(super) struct Letter {
    pub text: Text,
    /// Whether it answers a request.
    pub answers: bool,
}

/// A reader that has fallen too far behind loses its connection, and resumes by token.
pub(super) struct Overflowed;

impl Outbox {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { most_bytes, queue: Mutex::default(), writer: AtomicWaker::new() }
    }

    pub fn push(&self, text: Text, answers: bool) {
        let mut queue = self.lock();
        if queue.closed {
            return;
        }
        queue.bytes += text.len();
        if queue.bytes > self.most_bytes {
            (queue.letters, queue.closed) = (VecDeque::new(), true);
        } else {
            queue.letters.push_back(Letter { text, answers });
        }
        drop(queue);
        self.writer.wake();
    }

    /// What is already here is still written.
    pub fn close(&self) {
        self.lock().closed = true;
        self.writer.wake();
    }

    /// Has the task woken at the next change.
    pub(super) fn watch(&self, cx: &Context) -> Result<(), Overflowed> {
        self.writer.register(cx.waker());
        if self.lock().bytes > self.most_bytes { Err(Overflowed) } else { Ok(()) }
    }

    /// The next message; `None` after the last. Call [`Outbox::watch`] first.
    pub(super) fn take(&self) -> Poll<Option<Letter>> {
        let mut queue = self.lock();
        let Some(letter) = queue.letters.pop_front() else {
            queue.letters.shrink_to(KEPT);
            let is_done = queue.closed && queue.bytes == 0;
            return if is_done { Poll::Ready(None) } else { Poll::Pending };
        };
        queue.bytes -= letter.text.len();
        Poll::Ready(Some(letter))
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
