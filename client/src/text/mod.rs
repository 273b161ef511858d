//! Plain text for people: what they type, and what they read.

pub(crate) mod parse;
pub mod standings;
pub mod words;
