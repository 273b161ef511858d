//! The real program, on real sockets of the loopback interface.
#![allow(clippy::unwrap_used)]

mod bots;
mod history;
mod hosting;
mod line_mode;
mod packaging;
mod rig;
mod transports;
