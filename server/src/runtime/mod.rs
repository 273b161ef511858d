//! Runs the hub against the real world: the clock, the store's thread and the worker threads.
//!
//! The runtime does not know what a socket is. A connection posts [`ConnectionEvent`]s to it, and
//! finds what it is to write in its [`Outbox`].

mod clock;
mod driver;
mod inbox;
pub(crate) mod jobs;
mod metrics;
mod outbox;
mod outboxes;
mod panics;
mod unsent;
mod workers;
mod writer;

pub(crate) use driver::{Driver, Events};
pub(crate) use inbox::{ConnectionEvent, Inbox};
pub(crate) use metrics::Metrics;
pub(crate) use outbox::{Outbox, Outgoing, Overflowed};
pub(crate) use panics::panic_error;
pub(crate) use unsent::Unsent;
pub(crate) use workers::Runner;
