//! Starts subjects on one core, and keeps the driver on another.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use core_affinity::CoreId;
use tempfile::TempDir;

use super::{Kind, Subject, disk};
use crate::connection::Transport;

/// Whose core a node runs on.
pub enum Core {
    OfSubjects,
    OfDriver,
}

/// Starts each subject as another copy of this program.
pub struct Launcher {
    program: PathBuf,
    /// The folder in which the servers' temporary stores are made.
    data: PathBuf,
    core: CoreId,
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
        Ok(Self { program, data, core: *first, driver_core: *last })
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

    /// What the disk alone would make so many moves wait, which come `gap` apart. It is written
    /// from the subjects' core.
    pub async fn disk_waits(&self, moves: usize, gap: Duration) -> Result<Vec<Duration>> {
        let file = tempfile::tempfile_in(&self.data)?;
        let core = self.core;
        let syncing = tokio::task::spawn_blocking(move || {
            core_affinity::set_for_current(core);
            disk::sync_when_due(file, moves, gap)
        });
        syncing.await?
    }

    pub fn start(&self, kind: Kind, transport: Transport) -> Result<Subject> {
        match kind {
            Kind::Server => self.start_server(transport, 0),
            Kind::Relay => self.start_relay(transport),
        }
    }

    /// Starts a server whose every commit takes this much longer, as on a slow disk.
    pub fn start_server(&self, transport: Transport, commit_delay_ms: u64) -> Result<Subject> {
        self.spawn_server(self.core, transport, commit_delay_ms, None)
    }

    /// Starts a node of the server in this database.
    pub fn start_node(&self, database: &str, core: Core) -> Result<Subject> {
        let core = match core {
            Core::OfSubjects => self.core,
            Core::OfDriver => self.driver_core,
        };
        self.spawn_server(core, Transport::WebSocket, 0, Some(database))
    }

    fn spawn_server(
        &self,
        core: CoreId,
        transport: Transport,
        commit_delay_ms: u64,
        database: Option<&str>,
    ) -> Result<Subject> {
        let data = self.new_folder()?;
        let mut command = Command::new(&self.program);
        command
            .args(["server", &core.id.to_string()])
            .arg(data.path())
            .arg(commit_delay_ms.to_string())
            .args(database);
        Subject::spawn(command, Kind::Server, transport, Some(data))
    }

    fn start_relay(&self, transport: Transport) -> Result<Subject> {
        let mut command = Command::new(&self.program);
        command.args(["relay", &self.core.id.to_string(), transport.name()]);
        Subject::spawn(command, Kind::Relay, transport, None)
    }
}
