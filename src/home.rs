//! Where saved identities and the default data folder live.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

/// The folder that `NIMATRON_HOME` names, or else `nimatron` in the user's data folder.
pub fn folder() -> Result<PathBuf> {
    if let Some(home) = std::env::var_os("NIMATRON_HOME")
        && !home.is_empty()
    {
        return Ok(home.into());
    }
    let base = etcetera::choose_base_strategy()
        .context("cannot find your home folder; set NIMATRON_HOME")?;
    Ok(base.data_dir().join("nimatron"))
}
