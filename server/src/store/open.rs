//! Opens a store: the folder's lock, the checks, and the migrations.

use std::fs::{File, TryLockError};
use std::path::Path;

use nimatron_files::create_private_folder;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::{Fault, Journal, Reader, Store, StoreError};
use crate::codes::Codes;

/// Migration `n` takes a store from version `n - 1` to `n`. Never edit one that has been released.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];

/// The version of the stores that this program writes.
pub const STORE_VERSION: u32 = MIGRATIONS.len() as u32;

pub(super) const FILE_NAME: &str = "nimatron.db";

/// Marks the file as ours: "NIMA".
const APPLICATION_ID: u32 = 0x4e49_4d41;

/// Stores up to this size are checked whole at the start. In a larger one that would take too
/// long, so damage is found when the damaged page is read.
const CHECKED_BYTES: u64 = 32 << 20;

impl Store {
    /// Opens the store in a folder, making both if need be. A refused store is left as it was.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let lock = lock(folder)?;
        let path = folder.join(FILE_NAME);
        let opened = || {
            check_not_emptied(&path)?;
            Self::prepare(Connection::open(not_a_uri(&path)?)?, &path, rand::random())
        };
        Ok(Self { _lock: Some(lock), ..opened().map_err(|fault| fault.at(&path))? })
    }

    /// From now on, a power cut may damage the store.
    pub fn stop_syncing(&self) -> Result<(), StoreError> {
        self.reader.with(|db| Ok(db.execute_batch("PRAGMA synchronous = OFF")?))
    }

    /// A store with no file, and so with no other readers.
    #[cfg(test)]
    pub fn in_memory() -> Self {
        let db = Connection::open_in_memory().expect("memory is there");
        Self::prepare(db, Path::new(":memory:"), [7; 16]).expect("a new store opens")
    }

    /// Forgets all that is not in the database, as a restart does.
    #[cfg(test)]
    pub fn reopen(&mut self) {
        self.journal = self.reader.with(Journal::load).expect("the journal is sound");
    }

    #[cfg(test)]
    pub fn as_reader(&self) -> &Reader {
        &self.reader
    }

    fn prepare(db: Connection, path: &Path, new_key: [u8; 16]) -> Result<Self, Fault> {
        // Closing would fold the log into the file, and we may be about to refuse to touch it.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let version = check(&db, path)?;
        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
        )?;
        hold_files(&db)?;
        db.set_prepared_statement_cache_capacity(48);
        if version < STORE_VERSION {
            migrate(&db, version, new_key)?;
        }
        let codes = Codes(db.query_row("SELECT code_key FROM server", [], |row| row.get(0))?);
        let journal = Journal::load(&db)?;
        Ok(Self { reader: Reader { db, path: path.to_owned(), codes }, journal, _lock: None })
    }

    /// Opens another connection, for look-ups.
    pub fn reader(&self) -> Result<Reader, StoreError> {
        let Reader { path, codes, .. } = &self.reader;
        let db = open_read_only(path).map_err(|fault| fault.at(path))?;
        hold_files(&db).map_err(|fault| fault.at(path))?;
        Ok(Reader { db, path: path.clone(), codes: *codes })
    }

    /// Folds the log into the file, so that a stopped server's store is that one file.
    pub fn close(self) -> Result<(), StoreError> {
        self.reader.with(|db| {
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            Ok(db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
        })
    }
}

/// SQLite would read a name that starts with `file:` as a URI, and use another file.
pub(super) fn not_a_uri(path: &Path) -> std::io::Result<std::path::PathBuf> {
    std::path::absolute(path)
}

pub(super) fn open_read_only(path: &Path) -> Result<Connection, Fault> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Ok(Connection::open_with_flags(not_a_uri(path)?, flags)?)
}

/// Opens now every file that a connection will need: later there may be no descriptor to spare.
fn hold_files(db: &Connection) -> Result<(), Fault> {
    db.pragma_update(None, "temp_store", "MEMORY")?;
    // The log is opened by the first read.
    Ok(db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?)
}

fn lock(folder: &Path) -> Result<File, StoreError> {
    let file = create_private_folder(folder)
        .and_then(|()| {
            File::options().create(true).append(true).read(true).open(folder.join("lock"))
        })
        .map_err(|error| Fault::from(error).at(folder))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse(folder.to_owned())),
        Err(TryLockError::Error(error)) => Err(Fault::from(error).at(folder)),
    }
}

/// SQLite takes an empty or missing file for a new store, and deletes the log beside it.
fn check_not_emptied(path: &Path) -> Result<(), Fault> {
    if size(path) == 0 && size(&path.with_extension("db-wal")) > 0 {
        return Err(Fault::Damaged("it is empty or missing, yet has a log beside it".into()));
    }
    Ok(())
}

fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}

/// The store's version, if it is ours and sound; 0 for a new one.
pub(super) fn check(db: &Connection, path: &Path) -> Result<u32, Fault> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i64>(0));
    let (owner, version) = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
    let version = u32::try_from(version).unwrap_or(u32::MAX);
    if owner != i64::from(APPLICATION_ID) && number("SELECT count(*) FROM sqlite_schema")? > 0 {
        return Err(Fault::Damaged("it is some other program's database".into()));
    }
    if version > STORE_VERSION {
        return Err(Fault::Newer(version));
    }
    if size(path) <= CHECKED_BYTES {
        let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(Fault::Damaged(verdict.lines().last().unwrap_or_default().into()));
        }
    }
    Ok(version)
}

fn migrate(db: &Connection, from: u32, new_key: [u8; 16]) -> Result<(), Fault> {
    let transaction = db.unchecked_transaction()?;
    for migration in &MIGRATIONS[from as usize..] {
        db.execute_batch(migration)?;
    }
    if from == 0 {
        db.execute("INSERT INTO server (code_key) VALUES (?)", [new_key])?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    db.pragma_update(None, "user_version", STORE_VERSION)?;
    Ok(transaction.commit()?)
}
