//! The open connections: where each comes from, whose it is, and what it has waiting.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use foldhash::HashMap;
use nimatron_protocol::Received;

use crate::model::{ConnectionId, Player};

#[derive(Default)]
pub(super) struct Connections {
    open: HashMap<ConnectionId, Connection>,
}

pub(super) struct Connection {
    pub address: IpAddr,
    /// Set once a `hello` has been accepted.
    pub player: Option<Arc<Player>>,
    /// What came while an earlier request waited for a job. Answers must keep their order.
    pub backlog: VecDeque<Arrival>,
}

/// The next thing that a connection brings.
pub(super) enum Arrival {
    Request(Received),
    End,
}

impl Connections {
    pub fn open(&mut self, id: ConnectionId, address: IpAddr) {
        self.open.insert(id, Connection { address, player: None, backlog: VecDeque::new() });
    }

    pub fn get(&self, id: ConnectionId) -> Option<&Connection> {
        self.open.get(&id)
    }

    pub fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.open.get_mut(&id)
    }

    pub fn remove(&mut self, id: ConnectionId) -> Option<Connection> {
        self.open.remove(&id)
    }

    /// Every connection, the oldest first.
    pub fn ids(&self) -> Vec<ConnectionId> {
        let mut ids: Vec<ConnectionId> = self.open.keys().copied().collect();
        ids.sort_unstable();
        ids
    }
}
