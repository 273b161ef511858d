//! The real state and drawing, with the engine answering in the server's place.

mod keys;
mod rig;
mod screens;
