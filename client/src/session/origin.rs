//! Where a game came from, on a server that may be too old to say.

use nimatron_protocol::{OriginKind, State};

/// Whether a game came about in this way, or the server does not say how it did.
///
/// A client that took a matched seek for one that still stands would wait for ever, whereas the
/// opposite mistake costs it one more seek. So a missing `origin` rules nothing out.
pub(crate) fn may_be(state: &State, kind: OriginKind) -> bool {
    state.origin.is_none() || state.came_from(kind)
}
