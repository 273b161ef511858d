//! Sockets: everything between a client's bytes and the runtime's inbox and outboxes.

mod address;
mod admission;
mod arrival;
mod client;
mod connection;
mod counts;
mod drop_cause;
mod exchange;
mod http;
mod listener;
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
mod throttle;
mod transport;
mod turns;

pub(crate) use listener::{accept, serve_local};
pub use listener::{bind, bind_everywhere};
pub(crate) use shared::Shared;
