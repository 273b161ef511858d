//! The real program, on real sockets of the loopback interface.
#![allow(clippy::unwrap_used)]

mod bots;
mod crowds;
mod disks;
mod history;
mod hosting;
mod kills;
mod limits;
mod line_mode;
#[cfg(unix)]
mod outsider;
mod packaging;
mod restarts;
mod rig;
mod silence;
mod transports;
