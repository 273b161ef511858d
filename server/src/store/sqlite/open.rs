//! Opens a store in a folder: takes the folder's lock, and brings the file up to date.

use std::io;
use std::path::Path;
use std::sync::Arc;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB};
use tokio_util::sync::CancellationToken;

use super::backend::{Sqlite, not_a_uri};
use super::{busy, check, log, schema};
use crate::store::error::{RawError, StoreError};
use crate::store::folder_lock::lock_folder;
use crate::store::value::params;
use crate::store::version::{NewSecrets, STORE_VERSION};
use crate::store::{Store, snapshots};

pub(in crate::store) const FILE_NAME: &str = "nimatron.db";

impl Store {
    /// Opens the store in a folder, making both if need be. A refused store is left as it was.
    ///
    /// Once `stopping` is cancelled, a commit gives up on another program's lock.
    pub fn open(folder: &Path, stopping: CancellationToken) -> Result<Self, StoreError> {
        let store = begin_in_folder(folder, stopping)?;
        store.db().commit();
        store.db().flush()?;
        Ok(store)
    }

    /// From now on, a power cut may damage the store.
    pub fn stop_syncing(&self) -> Result<(), StoreError> {
        self.db().execute("PRAGMA synchronous = OFF", params![]);
        self.db().flush()
    }

    /// Whether a folder has a store.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE_NAME).exists()
    }
}

/// Opens a store in a transaction that has brought it up to date. Unless that is committed, the
/// file stays as it was.
pub(in crate::store) fn begin_in_folder(
    folder: &Path,
    stopping: CancellationToken,
) -> Result<Store, StoreError> {
    let lock = Arc::new(lock_folder(folder)?);
    let path = folder.join(FILE_NAME);
    let attempt = || {
        let mut sqlite = connect(&path)?;
        sqlite.stopping = stopping.clone();
        sqlite.folder_lock = Some(lock.clone());
        begin(sqlite, &path, &NewSecrets::random())
    };
    busy::retry(&path, || false, attempt).map_err(|error| error.at(&path))
}

/// The same for a file that nothing else knows of.
pub(in crate::store) fn begin_in_file(path: &Path) -> Result<Store, RawError> {
    begin(connect(path)?, path, &NewSecrets::random())
}

fn connect(path: &Path) -> Result<Sqlite, RawError> {
    check::not_emptied(path)?;
    let db = Connection::open(not_a_uri(path)?)?;
    // SQLite opens a file that it may not write without a word.
    if db.is_readonly(MAIN_DB)? {
        return Err(io::Error::other("it is read-only").into());
    }
    // Closing would fold the log into the file, and we may be about to refuse to touch it.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.busy_timeout(busy::ATTEMPT)?;
    Sqlite::new(db, path)
}

fn begin(sqlite: Sqlite, path: &Path, secrets: &NewSecrets) -> Result<Store, RawError> {
    let db = &sqlite.db;
    let version = check::version(db, path)?;
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
    )?;
    // What is deleted is overwritten with zeros, so that erasing a pupil leaves nothing.
    db.pragma_update(None, "secure_delete", true)?;
    log::limit_size(db)?;

    let is_outdated = version < STORE_VERSION;
    db.execute_batch(if is_outdated { "BEGIN IMMEDIATE" } else { "BEGIN" })?;
    if is_outdated {
        schema::migrate(db, version, secrets)?;
    }
    let store = Store::load(Box::new(sqlite))?;
    if version < snapshots::FIRST_VERSION {
        store.db().run_raw(snapshots::add_to_old_games(&store.reader.database))?;
    }
    if is_outdated {
        // A store that we would refuse must stay in the format of the release that wrote it.
        store.db().run_raw(store.read_unfinished())?;
    }
    Ok(store)
}

/// A store with no file, and so with no other readers.
#[cfg(test)]
pub(in crate::store) fn in_memory() -> Result<Store, RawError> {
    let path = Path::new(":memory:");
    let sqlite = Sqlite::new(Connection::open_in_memory()?, path)?;
    begin(sqlite, path, &crate::store::version::FIXED_SECRETS)
}
