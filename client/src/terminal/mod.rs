//! The two terminal clients, line mode and the full screen, and what they share.

pub(crate) mod context;
pub(crate) mod invite;
pub mod line;
pub mod screen;
