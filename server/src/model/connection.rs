//! How the layers name a connection, and what they send to one.

use std::time::Duration;

use nimatron_protocol::{ErrorCode, Refusal};

/// A connection's number, never used twice by one process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnectionId(pub u64);

/// An encoded message. Clones share the bytes.
pub(crate) type Text = tokio_tungstenite::tungstenite::Utf8Bytes;

/// The refusal for a connection that has had this long to say `hello`.
pub(crate) fn no_hello_within(wait: Duration) -> Refusal {
    let why = format!("No hello came within {} seconds.", wait.as_secs());
    Refusal::new(ErrorCode::LimitReached, why)
}
