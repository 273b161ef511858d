//! The real state and drawing, with the engine answering for the server.

mod address;
mod awkward_cases;
mod class;
mod keys;
mod learning;
mod people;
mod refusals;
mod rig;
mod screens;
mod tournaments;
mod watchers;
