//! What can go wrong with the store, in words that tell a host what to do.

use std::path::{Path, PathBuf};
use std::time::Duration;

use nimatron_protocol::Refusal;
use rusqlite::ErrorCode;

use super::version::STORE_VERSION;

/// Why the store cannot be opened, read or written, or why a server has had to stop.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// Another server holds this data folder.
    #[error("another server is using {0}; stop it, or give this one its own --data folder")]
    InUse(PathBuf),
    /// A newer version of the program wrote this store.
    #[error(
        "{path} was written by a newer Nimatron (store version {version}; this one reads up to \
         {STORE_VERSION}); upgrade the program. Nothing was changed"
    )]
    Newer {
        /// The store's file.
        path: PathBuf,
        /// Its version.
        version: u32,
    },
    /// The file is not a sound store.
    #[error(
        "{path} is damaged ({why}); restore a backup, or move the folder away to start afresh. \
         Nothing was changed"
    )]
    Damaged {
        /// The store's file.
        path: PathBuf,
        /// What was found.
        why: String,
    },
    /// There is no room to write.
    #[error(
        "the disk is full, so {0} cannot be written; free some space and start again. Every move \
         that a player saw is saved"
    )]
    DiskFull(PathBuf),
    /// Another program holds the store's lock, and the server was starting or stopping.
    #[error(
        "another program, such as a backup tool or the sqlite3 shell, keeps {0} locked; end that \
         program and try again. Every move that a player saw is saved"
    )]
    Locked(PathBuf),
    /// There is no store to back up.
    #[error("there is no store in {0}; name the server's folder with --data")]
    Missing(PathBuf),
    /// A backup would replace a file.
    #[error("{0} is there already; give the backup a new name")]
    Exists(PathBuf),
    /// Any other failure of the disk or its permissions.
    #[error(
        "cannot use {path} ({why}); check the disk, its free space and the folder's permissions"
    )]
    Unusable {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        why: String,
    },
    /// A node's folder has been given to a server on its own, which would start with no players.
    #[error(
        "{path} is a node's folder, and its store is in {database}; give that with --database, or \
         another folder with --data"
    )]
    NodeFolder {
        /// The folder.
        path: PathBuf,
        /// The database's URL, without the password.
        database: String,
    },
    /// A PostgreSQL database cannot be reached, or has refused what it may allow later.
    #[error("cannot use the database {database}: {why}")]
    DatabaseUnavailable {
        /// Its URL, without the password.
        database: String,
        /// The cause.
        why: String,
    },
    /// A PostgreSQL database is too new, too old or damaged, and trying again will not help.
    #[error("cannot use the database {database}: {why}")]
    DatabaseUnfit {
        /// Its URL, without the password.
        database: String,
        /// The cause.
        why: String,
    },
    /// One of the server's threads met a fault in the program, and the server has stopped.
    ///
    /// This need have nothing to do with the store. It is here because this is the type of error
    /// that [`Server::run`](crate::Server::run) returns.
    #[error(
        "the server's {thread} thread has panicked: {why}. This is a fault in Nimatron; please \
         report it. Every move that a player saw is saved"
    )]
    Panicked {
        /// Which thread, by its job.
        thread: &'static str,
        /// The panic's message.
        why: String,
    },
}

impl StoreError {
    pub(crate) fn io(path: &Path, error: std::io::Error) -> Self {
        RawError::from(error).at(path)
    }
}

impl From<StoreError> for Refusal {
    /// The cause goes to the host's log, and the player is told only that there was one.
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "cannot read the store");
        let why = "The server could not read its store; tell its host.";
        Self::new(nimatron_protocol::ErrorCode::StoreFailed, why)
    }
}

/// A failure that does not yet know which file or database it is about.
#[derive(Debug, thiserror::Error)]
pub(super) enum RawError {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Postgres(#[from] tokio_postgres::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{0}")]
    Damaged(String),
    #[error("version {0}")]
    Newer(u32),
    #[error("{0}")]
    Unfit(String),
    #[error("it has not answered for {0:?}")]
    Silent(Duration),
    #[error("the connection to it has ended")]
    SessionEnded,
}

impl RawError {
    pub fn missing_row() -> Self {
        Self::Damaged("a row is missing".into())
    }

    /// Whether another program holds a lock that was needed.
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Sqlite(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
    }

    /// The error for a host, about this file.
    pub fn at(self, path: &Path) -> StoreError {
        use std::io::ErrorKind::{QuotaExceeded, StorageFull};
        let path = path.to_owned();
        let why = self.to_string();
        match self {
            Self::Newer(version) => StoreError::Newer { path, version },
            Self::Io(error) if matches!(error.kind(), StorageFull | QuotaExceeded) => {
                StoreError::DiskFull(path)
            }
            Self::Sqlite(error) => match error.sqlite_error_code() {
                Some(ErrorCode::DiskFull) => StoreError::DiskFull(path),
                Some(ErrorCode::DatabaseBusy) => StoreError::Locked(path),
                // Our SQL is fixed, so a missing table or a value of the wrong type is damage too.
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
                | None => StoreError::Damaged { path, why },
                Some(_) => StoreError::Unusable { path, why },
            },
            Self::Json(_) | Self::Damaged(_) => StoreError::Damaged { path, why },
            _ => StoreError::Unusable { path, why },
        }
    }
}
