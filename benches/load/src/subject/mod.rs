//! What is measured: a server or a bare relay, in a process of its own.

pub mod child;
mod disk;
mod launcher;
mod process;
mod relay;
mod serve;

pub use launcher::Launcher;
pub use process::{Kind, Subject};
pub use serve::Serve;
