//! The sandbox of a system that has none.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use crate::settings::{Settings, Unavailable};

/// There is no value of this type.
#[derive(Debug)]
pub enum Sandbox {}

impl Sandbox {
    /// It always fails.
    pub fn new(_: Settings) -> Result<Self, Unavailable> {
        Err(Unavailable("only Linux has the means".into()))
    }

    /// It cannot be called.
    pub fn contains_signals(&self) -> bool {
        match *self {}
    }

    /// It cannot be called.
    pub fn command(&self, _: &[String], _: &Path, _: &Path) -> Command {
        match *self {}
    }
}

/// No helper is ever started.
pub fn run_helper(_: &[OsString]) -> Option<ExitCode> {
    None
}
