//! How a request that makes a room is recognised when it is sent again.

use super::PlayerId;

/// Two requests with the same key are one request, and lead to one room between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RetryKey {
    pub request: RequestKind,
    pub player: PlayerId,
    pub nonce: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum RequestKind {
    Create,
    Rematch,
    Organise,
    OpenClass,
}
