//! Reaching a server, and staying connected to it.
//!
//! Programs hold a `Client`. Behind it, a `Reconnector` task opens one `Connection` after another
//! along a `Route`.

pub(crate) mod address;
mod carry_over;
mod certificate;
pub(crate) mod client;
pub(crate) mod event;
mod handshake;
mod identity;
mod moved;
pub(crate) mod options;
pub(crate) mod proof;
mod reconnector;
mod retries;
pub(crate) mod route;
mod shortcuts;
pub(crate) mod slot;
pub(crate) mod slots;
mod tcp;
#[cfg(test)]
mod tests;
mod tls;
mod transport;
mod watchdog;
