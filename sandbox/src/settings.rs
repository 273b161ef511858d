//! What the user of a sandbox chooses.

use std::path::PathBuf;

/// What holds for every command in a sandbox.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Files and folders that may be read, beside the system and the programs on the `PATH`.
    pub shared: Vec<PathBuf>,
    /// Folders that stay closed even if they lie within one that may be read. The user's home is
    /// always among them.
    pub private: Vec<PathBuf>,
    /// The most memory for a command and all that it starts.
    pub memory_bytes: u64,
}

/// Why this machine cannot make a sandbox.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unavailable(pub(crate) String);
