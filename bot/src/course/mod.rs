//! Makes programs of a folder of handed-in work.
//!
//! [`submissions`] lists the folder, and [`Course::prepare`] builds one of them and gives the
//! [`Program`](crate::Program) that runs it.

mod copy;
mod languages;
mod prepare;
mod recipe;
mod submission;

pub use prepare::{Course, Settings, SetupError};
pub use recipe::Recipe;
pub use submission::{Submission, add_missing, submissions};
