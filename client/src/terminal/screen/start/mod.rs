//! The screens before there is a server: what to do, and where.

pub(super) mod choice;
pub(super) mod finder;
mod prompts;
mod title;

pub use choice::Choice;
