//! What connections post to the driver.

use std::net::IpAddr;
use std::sync::Arc;

use nimatron_protocol::Received;
use tokio::time::Instant;

use super::Outbox;
use crate::model::ConnectionId;

/// How many events may wait for the hub before their senders are slowed.
pub(crate) const INBOX_CAPACITY: usize = 1024;

pub(crate) enum ConnectionEvent {
    Opened {
        connection: ConnectionId,
        address: IpAddr,
        accepted_at: Instant,
        outbox: Arc<Outbox>,
    },
    Received {
        connection: ConnectionId,
        received: Received,
    },
    /// No more will come. What came before is still answered.
    Closed {
        connection: ConnectionId,
    },
}
