//! Plain text for people: what they type, and what they read.

pub(crate) mod clock;
pub(crate) mod code;
pub(crate) mod moves;
pub mod standings;
mod tokens;
pub mod words;
