//! Runs handed-in code so that it can harm neither the machine nor anyone else's work.
//!
//! [`Sandbox::command`] wraps a command in two *helpers*, each of which is the calling program
//! started again. The *supervisor* stays, and holds the command to the limits. The *launcher* gives
//! up its own rights, and then becomes the command. So a program that uses this crate must begin
//! its `main` with [`run_helper`].
//!
//! Only Linux has the means. Elsewhere [`Sandbox::new`] fails.

mod limits;
#[cfg(target_os = "linux")]
mod linux;
mod own_command;
mod settings;
#[cfg(not(target_os = "linux"))]
mod unsupported;

pub use limits::{Breach, Outcome, SCRATCH_BYTES, SCRATCH_ENTRIES};
#[cfg(target_os = "linux")]
pub use linux::{Sandbox, run_helper};
pub use own_command::set_interpreter;
pub use settings::{Settings, Unavailable};
#[cfg(not(target_os = "linux"))]
pub use unsupported::{Sandbox, run_helper};
