//! Keeps SQLite's log short.
//!
//! SQLite folds the log into the store at about 4 MiB, and then writes it from its start again. It
//! can do so only at a moment when nobody is reading, and reads that overlap may never leave one.

use std::path::{Path, PathBuf};

use parking_lot::RwLock;
use rusqlite::Connection;

use crate::store::error::RawError;

/// A log past this size is folded in even if reads have to wait, and is then cut back to it.
pub(in crate::store) const MOST_BYTES: u64 = 8 << 20;

/// The log of the store at this path.
pub(in crate::store) fn path(store: &Path) -> PathBuf {
    with_suffix(store, "-wal")
}

/// The index that SQLite keeps of that log.
pub(super) fn index_path(store: &Path) -> PathBuf {
    with_suffix(store, "-shm")
}

fn with_suffix(store: &Path, suffix: &str) -> PathBuf {
    let mut path = store.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

pub(super) fn limit_size(db: &Connection) -> Result<(), RawError> {
    Ok(db.pragma_update(None, "journal_size_limit", MOST_BYTES)?)
}

/// Folds in a log that has grown too long, so that the next commit starts it again.
///
/// This waits for our own reads, which are short, and never for another program's.
pub(super) fn fold_if_long(
    db: &Connection,
    store: &Path,
    reading: &RwLock<()>,
) -> Result<(), RawError> {
    if path(store).metadata().is_ok_and(|log| log.len() > MOST_BYTES) {
        let _no_reads = reading.write();
        db.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?;
    }
    Ok(())
}

/// Folds in the log and empties it. Says whether it could: another program may be using it.
pub(super) fn empty(db: &Connection, reading: &RwLock<()>) -> Result<bool, RawError> {
    let _no_reads = reading.write();
    let is_busy: bool = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if is_busy {
        tracing::warn!("another program is using the store, so its log cannot be emptied yet");
    }
    Ok(!is_busy)
}
