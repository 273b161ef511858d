//! The flag that names a server's data folder.

use std::path::PathBuf;

use anyhow::Result;

use crate::home;

/// A server's data folder.
#[derive(clap::Args)]
pub struct Data {
    /// The server's data folder [default: `server` in NIMATRON_HOME]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
}

impl Data {
    pub fn folder(&self) -> Result<PathBuf> {
        match &self.data {
            Some(folder) => Ok(folder.clone()),
            None => Ok(home::folder()?.join("server")),
        }
    }
}
