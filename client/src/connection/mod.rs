//! Reaching a server, and staying connected to it.

pub(crate) mod address;
pub(crate) mod client;
mod reconnector;
pub(crate) mod route;
pub(crate) mod slot;
mod tls;
