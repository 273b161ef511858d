//! Notes which of a loop's connections have been woken: by their socket, or by their timer.

use std::sync::Arc;
use std::task::{Wake, Waker};

use parking_lot::Mutex;
use tokio::sync::Notify;

#[derive(Default)]
pub(super) struct Wakeups {
    slots: Mutex<Vec<usize>>,
    has_any: Notify,
}

struct SlotWaker {
    slot: usize,
    wakeups: Arc<Wakeups>,
}

impl Wakeups {
    /// The waker for whatever is in a slot.
    pub fn waker(self: &Arc<Self>, slot: usize) -> Waker {
        Arc::new(SlotWaker { slot, wakeups: self.clone() }).into()
    }

    /// Waits until a slot has been woken.
    pub async fn any(&self) {
        self.has_any.notified().await;
    }

    /// The slots that have been woken since the last call.
    pub fn take(&self) -> Vec<usize> {
        self.slots.lock().drain(..).collect()
    }
}

impl Wake for SlotWaker {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        let mut slots = self.wakeups.slots.lock();
        slots.push(self.slot);
        if slots.len() == 1 {
            self.wakeups.has_any.notify_one();
        }
    }
}
