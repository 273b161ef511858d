//! The work that waits for the hub, and whose turn it is.

use std::collections::BTreeSet;
use std::net::IpAddr;

use foldhash::{HashMap, HashSet};

use super::timers::Timer;
use crate::config::Limits;
use crate::model::{ConnectionId, FairQueue, JobResult, Owner};

/// The most work that piles up behind one commit, reckoned in bytes.
const BATCH_COST: usize = 4 << 20;

/// The most of that which is one address's, so that it cannot make everyone's commits long.
const ADDRESS_COST: usize = 256 << 10;

/// After a single step that costs more than [`ADDRESS_COST`], the address rests one millisecond for
/// each part of this size. Such steps cannot be cut short, so they must not follow each other closely.
const COST_PER_MS_OF_REST: usize = 128 << 10;

/// One step for the hub.
pub(super) enum Work {
    /// The first things in this connection's backlog.
    Backlog(ConnectionId),
    Result(Box<JobResult>),
    /// One of a room's timers, which is due.
    Timer(Timer),
}

pub(super) struct Agenda {
    queue: FairQueue<Work>,
    /// The timers in the queue. One that comes due again meanwhile is not added twice.
    timers: HashSet<Timer>,
    /// What the batch that is being gathered has cost, in all and by address.
    batch_cost: usize,
    address_costs: HashMap<IpAddr, usize>,
    has_address_limits: bool,
    /// The addresses that rest, each with until when.
    rests: BTreeSet<(u64, IpAddr)>,
}

impl Agenda {
    pub fn new(limits: &Limits) -> Self {
        Self {
            queue: FairQueue::default(),
            timers: HashSet::default(),
            batch_cost: 0,
            address_costs: HashMap::default(),
            has_address_limits: limits.has_address_limits(),
            rests: BTreeSet::new(),
        }
    }

    pub fn push(&mut self, owner: Owner, work: Work) {
        if let Work::Timer(timer) = work
            && !self.timers.insert(timer)
        {
            return;
        }
        self.queue.push(owner, work);
    }

    pub fn has_timer(&self, timer: Timer) -> bool {
        self.timers.contains(&timer)
    }

    /// Whether there is work, and the batch has room for more of its owner's.
    pub fn has_work(&mut self) -> bool {
        let Some(owner) = self.queue.next_owner() else { return false };
        let address_cost = self.address_costs.get(&owner.address).copied().unwrap_or(0);
        self.batch_cost < BATCH_COST && (address_cost < ADDRESS_COST || !self.has_address_limits)
    }

    /// The next step that can be taken now. Once it is taken, its owner must be charged.
    pub fn pop(&mut self) -> Option<(Owner, Work)> {
        if !self.has_work() {
            return None;
        }
        let (owner, work) = self.queue.pop()?;
        if let Work::Timer(timer) = work {
            self.timers.remove(&timer);
        }
        Some((owner, work))
    }

    pub fn charge(&mut self, owner: Owner, cost: usize, now_ms: u64) {
        self.queue.charge(owner, cost as u64);
        self.batch_cost += cost;
        *self.address_costs.entry(owner.address).or_default() += cost;

        if cost > ADDRESS_COST && self.has_address_limits {
            let rest_ms = (cost / COST_PER_MS_OF_REST) as u64;
            self.queue.pause(owner.address);
            self.rests.insert((now_ms + rest_ms, owner.address));
        }
    }

    /// When the first rest ends.
    pub fn next_ms(&self) -> Option<u64> {
        self.rests.first().map(|&(until_ms, _)| until_ms)
    }

    pub fn end_due_rests(&mut self, now_ms: u64) {
        while self.next_ms().is_some_and(|until_ms| until_ms <= now_ms)
            && let Some((_, address)) = self.rests.pop_first()
        {
            self.queue.resume(address);
        }
    }

    pub fn begin_batch(&mut self) {
        self.batch_cost = 0;
        self.address_costs.clear();
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.queue.len() + self.timers.len() + self.rests.len()
    }
}
