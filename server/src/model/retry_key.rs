//! How a request that makes a room is recognised when it is sent again.

use super::{PlayerId, RoomId};

/// Two requests with the same key are one request, and make one room between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum RetryKey {
    Create { maker: PlayerId, nonce: u64 },
    Organise { maker: PlayerId, nonce: u64 },
    Rematch { of: RoomId },
}
