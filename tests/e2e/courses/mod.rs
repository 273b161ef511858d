//! A folder of handed-in programs: marking it, its arena, and the sandbox.

mod arena;
mod marking;
mod reports;
mod rig;
#[cfg(target_os = "linux")]
mod sandbox;
