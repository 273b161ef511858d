//! A bounded queue in front of an output stream, so that a stream that nobody reads holds nobody up.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use tracing_appender::non_blocking::{ErrorCounter, NonBlocking, NonBlockingBuilder};

/// Takes texts without ever waiting, and has a thread of its own write them to a stream.
///
/// Each call of `write` is one text. A text that finds the queue full is lost.
#[derive(Clone)]
pub struct Queue {
    texts: NonBlocking,
    counts: Arc<Counts>,
}

/// What has become of the texts. Each that is given is later either handled or lost.
#[derive(Default)]
struct Counts {
    given: AtomicUsize,
    handled: Mutex<usize>,
    more_handled: Condvar,
    lost: OnceLock<ErrorCounter>,
}

impl Counts {
    fn handled(&self) -> MutexGuard<'_, usize> {
        self.handled.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether nothing is left once this many texts are handled.
    fn is_empty_after(&self, handled: usize) -> bool {
        handled + self.lost() >= self.given.load(Ordering::SeqCst)
    }

    fn lost(&self) -> usize {
        self.lost.get().map_or(0, ErrorCounter::dropped_lines)
    }
}

impl Queue {
    /// A queue of up to `capacity` texts. Once the stream takes texts again after some were lost,
    /// `report_loss` is called with their number, on the thread that writes.
    pub fn new(
        stream: impl Write + Send + 'static,
        capacity: usize,
        report_loss: impl Fn(usize) + Send + 'static,
    ) -> Self {
        let counts = Arc::new(Counts::default());
        let sink =
            Sink { stream, capacity, counts: counts.clone(), report_loss, reported: 0, gap: None };
        let (texts, guard) = NonBlockingBuilder::default()
            .buffered_lines_limit(capacity)
            .thread_name("output")
            .finish(sink);
        counts.lost.get_or_init(|| texts.error_counter());

        // If the queue is full, dropping the guard prints to standard output, which may block for
        // ever. `wait_until_written` does its job instead.
        std::mem::forget(guard);
        Self { texts, counts }
    }

    /// Adds a text, which should end with a line break.
    pub fn push(&self, text: &str) {
        self.counts.given.fetch_add(1, Ordering::SeqCst);
        // It never fails, since a text that does not fit is only counted.
        let _ = self.texts.clone().write_all(text.as_bytes());
    }

    /// Waits until the queue is empty, but not past the deadline.
    pub fn wait_until_written(&self, deadline: Instant) {
        let counts = &self.counts;
        let is_behind = |handled: &mut usize| !counts.is_empty_after(*handled);
        let wait = deadline.saturating_duration_since(Instant::now());
        drop(counts.more_handled.wait_timeout_while(counts.handled(), wait, is_behind));
    }
}

impl Write for Queue {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.push(&String::from_utf8_lossy(text));
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The far end of a queue, on the thread that may block.
struct Sink<W, F> {
    stream: W,
    capacity: usize,
    counts: Arc<Counts>,
    report_loss: F,
    /// How many of the lost texts have been reported.
    reported: usize,
    /// How many texts come, at most, before the first loss that is still to be reported.
    gap: Option<usize>,
}

impl<W, F: Fn(usize)> Sink<W, F> {
    /// Reports a loss where the gap is, which is after the texts that had filled the queue.
    fn report_loss_if_due(&mut self) {
        let lost = self.counts.lost();
        if lost == self.reported {
            return;
        }

        let written = *self.counts.handled() + 1;
        let gap = *self.gap.get_or_insert(written + self.capacity);
        if written == gap || self.counts.is_empty_after(written) {
            (self.report_loss)(lost - self.reported);
            self.reported = lost;
            self.gap = None;
        }
    }
}

impl<W: Write, F: Fn(usize)> Write for Sink<W, F> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        // A stream that is closed has no reader to tell. Whoever started us may have read the
        // first line and closed the pipe.
        let _ = self.stream.write_all(text).and_then(|()| self.stream.flush());

        self.report_loss_if_due();

        *self.counts.handled() += 1;
        self.counts.more_handled.notify_all();
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
