//! Sockets: everything between a client's bytes and the runtime's links.
//!
//! A task of its own takes each connection as far as its first request, and serves any HTTP. From
//! then on it belongs to one of the IO loops (`loops/`).

mod address;
mod admission;
mod arrival;
mod client;
mod counts;
mod drop_cause;
mod eviction;
mod exchange;
mod http;
mod listener;
mod loops;
mod nodes;
mod opening;
mod page;
mod places;
mod qr;
mod refuse;
mod routes;
mod shared;
mod stream;
#[cfg(test)]
mod tests;
mod turns;
mod wrong_keys;

pub(crate) use listener::{accept, serve_local};
pub use listener::{bind, bind_everywhere};
pub(crate) use loops::{IoLoop, make_loops};
pub(crate) use nodes::{NodeKey, follow};
pub(crate) use shared::{FollowerAcceptor, Shared};
