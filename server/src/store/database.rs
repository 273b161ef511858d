//! One connection to the database, with what all of a store's connections share.

use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::RwLock;
use rusqlite::Connection;

use super::error::{RawError, StoreError};
use super::reviews::UnsavedReviews;
use super::runs::OpenRuns;
use crate::model::Codes;

pub(super) struct Database {
    pub db: Connection,
    pub path: PathBuf,
    pub codes: Codes,
    pub shared: Shared,
    /// How many game events this connection has read.
    #[cfg(test)]
    pub events_read: std::cell::Cell<u64>,
}

/// What the writer and its readers share in memory.
#[derive(Clone, Default)]
pub(super) struct Shared {
    pub open_runs: OpenRuns,
    pub unsaved_reviews: UnsavedReviews,
    /// Each read holds it. The writer takes it alone when it needs a moment with no reads.
    pub reading: Arc<RwLock<()>>,
}

impl Database {
    pub fn new(db: Connection, path: PathBuf, codes: Codes, shared: Shared) -> Self {
        Self {
            db,
            path,
            codes,
            shared,
            #[cfg(test)]
            events_read: 0.into(),
        }
    }

    /// Reads some rows. A commit may have to wait for this, so it must be short.
    pub fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, RawError>,
    ) -> Result<T, RawError> {
        let _reading = self.shared.reading.read();
        work(&self.db)
    }

    /// Does some work on the database, and names its file in any error.
    pub fn attempt<T>(&self, work: impl FnOnce() -> Result<T, RawError>) -> Result<T, StoreError> {
        work().map_err(|error| error.at(&self.path))
    }
}
