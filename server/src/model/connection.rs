//! How the layers name a connection, and what they send to one.

/// A connection's number, never used twice by one process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnectionId(pub u64);

/// An encoded message. Clones share the bytes.
pub(crate) type Text = tokio_tungstenite::tungstenite::Utf8Bytes;
