//! The full-screen client.
//!
//! `run` is the loop, `start` has the prompts that come before it, and `backend` and `events` are
//! the real terminal. Apart from the file of `preferences`, all else does no IO: inputs and
//! messages go into the `app`, which has a stack of `views`, and requests come out. Drawing only
//! reads it.

mod app;
mod backend;
mod board;
mod canvas;
mod context;
mod destination;
mod events;
mod input;
mod keys;
mod layout;
mod left;
mod look;
mod preferences;
mod run;
mod start;
#[cfg(test)]
mod tests;
mod views;
mod widgets;

pub use left::Left;
pub use look::Look;
pub use run::{Opening, Screen};
pub use start::Choice;
