//! How the layers name a connection, and what passes between it and the hub.

use std::time::Duration;

use bytes::Bytes;
use nimatron_protocol::{ErrorCode, Refusal};

/// A connection's number, never used twice by one process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnectionId(pub u64);

/// An encoded message. Clones share the bytes.
pub(crate) type Text = tokio_tungstenite::tungstenite::Utf8Bytes;

/// A request as it came, or the refusal of what could not be one.
pub(crate) type RawRequest = Result<Bytes, Refusal>;

/// What the hub tells a connection, in order with the messages for its client.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Signal {
    /// The client has promised to answer each `heartbeat`.
    ExpectHeartbeats,
    /// The hub wants to know when all before this has been written.
    AskForReceipt,
    /// The last that a connection gets.
    Close(Closing),
}

/// Why the server closes a connection. A WebSocket's close code says so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Closing {
    /// The client has ended its side.
    Finished,
    Stopping,
    /// The server has had to stop, with no word from the hub.
    Failed,
    /// The client has been sent an error that ends a connection.
    Refused(ErrorCode),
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
