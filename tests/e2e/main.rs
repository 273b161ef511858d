//! The real program, on real sockets of the loopback interface.
#![allow(clippy::unwrap_used)]

mod bots;
mod competition;
mod crowds;
mod disks;
mod grader;
mod history;
mod hosting;
mod kills;
mod limits;
mod line_mode;
#[cfg(unix)]
mod outsider;
mod packaging;
mod programs;
mod restarts;
mod rig;
mod silence;
mod transports;
