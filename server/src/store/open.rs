//! Opens and closes a store: the folder's lock, and the checks that the file is ours and sound.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use nimatron_files::create_private_folder;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::commit::recover;
use super::error::{RawError, StoreError};
use super::journal::Journal;
use super::schema::{APPLICATION_ID, STORE_VERSION, migrate};
use super::{Reader, Store};
use crate::model::Codes;

pub(super) const FILE_NAME: &str = "nimatron.db";

/// Stores up to this size are checked whole at the start. In a larger one that would take too
/// long, so damage is found when the damaged page is read.
const CHECKED_BYTES: u64 = 32 << 20;

/// More than the store has statements, so that none is prepared twice.
const CACHED_STATEMENTS: usize = 48;

impl Store {
    /// Opens the store in a folder, making both if need be. A refused store is left as it was.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let lock = lock(folder)?;
        let path = folder.join(FILE_NAME);
        let store = Self::open_file(&path).map_err(|error| error.at(&path))?;
        Ok(Self { _lock: Some(lock), ..store })
    }

    /// From now on, a power cut may damage the store.
    pub fn stop_syncing(&self) -> Result<(), StoreError> {
        self.reader.with_db(|db| Ok(db.execute_batch("PRAGMA synchronous = OFF")?))
    }

    /// Opens another connection, for look-ups.
    pub fn open_reader(&self) -> Result<Reader, StoreError> {
        let Reader { path, codes, .. } = &self.reader;
        let db = open_read_only(path).map_err(|error| error.at(path))?;
        hold_files(&db).map_err(|error| error.at(path))?;
        Ok(Reader { db, path: path.clone(), codes: *codes })
    }

    /// Folds SQLite's log into the file, so that a stopped server's store is that one file.
    pub fn close(self) -> Result<(), StoreError> {
        self.reader.with_db(|db| {
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            Ok(db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
        })
    }

    fn open_file(path: &Path) -> Result<Self, RawError> {
        check_not_emptied(path)?;
        Self::prepare(Connection::open(not_a_uri(path)?)?, path, rand::random())
    }

    fn prepare(db: Connection, path: &Path, new_code_key: [u8; 16]) -> Result<Self, RawError> {
        // Closing would fold the log into the file, and we may be about to refuse to touch it.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let version = checked_version(&db, path)?;

        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
        )?;
        hold_files(&db)?;
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);

        let transaction = db.unchecked_transaction()?;
        let is_outdated = version < STORE_VERSION;
        if is_outdated {
            migrate(&db, version, new_code_key)?;
        }
        let codes = Codes(db.query_row("SELECT code_key FROM server", [], |row| row.get(0))?);
        let journal = Journal::load(&db)?;
        if is_outdated {
            // A store that we would refuse must stay in the format of the release that wrote it.
            recover(&db, codes, &journal)?;
        }
        transaction.commit()?;

        Ok(Self { reader: Reader { db, path: path.to_owned(), codes }, journal, _lock: None })
    }
}

#[cfg(test)]
impl Store {
    /// A store with no file, and so with no other readers.
    pub fn in_memory() -> Self {
        let db = Connection::open_in_memory().expect("memory is there");
        Self::prepare(db, Path::new(":memory:"), [7; 16]).expect("a new store opens")
    }

    /// Forgets all that is not in the database, as a restart does.
    pub fn reopen(&mut self) {
        self.journal = self.reader.with_db(Journal::load).expect("the journal is sound");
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

/// The store's version, if it is ours and sound. A new one has version 0.
pub(super) fn checked_version(db: &Connection, path: &Path) -> Result<u32, RawError> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i64>(0));

    let is_ours = number("PRAGMA application_id")? == i64::from(APPLICATION_ID);
    if !is_ours && number("SELECT count(*) FROM sqlite_schema")? > 0 {
        return Err(RawError::Damaged("it is some other program's database".into()));
    }

    let version = u32::try_from(number("PRAGMA user_version")?).unwrap_or(u32::MAX);
    if version > STORE_VERSION {
        return Err(RawError::Newer(version));
    }

    if size(path) <= CHECKED_BYTES {
        let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(RawError::Damaged(verdict.lines().last().unwrap_or_default().into()));
        }
    }
    Ok(version)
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

/// SQLite takes an empty or missing file for a new store, and deletes the log beside it.
fn check_not_emptied(path: &Path) -> Result<(), RawError> {
    if size(path) == 0 && size(&path.with_extension("db-wal")) > 0 {
        return Err(RawError::Damaged("it is empty or missing, yet has a log beside it".into()));
    }
    Ok(())
}

fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}
