//! How the layers name a connection, and what passes between it and the hub.
//!
//! These types also cross the link between nodes, whose version depends on their shape.

use std::net::IpAddr;
use std::time::Duration;

use nimatron_protocol::{ErrorCode, Refusal};
use serde::{Deserialize, Serialize};
use serde_with::json::JsonString;
use serde_with::{Same, serde_as};
use smallvec::SmallVec;

/// A request up to this long, as a move is, takes no allocation.
const SHORT_REQUEST_BYTES: usize = 112;

/// Names a connection, and says where it is served.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ConnectionId {
    /// It grows with each connection, and is never used twice by one process.
    pub number: u64,
    pub io_loop: u32,
    /// Where it is in that loop, which a later connection may have once the hub has closed this one.
    pub index: u32,
}

#[cfg(test)]
impl ConnectionId {
    pub fn numbered(number: u64) -> Self {
        Self { number, io_loop: 0, index: number as u32 }
    }
}

/// An encoded message. Clones share the bytes.
pub(crate) type Text = bytes::Bytes;

/// A text up to this long may share an allocation with others, so it is copied and never kept.
pub(crate) const SHORT_TEXT_BYTES: usize = 512;

/// The bytes of one request.
pub(crate) type RequestBytes = SmallVec<[u8; SHORT_REQUEST_BYTES]>;

/// A request as it came, or the refusal of what could not be one.
pub(crate) type RawRequest = Result<RequestBytes, Box<Refusal>>;

/// What a connection tells the hub.
#[serde_as]
#[derive(Serialize, Deserialize)]
pub(crate) enum ConnectionEvent {
    Opened {
        /// The address that it is counted under.
        address: IpAddr,
        /// The address that it really has.
        exact_address: IpAddr,
        /// How much of its time to say `hello` has passed.
        age: Duration,
    },
    Received(#[serde_as(as = "Result<Same, JsonString>")] RawRequest),
    /// All that came before the hub asked for a receipt has been written.
    Delivered,
    /// No more will come. What came before is still answered.
    Closed,
    /// No more will come, and the client can be told nothing more.
    Lost,
    /// The same, since its node has gone. That is no fault of its player's.
    Stranded,
}

/// What the hub has for a connection.
#[derive(Serialize, Deserialize)]
pub(crate) enum Delivery {
    /// `is_answer` is set on exactly one message for each request.
    Send {
        to: ConnectionId,
        text: Text,
        is_answer: bool,
    },
    Signal {
        to: ConnectionId,
        signal: Signal,
    },
}

impl Delivery {
    pub fn to(&self) -> ConnectionId {
        match *self {
            Self::Send { to, .. } | Self::Signal { to, .. } => to,
        }
    }
}

/// What the hub tells a connection, in order with the messages for its client.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Signal {
    /// The client has promised to answer each `heartbeat`.
    ExpectHeartbeats,
    /// The hub wants to know when all before this has been written.
    AskForReceipt,
    /// The last that a connection gets.
    Close(Closing),
}

/// Why the server closes a connection. A WebSocket's close code says so.
#[serde_as]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Closing {
    /// The client has ended its side.
    Finished,
    Stopping,
    /// The hub has gone with no last word: the server has had to stop, or a node has lost its leader.
    Failed,
    /// The client has been sent an error that ends a connection.
    Refused(#[serde_as(as = "JsonString")] ErrorCode),
    /// The server needs the room. The client may come back.
    Overloaded,
    /// The client has sent text that is not UTF-8.
    NotText,
    /// The client has broken the rules of WebSocket.
    BadFrame,
}

/// The refusal for a connection that has had this long to say `hello`.
pub(crate) fn no_hello_within(wait: Duration) -> Refusal {
    let why = format!(
        "No hello came within {} seconds. End each request with a newline.",
        wait.as_secs()
    );
    Refusal::new(ErrorCode::LimitReached, why)
}

/// The refusal for a connection from an address that has all that it may.
pub(crate) fn too_many_connections(most: usize) -> Refusal {
    let why = format!("Your address has {most} connections here; close one first.");
    Refusal::new(ErrorCode::LimitReached, why)
}
