//! Sockets: everything between a client's bytes and the runtime's inbox and outboxes.

mod admission;
mod client;
mod connection;
mod http;
mod listener;
mod page;
mod refuse;
mod shared;
mod stream;
mod throttle;
mod transport;

pub(crate) use listener::{accept, serve_local};
pub use listener::{bind, bind_everywhere};
pub(crate) use shared::Shared;
