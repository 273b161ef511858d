//! Tells a connection that its place has gone to another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use futures::task::AtomicWaker;

/// A flag that is set once, and wakes whoever serves the connection. Reading it takes no lock.
#[derive(Clone, Default)]
pub(super) struct Eviction(Arc<Flag>);

#[derive(Default)]
struct Flag {
    is_set: AtomicBool,
    waker: AtomicWaker,
}

impl Eviction {
    pub fn evict(&self) {
        self.0.is_set.store(true, Ordering::Release);
        self.0.waker.wake();
    }

    pub fn is_evicted(&self) -> bool {
        self.0.is_set.load(Ordering::Acquire)
    }

    /// Only the latest to ask is woken.
    pub fn poll_evicted(&self, cx: &Context) -> Poll<()> {
        self.0.waker.register(cx.waker());
        if self.is_evicted() { Poll::Ready(()) } else { Poll::Pending }
    }
}
