//! What connections post to the driver.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::mpsc::UnboundedSender;
use tokio::time::Instant;

use super::Outbox;
use crate::model::{ConnectionId, RawRequest};

/// Nobody waits to post. What bounds it is that each connection has few requests unanswered.
pub(crate) type Inbox = UnboundedSender<(ConnectionId, ConnectionEvent)>;

pub(crate) enum ConnectionEvent {
    Opened {
        address: IpAddr,
        exact_address: IpAddr,
        accepted_at: Instant,
        outbox: Arc<Outbox>,
    },
    Received(RawRequest),
    /// All that came before the hub asked for a receipt has been written.
    Delivered,
    /// No more will come. What came before is still answered.
    Closed,
    /// No more will come, and the client can be told nothing more.
    Lost,
    /// The last event: the connection is done with its outbox.
    Ended,
}
