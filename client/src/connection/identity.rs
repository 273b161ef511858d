//! The file in which a player's token is saved.

use std::path::{Path, PathBuf};
use std::{fs, io};

use nimatron_files::replace_private_file;
use serde::{Deserialize, Serialize};

/// A player on one server. This is the stored format, so later versions may only add fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Identity {
    /// The name that was asked for.
    pub asked: Option<String>,
    /// The name that the server gave.
    pub name: Option<String>,
    pub bot: bool,
    pub token: Option<String>,
    /// Tokens that the server once refused. They may belong to its earlier data folder.
    pub old_tokens: Vec<String>,
    /// The unfinished game, as far as this client last knew.
    pub game: Option<String>,
}

impl Identity {
    /// The file that holds the identity in a slot's folder.
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("identity.json")
    }

    /// Reads a slot's identity, which is blank if the slot is new. There is none if its file cannot
    /// be understood.
    pub fn load(folder: &Path) -> io::Result<Option<Self>> {
        match fs::read(Self::path(folder)) {
            Ok(bytes) => Ok(serde_json::from_slice(&bytes).ok()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Some(Self::default())),
            Err(error) => Err(error),
        }
    }

    /// Replaces the file whole, so that a crash leaves the old one or the new.
    pub fn save(&self, folder: &Path) -> io::Result<()> {
        replace_private_file(&Self::path(folder), &serde_json::to_vec_pretty(self)?)
    }
}
