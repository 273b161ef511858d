//! The driver's end of every outbox, and the bound on what they hold between them.

use std::cmp::Reverse;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashMap;

use super::outbox::{Outbox, Outgoing};
use super::unsent::Unsent;
use crate::hub::Delivery;
use crate::model::{Closing, ConnectionId, Signal};

/// All are closed when this is dropped, so that no connection outlives the driver, however that ends.
pub(super) struct Outboxes {
    open: HashMap<ConnectionId, Entry>,
    /// The memory that unsent messages take. One that is for many connections counts once.
    total_bytes: Arc<AtomicUsize>,
    most_bytes: usize,
}

struct Entry {
    address: IpAddr,
    outbox: Arc<Outbox>,
}

impl Outboxes {
    pub fn new(most_bytes: usize) -> Self {
        Self { open: HashMap::default(), total_bytes: Arc::default(), most_bytes }
    }

    pub fn insert(&mut self, connection: ConnectionId, address: IpAddr, outbox: Arc<Outbox>) {
        self.open.insert(connection, Entry { address, outbox });
    }

    pub fn remove(&mut self, connection: ConnectionId) {
        self.open.remove(&connection);
    }

    pub fn deliver(&self, deliveries: Vec<Delivery>) {
        let mut latest: Option<Unsent> = None;
        for delivery in deliveries {
            let Some(Entry { outbox, .. }) = self.open.get(&delivery.to()) else { continue };
            match delivery {
                Delivery::Send { text, is_answer, .. } => {
                    // The copies of one message come in a row.
                    latest.take_if(|latest| latest.text().as_ptr() != text.as_ptr());
                    let new = || Unsent::new(text, self.total_bytes.clone());
                    let unsent = latest.get_or_insert_with(new).clone();
                    outbox.push(Outgoing::Message { unsent, is_answer });
                }
                Delivery::Signal { signal: Signal::Close(closing), .. } => outbox.close(closing),
                Delivery::Signal { signal, .. } => outbox.push(Outgoing::Signal(signal)),
            }
        }

        let excess = self.total_bytes.load(Relaxed).saturating_sub(self.most_bytes);
        if excess > 0 {
            self.drop_heaviest(excess);
        }
    }

    /// Drops connections that are `bytes` behind between them: first those of the address that is
    /// furthest behind, and of those the furthest first. One that holds less than an even share of
    /// the bound is never dropped.
    fn drop_heaviest(&self, bytes: usize) {
        let even_share = self.most_bytes / self.open.len().max(1);
        let mut by_address: HashMap<IpAddr, usize> = HashMap::default();
        let mut behind = Vec::new();
        for entry in self.open.values() {
            let unsent = entry.outbox.unsent_bytes();
            *by_address.entry(entry.address).or_default() += unsent;
            if unsent > even_share {
                behind.push((entry, unsent));
            }
        }
        behind.sort_by_key(|&(entry, unsent)| Reverse((by_address[&entry.address], unsent)));

        let mut dropped = 0;
        for (entry, unsent) in behind {
            entry.outbox.overflow();
            dropped += unsent;
            if dropped >= bytes {
                return;
            }
        }
    }
}

impl Drop for Outboxes {
    fn drop(&mut self) {
        for entry in self.open.values() {
            entry.outbox.close(Closing::Failed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Waker};

    use super::*;
    use crate::model::Text;

    const MOST_BYTES: usize = 100_000;

    /// Outboxes for connections from these addresses, numbered from 0.
    fn outboxes(addresses: &[u8]) -> Outboxes {
        let mut outboxes = Outboxes::new(MOST_BYTES);
        for (&address, id) in addresses.iter().zip(0..) {
            let outbox = Arc::new(Outbox::new(usize::MAX));
            outboxes.insert(ConnectionId(id), [10, 0, 0, address].into(), outbox);
        }
        outboxes
    }

    fn send(outboxes: &Outboxes, audience: impl IntoIterator<Item = u64>, bytes: usize) {
        let text = Text::from("x".repeat(bytes));
        let copy =
            |id| Delivery::Send { to: ConnectionId(id), text: text.clone(), is_answer: false };
        outboxes.deliver(audience.into_iter().map(copy).collect());
    }

    fn dropped(outboxes: &Outboxes) -> Vec<u64> {
        let cx = Context::from_waker(Waker::noop());
        let is_dropped = |&id: &u64| outboxes.open[&ConnectionId(id)].outbox.register(&cx).is_err();
        (0..outboxes.open.len() as u64).filter(is_dropped).collect()
    }

    #[test]
    fn the_address_that_is_furthest_behind_loses_its_heaviest_connection() {
        let outboxes = outboxes(&[1, 2, 2, 2, 3, 3, 3, 3]);
        for (id, bytes) in [(0, 40_000), (1, 20_000), (2, 25_000), (3, 100)] {
            send(&outboxes, [id], bytes);
        }
        assert_eq!(dropped(&outboxes), [0; 0]);

        send(&outboxes, [4], 20_000);
        assert_eq!(dropped(&outboxes), [2]);
        assert!(outboxes.total_bytes.load(Relaxed) < MOST_BYTES);
    }

    #[test]
    fn a_message_for_a_crowd_counts_once_until_the_last_has_taken_it() {
        let outboxes = outboxes(&[1; 100]);
        send(&outboxes, 0..100, 90_000);
        assert_eq!(dropped(&outboxes), [0; 0]);

        for entry in outboxes.open.values() {
            assert!(outboxes.total_bytes.load(Relaxed) > 90_000);
            assert!(entry.outbox.pop().is_ready());
        }
        assert_eq!(outboxes.total_bytes.load(Relaxed), 0);
    }
}
