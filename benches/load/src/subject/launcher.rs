//! Starts subjects on one core, and keeps the driver on another.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use core_affinity::CoreId;
use tempfile::TempDir;

use super::{Kind, Subject};
use crate::connection::Transport;

/// Starts each subject as another copy of this program.
pub struct Launcher {
    program: PathBuf,
    /// The folder in which the servers' temporary stores are made.
    data: PathBuf,
    /// The number of the subjects' core.
    core: String,
    driver_core: CoreId,
}

impl Launcher {
    /// Gives the first core to the subjects, and the last to the driver.
    pub fn new(data: Option<PathBuf>) -> Result<Self> {
        let cores = core_affinity::get_core_ids().unwrap_or_default();
        let (first, last) = cores.first().zip(cores.last()).context("cannot list the cores")?;
        if first == last {
            eprintln!("warning: the driver has no core of its own");
        }

        let program = std::env::current_exe()?;
        let data = data.unwrap_or_else(|| program.with_file_name(""));
        Ok(Self { program, data, core: first.id.to_string(), driver_core: *last })
    }

    /// Moves this thread to the driver's core for good.
    pub fn keep_to_driver_core(&self) {
        if !core_affinity::set_for_current(self.driver_core) {
            eprintln!("warning: the driver cannot keep to one core");
        }
    }

    /// A data folder for a server, which is deleted when dropped.
    pub fn new_folder(&self) -> Result<TempDir> {
        Ok(tempfile::tempdir_in(&self.data)?)
    }

    pub fn start(&self, kind: Kind, transport: Transport) -> Result<Subject> {
        match kind {
            Kind::Server => self.start_server(transport, 0),
            Kind::Relay => self.start_relay(transport),
        }
    }

    /// Starts a server whose every commit takes this much longer, as on a slow disk.
    pub fn start_server(&self, transport: Transport, commit_delay_ms: u64) -> Result<Subject> {
        let data = self.new_folder()?;
        let mut command = Command::new(&self.program);
        command.args(["server", &self.core]).arg(data.path()).arg(commit_delay_ms.to_string());
        Subject::spawn(command, Kind::Server, transport, Some(data))
    }

    fn start_relay(&self, transport: Transport) -> Result<Subject> {
        let mut command = Command::new(&self.program);
        command.args(["relay", &self.core, transport.name()]);
        Subject::spawn(command, Kind::Relay, transport, None)
    }
}
