//! Notes which of a loop's connections have been woken: by their socket, or by their timer.

use std::sync::Arc;
use std::task::{Wake, Waker};

use parking_lot::Mutex;
use tokio::sync::Notify;

#[derive(Default)]
pub(super) struct Wakeups {
    indexes: Mutex<Vec<usize>>,
    has_any: Notify,
}

struct EntryWaker {
    index: usize,
    wakeups: Arc<Wakeups>,
}

impl Wakeups {
    /// The waker for whatever entry has this index.
    pub fn waker(self: &Arc<Self>, index: usize) -> Waker {
        Arc::new(EntryWaker { index, wakeups: self.clone() }).into()
    }

    /// Waits until an entry has been woken.
    pub async fn any(&self) {
        self.has_any.notified().await;
    }

    /// The indexes of the entries that have been woken since the last call.
    pub fn take(&self) -> Vec<usize> {
        self.indexes.lock().drain(..).collect()
    }
}

impl Wake for EntryWaker {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        let mut indexes = self.wakeups.indexes.lock();
        indexes.push(self.index);
        if indexes.len() == 1 {
            self.wakeups.has_any.notify_one();
        }
    }
}
