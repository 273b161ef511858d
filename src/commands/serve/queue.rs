//! A bounded queue in front of an output stream, so that a stream that nobody reads holds nobody up.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use parking_lot::{Condvar, Mutex};

/// Takes texts without ever waiting, and has a thread of its own write them to a stream.
///
/// Each call of `write` is one text. A text that finds the queue full is lost.
#[derive(Clone)]
pub struct Queue {
    capacity: usize,
    backlog: Arc<Mutex<Backlog>>,
    changed: Arc<Condvar>,
}

#[derive(Default)]
struct Backlog {
    items: VecDeque<Item>,
    /// The thread has taken an item, and is not done with it.
    is_writing: bool,
}

enum Item {
    Text(String),
    /// So many texts were lost here.
    Gap(usize),
}

impl Queue {
    /// A queue of up to `capacity` texts. When the stream gets to where some were lost,
    /// `report_loss` is called with their number, on the thread that writes.
    pub fn new(
        mut stream: impl Write + Send + 'static,
        capacity: usize,
        report_loss: impl Fn(usize) + Send + 'static,
    ) -> Self {
        let queue = Self { capacity, backlog: Arc::default(), changed: Arc::default() };
        let far_end = queue.clone();
        std::thread::spawn(move || {
            loop {
                match far_end.next() {
                    // A stream that is closed has no reader to tell. Whoever started us may have
                    // read the first line and closed the pipe.
                    Item::Text(text) => {
                        let _ = stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
                    }
                    Item::Gap(texts) => report_loss(texts),
                }
            }
        });
        queue
    }

    /// Adds a text, which should end with a line break.
    pub fn push(&self, text: &str) {
        let items = &mut self.backlog.lock().items;
        let waiting = items.len();
        match items.back_mut() {
            // A gap lasts until there is much room, or a slow reader would get one after each text.
            Some(Item::Gap(texts)) if waiting > self.capacity / 2 => *texts += 1,
            _ if waiting < self.capacity => items.push_back(Item::Text(text.into())),
            _ => items.push_back(Item::Gap(1)),
        }
        self.changed.notify_all();
    }

    /// Waits until all is written, but not past the deadline.
    pub fn wait_until_written(&self, deadline: Instant) {
        let is_behind = |backlog: &mut Backlog| backlog.is_writing || !backlog.items.is_empty();
        self.changed.wait_while_until(&mut self.backlog.lock(), is_behind, deadline);
    }

    /// Notes that the item before is done with, and waits for the next.
    fn next(&self) -> Item {
        let mut backlog = self.backlog.lock();
        loop {
            let item = backlog.items.pop_front();
            backlog.is_writing = item.is_some();
            if let Some(item) = item {
                return item;
            }
            self.changed.notify_all();
            self.changed.wait(&mut backlog);
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_reader_gets_long_stretches_between_gaps_and_every_text_is_counted() {
        let queue = Queue { capacity: 100, backlog: Arc::default(), changed: Arc::default() };
        let mut read = Vec::new();
        for _ in 0..1000 {
            (0..3).for_each(|_| queue.push("line"));
            read.push(queue.next());
        }
        read.extend(queue.backlog.lock().items.drain(..));

        let lost = |item: &Item| if let Item::Gap(texts) = item { Some(*texts) } else { None };
        let gaps: Vec<usize> = read.iter().filter_map(lost).collect();
        assert!(gaps.len() < 20, "{gaps:?}");
        assert_eq!(read.len() - gaps.len() + gaps.iter().sum::<usize>(), 3000);
    }
}
