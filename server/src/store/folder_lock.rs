//! The lock that a server holds on its data folder, whether its store is there or in PostgreSQL.

use std::fs::{File, TryLockError};
use std::path::Path;

use nimatron_files::create_private_folder;

use super::error::StoreError;

/// Makes a data folder if need be, and keeps other servers out of it until the file is dropped.
pub(crate) fn lock_folder(folder: &Path) -> Result<File, StoreError> {
    let unusable = |error| StoreError::io(folder, error);
    create_private_folder(folder).map_err(unusable)?;

    let path = folder.join("lock");
    let file = File::options().create(true).append(true).read(true).open(path).map_err(unusable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse(folder.to_owned())),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
    }
}
