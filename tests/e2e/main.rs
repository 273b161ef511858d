//! The real program, on real sockets of the loopback interface.
#![allow(clippy::unwrap_used)]

mod bots;
mod by_hand;
mod challenges;
mod classes;
mod close_codes;
mod competition;
#[cfg(unix)]
mod courses;
mod crowds;
mod disks;
#[cfg(unix)]
mod full_screen;
mod grader;
mod history;
mod hosting;
mod identities;
mod kills;
#[cfg(target_os = "linux")]
mod lan;
mod learning;
mod limits;
mod line_mode;
#[cfg(unix)]
mod locks;
mod long_answers;
#[cfg(target_os = "linux")]
mod nodes;
#[cfg(unix)]
mod outsider;
mod packaging;
mod programs;
mod promises;
mod proxies;
mod restarts;
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod rig;
mod silence;
mod solving;
mod tls;
mod tournaments;
mod transports;
#[cfg(unix)]
mod unread_output;
