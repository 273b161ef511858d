//! Counts the memory that unsent messages take in each loop, and keeps it within one bound for all.
//!
//! A message for a crowd counts once in each loop that has some of that crowd, since the loops know
//! nothing of each other's connections.

use std::cmp::Reverse;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;
use foldhash::HashMap;
use tokio::sync::Notify;

/// About what it takes to keep bytes in an outbox, beside the bytes themselves.
const OVERHEAD_BYTES: usize = 128;

/// One loop's view of the counts.
pub(super) struct Unsent {
    own: Arc<Count>,
    all: Arc<[Arc<Count>]>,
    most_bytes: usize,
}

#[derive(Default)]
struct Count {
    bytes: AtomicUsize,
    /// It has grown since the bound was last enforced.
    has_grown: AtomicBool,
    /// The bound has been passed, and this loop holds the most.
    must_drop: Notify,
}

/// Bytes that count until the last reference to them is gone.
struct Counted {
    bytes: Bytes,
    count: Arc<Count>,
}

/// A connection that has unsent bytes.
pub(super) struct Behind {
    pub index: usize,
    pub address: IpAddr,
    pub bytes: usize,
}

impl Unsent {
    /// One for each loop.
    pub fn for_loops(loop_count: usize, most_bytes: usize) -> Vec<Self> {
        let all: Arc<[Arc<Count>]> = (0..loop_count).map(|_| Arc::default()).collect();
        all.iter().map(|own| Self { own: own.clone(), all: all.clone(), most_bytes }).collect()
    }

    /// Has these bytes counted. Clones of the result count no further.
    pub fn count(&self, bytes: Bytes) -> Bytes {
        self.own.bytes.fetch_add(bytes.len() + OVERHEAD_BYTES, Relaxed);
        self.own.has_grown.store(true, Relaxed);
        Bytes::from_owner(Counted { bytes, count: self.own.clone() })
    }

    /// If this loop has taken the total further past the bound, tells the loop that holds the most.
    /// That may find nobody to drop, and must not then be told again without end.
    pub fn enforce_bound(&self) {
        if self.own.has_grown.swap(false, Relaxed)
            && self.excess() > 0
            && let Some(heaviest) = self.all.iter().max_by_key(|count| count.bytes.load(Relaxed))
        {
            heaviest.must_drop.notify_one();
        }
    }

    /// Waits until this loop is told so.
    pub async fn must_drop(&self) {
        self.own.must_drop.notified().await;
    }

    /// The indexes of those to drop, so as to be within the bound again: first those of the address that is
    /// furthest behind, and of those the furthest first. One that holds less than an even share
    /// among all the `open` connections is never dropped.
    pub fn choose_to_drop(&self, mut behind: Vec<Behind>, open: usize) -> Vec<usize> {
        let mut by_address: HashMap<IpAddr, usize> = HashMap::default();
        for one in &behind {
            *by_address.entry(one.address).or_default() += one.bytes;
        }
        behind.retain(|one| one.bytes > self.most_bytes / open.max(1));
        behind.sort_by_key(|one| Reverse((by_address[&one.address], one.bytes)));

        let mut excess = self.excess();
        let mut chosen = Vec::new();
        for one in behind {
            if excess == 0 {
                break;
            }
            chosen.push(one.index);
            excess = excess.saturating_sub(one.bytes);
        }
        chosen
    }

    fn excess(&self) -> usize {
        let total: usize = self.all.iter().map(|count| count.bytes.load(Relaxed)).sum();
        total.saturating_sub(self.most_bytes)
    }
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.count.bytes.fetch_sub(self.bytes.len() + OVERHEAD_BYTES, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn the_heaviest_loop_is_told_once_for_each_time_that_the_excess_grows() {
        let loops = Unsent::for_loops(2, 10_000);
        let told =
            || Vec::from_iter(loops.iter().map(|one| one.must_drop().now_or_never().is_some()));
        let _heavy = loops[0].count(vec![0; 9000].into());
        loops[0].enforce_bound();
        assert_eq!(told(), [false, false]);

        let _light = loops[1].count(vec![0; 2000].into());
        loops[1].enforce_bound();
        assert_eq!(told(), [true, false]);
        loops.iter().for_each(Unsent::enforce_bound);
        assert_eq!(told(), [false, false]);
    }
}
