//! The IO loops, one for each core. Each owns many connections, and serves them in rounds.
//!
//! In a round, a loop takes the hub's deliveries, visits the connections that are ready, and sends
//! the hub all that they have brought as one batch. A visit writes a socket once, however many
//! messages wait for it.

mod connection;
mod dispatcher;
mod entry;
mod io_loop;
mod outbox;
mod throttle;
mod transport;
mod unsent;
mod visit_queue;
mod wakeups;

pub(super) use dispatcher::{Dispatcher, Newcomer};
pub(crate) use io_loop::{IoLoop, make_loops};
pub(super) use transport::Transport;
