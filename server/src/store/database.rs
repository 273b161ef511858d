//! One connection to the database, with what all of a store's connections share.

use super::connection::Connection;
use super::reviews::UnsavedReviews;
use super::runs::OpenRuns;
use crate::model::Codes;

pub(super) struct Database {
    pub db: Connection,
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
}

impl Database {
    pub fn new(db: Connection, codes: Codes, shared: Shared) -> Self {
        Self {
            db,
            codes,
            shared,
            #[cfg(test)]
            events_read: 0.into(),
        }
    }
}
