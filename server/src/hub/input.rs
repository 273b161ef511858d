//! What goes into the hub.

use std::net::IpAddr;

use nimatron_protocol::{Received, RequestId};

use crate::questions::Answer;

/// A connection's number, never used twice by one process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnId(pub u64);

/// The time, by two clocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    /// Decides everything: it never goes back.
    pub mono_ms: u64,
    /// Only dates the records: it may jump.
    pub unix_ms: u64,
}

/// Where an answer goes.
#[derive(Clone, Debug)]
pub(crate) struct Asker {
    pub conn: ConnId,
    pub id: Option<RequestId>,
}

pub(crate) enum Input {
    Opened {
        conn: ConnId,
        address: IpAddr,
    },
    Received {
        conn: ConnId,
        received: Received,
    },
    /// No more will come. What came before is still answered.
    Closed {
        conn: ConnId,
    },
    Answer(Answer),
    Tick,
    /// The last input that has any effect.
    Stop,
}
