//! Who sent a request, and where its answer goes.

use std::net::IpAddr;
use std::sync::Arc;

use nimatron_protocol::RequestId;

use crate::model::{ConnectionId, Device, Owner, Player, SecretHash};

/// Where the answer to a request goes.
#[derive(Clone)]
pub(super) struct ReplyTo {
    pub connection: ConnectionId,
    /// The request's `id`, which comes back as `re`.
    pub id: Option<RequestId>,
}

/// The sender of a request, on a connection that has said `hello`.
#[derive(Clone)]
pub(super) struct Caller {
    pub player: Arc<Player>,
    pub token: SecretHash,
    pub address: IpAddr,
    pub reply_to: ReplyTo,
}

impl Caller {
    pub fn connection(&self) -> ConnectionId {
        self.reply_to.connection
    }

    pub fn device(&self) -> Device {
        Device { player: self.player.id, token: self.token }
    }

    /// The same caller, acting for the pupil whose name they hold.
    pub fn acting_for(&self, pupil: Player) -> Self {
        Self { player: Arc::new(pupil), ..self.clone() }
    }

    pub fn owner(&self) -> Owner {
        Owner { address: self.address, player: Some(self.player.id) }
    }
}
