//! The open connections: where each comes from, whose it is, and what it has waiting.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::Arc;

use super::jobs::Jobs;
use crate::model::{ConnectionId, Owner, Player, RawRequest, SecretHash, ShortQueue};

#[derive(Default)]
pub(super) struct Connections {
    /// For each IO loop, its connections by their indexes there.
    by_loop: Vec<Vec<Option<Connection>>>,
    /// How many each address has.
    counts: HashMap<IpAddr, usize>,
}

pub(super) struct Connection {
    id: ConnectionId,
    pub address: IpAddr,
    pub exact_address: IpAddr,
    /// The token of its latest `hello`, from before the store has judged that.
    pub token: Option<SecretHash>,
    /// Set once a `hello` has been accepted.
    pub player: Option<Arc<Player>>,
    /// What has come and has not had its turn. Answers must keep their order.
    pub backlog: ShortQueue<BacklogItem>,
    /// Whether the backlog is on the agenda.
    pub is_on_agenda: bool,
    pub pace: ClientPace,
}

/// The next thing that a connection brings.
pub(super) enum BacklogItem {
    Request(RawRequest),
    End,
}

/// How a connection's client is getting on with its messages.
#[derive(PartialEq)]
pub(super) enum ClientPace {
    KeepingUp,
    /// It has been sent much. Its next request waits for the receipt, so that answers cannot pile up.
    Behind,
    /// Nothing more can reach it, so no answer is worth a job.
    Gone,
}

impl Connection {
    pub fn owner(&self) -> Owner {
        Owner { address: self.address, player: self.player.as_ref().map(|player| player.id) }
    }

    /// Whether it has something in its backlog, and waits for neither a receipt nor a job.
    pub fn can_go_on(&self, jobs: &Jobs) -> bool {
        !self.backlog.is_empty() && self.pace != ClientPace::Behind && !jobs.is_blocking(self.id)
    }
}

impl Connections {
    pub fn open(&mut self, id: ConnectionId, address: IpAddr, exact_address: IpAddr) {
        let connection = Connection {
            id,
            address,
            exact_address,
            token: None,
            player: None,
            backlog: ShortQueue::default(),
            is_on_agenda: false,
            pace: ClientPace::KeepingUp,
        };
        *self.counts.entry(address).or_default() += 1;
        let of_its_loop = grow_to(&mut self.by_loop, id.io_loop);
        let earlier = grow_to(of_its_loop, id.index).replace(connection);
        debug_assert!(
            earlier.is_none(),
            "a loop uses an index again only once the hub has closed it"
        );
    }

    pub fn get(&self, id: ConnectionId) -> Option<&Connection> {
        let slot = self.by_loop.get(id.io_loop as usize)?.get(id.index as usize)?;
        slot.as_ref().filter(|connection| connection.id == id)
    }

    pub fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.slot(id)?.as_mut().filter(|connection| connection.id == id)
    }

    pub fn remove(&mut self, id: ConnectionId) -> Option<Connection> {
        let connection = self.slot(id)?.take_if(|connection| connection.id == id)?;
        if let Entry::Occupied(mut count) = self.counts.entry(connection.address) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        Some(connection)
    }

    pub fn count_from(&self, address: IpAddr) -> usize {
        self.counts.get(&address).copied().unwrap_or(0)
    }

    /// Every connection, the oldest first.
    pub fn ids(&self) -> Vec<ConnectionId> {
        self.matching(|_| true)
    }

    /// The connections that pass a test, the oldest first.
    pub fn matching(&self, is_wanted: impl Fn(&Connection) -> bool) -> Vec<ConnectionId> {
        let all = self.by_loop.iter().flatten().flatten();
        let wanted = all.filter(|connection| is_wanted(connection));
        let mut ids: Vec<ConnectionId> = wanted.map(|connection| connection.id).collect();
        ids.sort_unstable();
        ids
    }

    /// Where a connection is kept. Once it has closed, a later one may be there.
    fn slot(&mut self, id: ConnectionId) -> Option<&mut Option<Connection>> {
        self.by_loop.get_mut(id.io_loop as usize)?.get_mut(id.index as usize)
    }
}

/// The item at an index of a list, which is lengthened if it is too short to have one.
fn grow_to<Item: Default>(list: &mut Vec<Item>, index: u32) -> &mut Item {
    let index = index as usize;
    if list.len() <= index {
        list.resize_with(index + 1, Item::default);
    }
    &mut list[index]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closed_connections_id_does_not_find_the_next_at_its_index() {
        let earlier = ConnectionId { number: 1, io_loop: 2, index: 3 };
        let later = ConnectionId { number: 2, ..earlier };
        let mut connections = Connections::default();
        connections.open(earlier, Owner::NO_ADDRESS, Owner::NO_ADDRESS);
        assert!(connections.remove(earlier).is_some());
        connections.open(later, Owner::NO_ADDRESS, Owner::NO_ADDRESS);

        assert!(connections.get(earlier).is_none());
        assert!(connections.get_mut(earlier).is_none());
        assert!(connections.remove(earlier).is_none());
        assert_eq!(connections.ids(), [later]);
    }
}
