//! Copies a store, whether or not a server is running on it.

use std::path::Path;
use std::{fs, io};

use nimatron_files::{create_private_file, rename_durably};
use rusqlite::Connection;

use super::check;
use super::error::{RawError, StoreError};
use super::open::{FILE_NAME, not_a_uri, open_read_only};

/// Writes the store in `data`, as it is at one moment, to a new file. Games go on meanwhile.
/// The copy is checked whole, however large it is.
///
/// To restore it, put that file in an empty data folder as `nimatron.db`.
pub fn backup(data: &Path, to: &Path) -> Result<(), StoreError> {
    let source = data.join(FILE_NAME);
    if !source.exists() {
        return Err(StoreError::Missing(data.to_owned()));
    }
    if to.exists() {
        return Err(StoreError::Exists(to.to_owned()));
    }
    let db = open_read_only(&source).map_err(|error| error.at(&source))?;
    check::version(&db, &source).map_err(|error| error.at(&source))?;

    // A copy that is cut short must never have the name of a whole one.
    let draft = to.with_added_extension("partial");
    let Err(error) = copy(&db, &draft, to) else { return Ok(()) };
    let _ = fs::remove_file(&draft);
    Err(match error.at(to) {
        StoreError::Damaged { why, .. } => StoreError::Damaged { path: source, why },
        StoreError::DiskFull(path) => StoreError::Unusable { path, why: "the disk is full".into() },
        other => other,
    })
}

fn copy(db: &Connection, draft: &Path, to: &Path) -> Result<(), RawError> {
    let target = not_a_uri(draft)?;
    let target = target.to_str().ok_or_else(|| io::Error::other("its name is not Unicode"))?;

    let file = create_private_file(draft)?;
    db.execute("VACUUM INTO ?", [target])?;
    file.sync_all()?;
    check::integrity(&open_read_only(draft)?)?;
    Ok(rename_durably(draft, to)?)
}
