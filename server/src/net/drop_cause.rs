//! Why the server drops a connection, with the rest of its messages unwritten.

#[derive(Clone, Copy)]
pub(super) enum DropCause {
    /// Its unsent messages are over its own limit, or it has the most when the server's is passed.
    SlowReader,
    /// The server is full, and its address has the most connections.
    Evicted,
    Broken,
    Stalled,
    Silent,
    Panicked,
}

impl DropCause {
    /// Its name in the metrics and the log.
    pub fn label(self) -> &'static str {
        match self {
            Self::SlowReader => "slow_reader",
            Self::Evicted => "evicted",
            Self::Broken => "broken",
            Self::Stalled => "stalled",
            Self::Silent => "silent",
            Self::Panicked => "panicked",
        }
    }

    /// What the client is told, where it may still be there to read it.
    pub fn explanation(self) -> Option<&'static str> {
        match self {
            Self::SlowReader => {
                Some("You have fallen too far behind in reading; connect again to catch up.")
            }
            Self::Evicted => Some("The server is full, and your address has the most connections."),
            Self::Broken | Self::Stalled | Self::Silent | Self::Panicked => None,
        }
    }
}
