//! Reaching a server, and staying connected to it.
//!
//! Programs hold a `Client`. Behind it, a `Reconnector` task opens one `Connection` after another
//! along a `Route`.

pub(crate) mod address;
mod certificate;
pub(crate) mod client;
pub(crate) mod event;
mod handshake;
mod identity;
pub(crate) mod options;
mod reconnector;
pub(crate) mod route;
mod shortcuts;
pub(crate) mod slot;
mod tcp;
#[cfg(test)]
mod tests;
mod tls;
mod transport;
