//! The two terminal clients, line mode and the full screen, and what they share.

pub(crate) mod context;
mod first_game;
pub(crate) mod invite;
pub mod line;
mod news;
pub mod screen;
mod shared;
