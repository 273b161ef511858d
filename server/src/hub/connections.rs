//! The open connections: where each comes from, whose it is, and what it has waiting.

use std::net::IpAddr;
use std::sync::Arc;

use foldhash::HashMap;

use crate::model::{ConnectionId, Owner, Player, RawRequest, SecretHash, ShortQueue};

#[derive(Default)]
pub(super) struct Connections {
    open: HashMap<ConnectionId, Connection>,
}

pub(super) struct Connection {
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
    pub progress: Progress,
}

/// The next thing that a connection brings.
pub(super) enum BacklogItem {
    Request(RawRequest),
    End,
}

/// How a connection's client is getting on with its messages.
#[derive(PartialEq)]
pub(super) enum Progress {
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
}

impl Connections {
    pub fn open(&mut self, id: ConnectionId, address: IpAddr, exact_address: IpAddr) {
        let connection = Connection {
            address,
            exact_address,
            token: None,
            player: None,
            backlog: ShortQueue::default(),
            is_on_agenda: false,
            progress: Progress::KeepingUp,
        };
        self.open.insert(id, connection);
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
        self.matching(|_| true)
    }

    /// Those of them that pass a test.
    pub fn matching(&self, is_wanted: impl Fn(&Connection) -> bool) -> Vec<ConnectionId> {
        let wanted = self.open.iter().filter(|(_, connection)| is_wanted(connection));
        let mut ids: Vec<ConnectionId> = wanted.map(|(&id, _)| id).collect();
        ids.sort_unstable();
        ids
    }
}
