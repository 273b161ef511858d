//! Which connections are open, by where they come from.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::eviction::Eviction;
use super::turns::Gate;

/// What a connection is counted under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Source {
    Client(IpAddr),
    /// A trusted proxy, which has yet to say whose connection this is.
    Proxy(IpAddr),
}

/// What the connections of one source take in turns.
#[derive(Clone)]
pub(super) struct Share {
    pub gate: Gate,
    /// The right to have a QR code drawn.
    pub drawing: Arc<Semaphore>,
}

impl Default for Share {
    fn default() -> Self {
        Self { gate: Gate::default(), drawing: Arc::new(Semaphore::new(1)) }
    }
}

/// Connections are known here by numbers, which grow with each that is accepted.
#[derive(Default)]
pub(super) struct Counts {
    all: usize,
    groups: HashMap<Source, Group>,
    by_size: BTreeSet<(usize, Source)>,
}

#[derive(Default)]
struct Group {
    /// Each connection, with the flag that evicts it.
    connections: BTreeMap<u64, Eviction>,
    /// The HTTP connections that are between requests.
    idle: BTreeSet<u64>,
    share: Share,
}

impl Counts {
    pub fn all(&self) -> usize {
        self.all
    }

    pub fn of(&self, source: Source) -> usize {
        self.groups.get(&source).map_or(0, |group| group.connections.len())
    }

    pub fn heaviest(&self) -> Option<Source> {
        self.by_size.last().map(|&(_, source)| source)
    }

    pub fn share(&self, source: Source) -> Option<&Share> {
        self.groups.get(&source).map(|group| &group.share)
    }

    pub fn newest(&self, source: Source) -> Option<u64> {
        self.groups.get(&source)?.connections.keys().next_back().copied()
    }

    pub fn oldest_idle(&self, source: Source) -> Option<u64> {
        self.groups.get(&source)?.idle.first().copied()
    }

    pub fn insert(&mut self, source: Source, number: u64, eviction: Eviction) -> Share {
        let group = self.groups.entry(source).or_default();
        self.by_size.remove(&(group.connections.len(), source));
        group.connections.insert(number, eviction);
        self.by_size.insert((group.connections.len(), source));
        self.all += 1;
        group.share.clone()
    }

    /// Gives the connection's flag, if it was still counted.
    pub fn remove(&mut self, source: Source, number: u64) -> Option<Eviction> {
        let group = self.groups.get_mut(&source)?;
        let eviction = group.connections.remove(&number)?;
        group.idle.remove(&number);
        self.all -= 1;

        let left = group.connections.len();
        self.by_size.remove(&(left + 1, source));
        if left == 0 {
            self.groups.remove(&source);
        } else {
            self.by_size.insert((left, source));
        }
        Some(eviction)
    }

    pub fn set_idle(&mut self, source: Source, number: u64, is_idle: bool) {
        let Some(group) = self.groups.get_mut(&source) else { return };
        if is_idle && group.connections.contains_key(&number) {
            group.idle.insert(number);
        } else {
            group.idle.remove(&number);
        }
    }
}
