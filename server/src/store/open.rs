//! Opens and closes a store: the folder's lock, the connections, and bringing it up to date.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use nimatron_files::create_private_folder;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags};
use tokio_util::sync::CancellationToken;

use super::commit::recover;
use super::database::{Database, Shared};
use super::error::{RawError, StoreError};
use super::journal::Journal;
use super::schema::{NewSecrets, STORE_VERSION, migrate};
use super::{Reader, Store, busy, check, log, snapshots};
use crate::model::Codes;

pub(super) const FILE_NAME: &str = "nimatron.db";

/// More than the store has statements, so that none is prepared twice.
const CACHED_STATEMENTS: usize = 160;

impl Store {
    /// Opens the store in a folder, making both if need be. A refused store is left as it was.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let lock = lock(folder)?;
        let path = folder.join(FILE_NAME);
        let opened = busy::retry(&path, || false, || Self::open_file(&path));
        let store = opened.map_err(|error| error.at(&path))?;
        Ok(Self { _lock: Some(lock), ..store })
    }

    /// From now on, a power cut may damage the store.
    pub fn stop_syncing(&self) -> Result<(), StoreError> {
        let database = &self.reader.database;
        database.attempt(|| Ok(database.db.execute_batch("PRAGMA synchronous = OFF")?))
    }

    /// Opens another connection, for look-ups.
    pub fn open_reader(&self) -> Result<Reader, StoreError> {
        let database = &self.reader.database;
        database.attempt(|| {
            let db = open_read_only(&database.path)?;
            hold_files(&db)?;
            let shared = database.shared.clone();
            Ok(Reader {
                database: Database::new(db, database.path.clone(), database.codes, shared),
            })
        })
    }

    /// Folds SQLite's log into the file, so that a stopped server's store is that one file.
    pub fn close(self) -> Result<(), StoreError> {
        let database = &self.reader.database;
        database.attempt(|| {
            database.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            if !log::empty(database)? {
                tracing::warn!(
                    log = %log::path(&database.path).display(),
                    "another program is using the store, so its log stays; keep the two together"
                );
            }
            Ok(())
        })
    }

    fn open_file(path: &Path) -> Result<Self, RawError> {
        check::not_emptied(path)?;
        let db = Connection::open(not_a_uri(path)?)?;
        // SQLite opens a file that it may not write without a word.
        if db.is_readonly(MAIN_DB)? {
            return Err(io::Error::other("it is read-only").into());
        }
        Self::prepare(
            db,
            path,
            &NewSecrets { code_key: rand::random(), signing_seed: rand::random() },
        )
    }

    fn prepare(db: Connection, path: &Path, secrets: &NewSecrets) -> Result<Self, RawError> {
        // Closing would fold the log into the file, and we may be about to refuse to touch it.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        db.busy_timeout(busy::ATTEMPT)?;
        let version = check::version(&db, path)?;

        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
        )?;
        // What is deleted is overwritten with zeros, so that erasing a pupil leaves nothing.
        db.pragma_update(None, "secure_delete", true)?;
        log::limit_size(&db)?;
        hold_files(&db)?;
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);

        // If anything fails before the commit, closing the connection rolls it all back.
        let is_outdated = version < STORE_VERSION;
        db.execute_batch(if is_outdated { "BEGIN IMMEDIATE" } else { "BEGIN" })?;
        if is_outdated {
            migrate(&db, version, secrets)?;
        }
        let codes = Codes(db.query_row("SELECT code_key FROM server", [], |row| row.get(0))?);
        let database = Database::new(db, path.to_owned(), codes, Shared::default());
        let journal = Journal::load(&database.db, database.shared.open_runs.clone())?;
        if version < snapshots::FIRST_VERSION {
            snapshots::add_to_old_games(&database)?;
        }
        if is_outdated {
            // A store that we would refuse must stay in the format of the release that wrote it.
            recover(&database, &journal)?;
        }
        database.db.execute_batch("COMMIT")?;

        let reader = Reader { database };
        Ok(Self {
            reader,
            journal,
            stopping: CancellationToken::new(),
            is_log_stale: true,
            _lock: None,
        })
    }
}

#[cfg(test)]
impl Store {
    /// A store with no file, and so with no other readers.
    pub fn in_memory() -> Self {
        let db = Connection::open_in_memory().expect("memory is there");
        let secrets = NewSecrets { code_key: [7; 16], signing_seed: [7; 32] };
        Self::prepare(db, Path::new(":memory:"), &secrets).expect("a new store opens")
    }

    /// Forgets all that is not in the database, as a restart does.
    pub fn reopen(&mut self) {
        let database = &mut self.reader.database;
        database.shared = Shared::default();
        let journal = Journal::load(&database.db, database.shared.open_runs.clone());
        self.journal = journal.expect("the journal is sound");
    }

    pub fn as_reader(&self) -> &Reader {
        &self.reader
    }
}

/// SQLite would read a name that starts with `file:` as a URI, and use another file.
pub(super) fn not_a_uri(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

pub(super) fn open_read_only(path: &Path) -> Result<Connection, RawError> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Ok(Connection::open_with_flags(not_a_uri(path)?, flags)?)
}

/// Opens now every file that a connection will need: later there may be no descriptor to spare.
fn hold_files(db: &Connection) -> Result<(), RawError> {
    db.pragma_update(None, "temp_store", "MEMORY")?;
    // The log is opened by the first read.
    Ok(db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?)
}

fn lock(folder: &Path) -> Result<File, StoreError> {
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
