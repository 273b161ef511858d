//! The real state and drawing, with the engine answering for the server.

mod address;
mod class;
mod keys;
mod learning;
mod people;
mod refusals;
mod rig;
mod screens;
mod snags;
mod tournaments;
mod watchers;
