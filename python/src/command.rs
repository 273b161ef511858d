//! The `nimatron` program, run within Python's process.

use std::ffi::OsString;
use std::panic;
use std::path::PathBuf;
use std::process::{self, ExitCode};

use pyo3::prelude::*;

/// The exit status of a Rust program that has panicked.
const PANICKED: u8 = 101;

/// Run the `nimatron` command, and end the process with its exit status.
///
/// The sandbox starts the command again by running `python` with `python_args`.
#[pyfunction]
pub fn run_command(py: Python, args: Vec<OsString>, python: PathBuf, python_args: Vec<OsString>) {
    nimatron_sandbox::set_interpreter(python, python_args);
    let ended = py.detach(|| panic::catch_unwind(|| nimatron::run(args)));
    process::exit(ended.map_or(PANICKED, status_of).into())
}

/// An `ExitCode` does not show its number, but can be compared.
fn status_of(code: ExitCode) -> u8 {
    (0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1)
}
