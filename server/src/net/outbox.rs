//! The messages on their way to one connection. Nothing ever waits to put one in.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::hub::Text;

pub(crate) struct Outbox {
    most_bytes: usize,
    queue: Mutex<Queue>,
    filled: Notify,
    overflowed: Notify,
}

#[derive(Default)]
struct Queue {
    batch: Batch,
    /// The bytes in `batch`, and in the batch that is being written.
    bytes: usize,
    closed: bool,
}

/// Messages to write in one go.
#[derive(Default)]
pub(super) struct Batch {
    pub texts: Vec<Text>,
    /// How many of them answer a request.
    pub answers: usize,
}

impl Outbox {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self {
            most_bytes,
            queue: Mutex::default(),
            filled: Notify::new(),
            overflowed: Notify::new(),
        }
    }

    /// A reader that has fallen too far behind loses its connection, and resumes by token.
    pub fn push(&self, text: Text, answers: bool) {
        let mut queue = self.lock();
        if queue.closed {
            return;
        }
        queue.bytes += text.len();
        if queue.bytes > self.most_bytes {
            (queue.batch, queue.closed) = (Batch::default(), true);
            return self.overflowed.notify_one();
        }
        queue.batch.texts.push(text);
        queue.batch.answers += usize::from(answers);
        self.filled.notify_one();
    }

    /// What is already here is still written.
    pub fn close(&self) {
        self.lock().closed = true;
        self.filled.notify_one();
    }

    /// Waits for messages; `None` after the last.
    pub(super) async fn take(&self) -> Option<Batch> {
        loop {
            {
                let mut queue = self.lock();
                if !queue.batch.texts.is_empty() {
                    return Some(std::mem::take(&mut queue.batch));
                } else if queue.closed {
                    return None;
                }
            }
            self.filled.notified().await;
        }
    }

    pub(super) fn written(&self, bytes: usize) {
        self.lock().bytes -= bytes;
    }

    pub(super) async fn overflow(&self) {
        self.overflowed.notified().await;
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
