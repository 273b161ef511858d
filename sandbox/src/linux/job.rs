//! What a helper is to do, and how that is written as its arguments.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::own_command::own_command;

/// A helper knows its part by its first argument.
pub(super) const SUPERVISOR: &str = "nimatron-sandbox-supervisor";
pub(super) const LAUNCHER: &str = "nimatron-sandbox-launcher";

/// It stands between the readable paths, which are all absolute, and the command.
const SEPARATOR: &str = "--";

/// One command, with its rights and its limit on memory.
pub(super) struct Job {
    pub memory_bytes: u64,
    pub scratch: PathBuf,
    pub readable: Vec<PathBuf>,
    /// With none, the sandbox is only tried out.
    pub command: Vec<OsString>,
}

impl Job {
    /// This very program, as the helper with this name.
    pub fn helper(&self, name: &str) -> Command {
        let mut helper = own_command();
        helper.arg(name).arg(self.memory_bytes.to_string()).arg(&self.scratch);
        helper.args(&self.readable).arg(SEPARATOR).args(&self.command);
        helper
    }

    pub fn from_args(mut args: impl Iterator<Item = OsString>) -> Result<Self> {
        let memory = args.next().context("the limit on memory is missing")?;
        let scratch = args.next().context("the scratch folder is missing")?;
        Ok(Self {
            memory_bytes: memory.to_string_lossy().parse()?,
            scratch: scratch.into(),
            readable: args.by_ref().take_while(|arg| arg != SEPARATOR).map(Into::into).collect(),
            command: args.collect(),
        })
    }
}
