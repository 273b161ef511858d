//! Copies a store, whether or not a server is running on it.

use std::path::Path;
use std::{fs, io};

use nimatron_files::{create_private_file, rename_durably};
use rusqlite::Connection;

use super::backend::{not_a_uri, open_read_only};
use super::open::FILE_NAME;
use super::{check, log};
use crate::store::Store;
use crate::store::error::{RawError, StoreError};

/// Writes the store in `data`, as it is at one moment, to a new file. Games go on meanwhile.
/// The copy is checked whole, however large it is.
///
/// To restore it, put that file in an empty data folder as `nimatron.db`.
pub fn backup(data: &Path, to: &Path) -> Result<(), StoreError> {
    if !Store::is_in(data) {
        return Err(StoreError::Missing(data.to_owned()));
    }
    let source = data.join(FILE_NAME);
    let db = open_read_only(&source).map_err(|error| error.at(&source))?;
    check::version(&db, &source).map_err(|error| error.at(&source))?;

    write_whole(to, |draft| {
        copy(&db, draft).map_err(|error| match error.at(to) {
            StoreError::Damaged { why, .. } => StoreError::Damaged { path: source, why },
            other => other,
        })
    })
}

fn copy(db: &Connection, draft: &Path) -> Result<(), RawError> {
    let target = not_a_uri(draft)?;
    let target = target.to_str().ok_or_else(|| io::Error::other("its name is not Unicode"))?;
    db.execute("VACUUM INTO ?", [target])?;
    check::integrity(&open_read_only(draft)?)
}

/// Has `write` fill a private draft of a new file. A copy that is cut short never gets its name.
pub(in crate::store) fn write_whole(
    to: &Path,
    write: impl FnOnce(&Path) -> Result<(), StoreError>,
) -> Result<(), StoreError> {
    if to.exists() {
        return Err(StoreError::Exists(to.to_owned()));
    }
    let draft = to.with_added_extension("partial");
    let unusable = |error| StoreError::io(to, error);
    remove_with_log(&draft);

    let written = create_private_file(&draft).map_err(unusable).and_then(|file| {
        write(&draft)?;
        file.sync_all().and_then(|()| rename_durably(&draft, to)).map_err(unusable)
    });
    remove_with_log(&draft);
    written.map_err(|error| match error {
        StoreError::DiskFull(_) => unusable(io::Error::other("the disk is full")),
        other => other,
    })
}

fn remove_with_log(store: &Path) {
    for file in [store, &log::path(store), &log::index_path(store)] {
        // Mostly it is not there.
        let _ = fs::remove_file(file);
    }
}
