//! Counts the memory that unsent messages take.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::model::Text;

/// What one more copy of a message takes, as an item in an outbox.
const COPY_BYTES: usize = 32;

/// One connection's copy of a message. The text counts in a total once, until the last copy is gone.
pub(crate) struct Unsent(Arc<CountedText>);

struct CountedText {
    text: Text,
    total: Arc<AtomicUsize>,
}

impl Unsent {
    pub(super) fn new(text: Text, total: Arc<AtomicUsize>) -> Self {
        total.fetch_add(text.len() + COPY_BYTES, Relaxed);
        Self(Arc::new(CountedText { text, total }))
    }

    pub fn text(&self) -> &Text {
        &self.0.text
    }
}

impl Clone for Unsent {
    fn clone(&self) -> Self {
        self.0.total.fetch_add(COPY_BYTES, Relaxed);
        Self(self.0.clone())
    }
}

impl Drop for Unsent {
    fn drop(&mut self) {
        self.0.total.fetch_sub(COPY_BYTES, Relaxed);
    }
}

impl Drop for CountedText {
    fn drop(&mut self) {
        self.total.fetch_sub(self.text.len(), Relaxed);
    }
}
