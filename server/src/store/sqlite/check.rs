//! Checks that a file is a store of ours, and that it is sound.

use std::path::Path;

use rusqlite::Connection;

use super::log;
use super::schema::APPLICATION_ID;
use crate::store::error::RawError;
use crate::store::version::STORE_VERSION;

/// Stores up to this size are checked whole at the start. In a larger one that would take too
/// long, so damage is found when the damaged page is read, or by a backup.
const CHECKED_BYTES: u64 = 32 << 20;

/// The store's version, if it is ours and sound. A new one has version 0.
pub(super) fn version(db: &Connection, path: &Path) -> Result<u32, RawError> {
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
        integrity(db)?;
    }
    Ok(version)
}

/// Reads every page, and compares each index with its table.
pub(super) fn integrity(db: &Connection) -> Result<(), RawError> {
    let verdict: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(RawError::Damaged(verdict.lines().last().unwrap_or_default().into()));
    }
    Ok(())
}

/// SQLite takes an empty or missing file for a new store, and deletes the log beside it.
pub(super) fn not_emptied(path: &Path) -> Result<(), RawError> {
    if size(path) == 0 && size(&log::path(path)) > 0 {
        return Err(RawError::Damaged("it is empty or missing, yet has a log beside it".into()));
    }
    Ok(())
}

fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}
