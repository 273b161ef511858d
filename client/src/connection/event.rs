//! What a client reports to the program that holds it.

use nimatron_protocol::Message;

/// Something that has happened on a [`Client`](crate::Client).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "nearly every event is a message")]
pub enum Event {
    /// A message from the server. Heartbeats are dealt with, and not shown.
    Message {
        /// The message.
        message: Message,
        /// What [`Client::send`](crate::Client::send) returned for the request that this answers.
        /// If a seek is refused when the client sends it again after a break, it is 2^53 - 1.
        re: Option<u64>,
    },
    /// The connection is down, for this reason. The client keeps trying, and keeps what it is sent.
    /// It comes once more if the tries show that the server is full, or that TLS is at fault.
    Lost(String),
    /// The connection is back. A `state` follows for each game, finished meanwhile or not.
    Restored,
}
