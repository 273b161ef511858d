//! What is measured: a server or a bare relay, in a process of its own.

pub mod child;
mod database;
mod disk;
mod launcher;
mod process;
mod relay;
mod serve;

pub use database::Schema;
pub use launcher::{Core, Launcher};
pub use process::{Fault, Kind, Subject};
pub use serve::Serve;
