//! Runs the hub against the real world: the clock, the store's thread and the worker threads.
//!
//! The runtime does not know what a socket is. It exchanges batches with each IO loop over a [`Link`].

mod clock;
mod driver;
mod election;
pub(crate) mod jobs;
mod links;
mod metrics;
mod panics;
mod workers;
mod writer;

pub(crate) use driver::{Driver, DriverContext, OpenedStore};
pub(crate) use election::{Elected, Election};
pub(crate) use links::{Arrivals, Link, LinkMaker, Links, Loops, ToLoop};
pub(crate) use metrics::Metrics;
pub(crate) use panics::panic_error;
pub(crate) use workers::Runner;
