//! The limits on connections, and who gives way when one is reached.

use std::collections::HashMap;
use std::net::IpAddr;

use nimatron_protocol::{ErrorCode, Refusal};

use super::counts::{Counts, Source};
use crate::config::Limits;
use crate::model::too_many_connections;

/// How many connections may be open with no place, in all and from one address. Any more are just
/// closed. They are mostly waiting to be told why they are refused.
pub(super) const MOST_WAITING: usize = 512;
pub(super) const MOST_WAITING_PER_ADDRESS: usize = 128;

/// How many evicted connections may still be closing. Past that, a full server refuses everyone.
pub(super) const MOST_CLOSING: usize = 512;

/// Whose place a connection may take, if none is free.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Displace {
    /// Only that of an idle HTTP connection, which loses nothing.
    Idle,
    /// Also that of the newest connection of the heaviest address.
    Heaviest,
}

pub(super) struct Places {
    most: usize,
    most_per_address: usize,
    most_waiting_per_address: usize,
    pub counts: Counts,
    /// The connections that have no place, by their peer's address.
    waiting: HashMap<IpAddr, usize>,
    all_waiting: usize,
    /// The connections that have been evicted, and are still open.
    closing: usize,
}

impl Places {
    pub fn new(limits: &Limits) -> Self {
        let or_unlimited = |limit| if limit == 0 { usize::MAX } else { limit };
        Self {
            most: or_unlimited(limits.connections),
            most_per_address: or_unlimited(limits.connections_per_address),
            most_waiting_per_address: if limits.has_address_limits() {
                MOST_WAITING_PER_ADDRESS
            } else {
                MOST_WAITING
            },
            counts: Counts::default(),
            waiting: HashMap::new(),
            all_waiting: 0,
            closing: 0,
        }
    }

    /// Makes room under both limits for one more connection from a source.
    pub fn make_room(&mut self, source: Source, displace: Displace) -> Result<(), Refusal> {
        self.make_room_at(source)?;
        if self.counts.all() < self.most || self.evict_idle(source) {
            return Ok(());
        }

        // After a swap between sources that differ by one, the other would want to swap back.
        let is_heavier = |other: &Source| self.counts.of(*other) >= self.counts.of(source) + 2;
        let Some(heaviest) = self.counts.heaviest().filter(is_heavier) else {
            return Err(self.full());
        };
        if self.evict_idle(heaviest) {
            return Ok(());
        }
        let may_evict = displace == Displace::Heaviest && self.closing < MOST_CLOSING;
        let newest = self.counts.newest(heaviest).filter(|_| may_evict);
        if self.evict(heaviest, newest) { Ok(()) } else { Err(self.full()) }
    }

    /// Makes room under the limit for one address.
    pub fn make_room_at(&mut self, source: Source) -> Result<(), Refusal> {
        let is_limited = matches!(source, Source::Client(_));
        if !is_limited || self.counts.of(source) < self.most_per_address || self.evict_idle(source)
        {
            return Ok(());
        }
        Err(too_many_connections(self.most_per_address))
    }

    pub fn full(&self) -> Refusal {
        let why = format!("The server is full, with {} connections; try again later.", self.most);
        Refusal::new(ErrorCode::LimitReached, why)
    }

    /// Forgets a connection that has had a place, whether or not it has been evicted since.
    pub fn leave(&mut self, source: Source, number: u64) {
        if self.counts.remove(source, number).is_none() {
            self.closing -= 1;
        }
    }

    /// Counts one more connection that has no place, unless there are too many.
    pub fn start_waiting(&mut self, address: IpAddr) -> bool {
        let own = self.waiting.get(&address).copied().unwrap_or(0);
        let has_room = own < self.most_waiting_per_address && self.all_waiting < MOST_WAITING;
        if has_room {
            self.waiting.insert(address, own + 1);
            self.all_waiting += 1;
        }
        has_room
    }

    pub fn stop_waiting(&mut self, address: IpAddr) {
        self.all_waiting -= 1;
        if let Some(own) = self.waiting.remove(&address).filter(|&own| own > 1) {
            self.waiting.insert(address, own - 1);
        }
    }

    fn evict_idle(&mut self, source: Source) -> bool {
        self.evict(source, self.counts.oldest_idle(source))
    }

    /// Frees a connection's place at once, and tells it to close. Says whether there was one.
    fn evict(&mut self, source: Source, number: Option<u64>) -> bool {
        let Some(eviction) = number.and_then(|number| self.counts.remove(source, number)) else {
            return false;
        };
        eviction.evict();
        self.closing += 1;
        true
    }
}
