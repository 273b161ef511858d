//! The real state and drawing, with the engine answering for the server.

mod address;
mod keys;
mod refusals;
mod rig;
mod screens;
mod watchers;
