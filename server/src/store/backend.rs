//! All that the store needs of a database. `sqlite/` and `postgres/` each implement it.

use std::any::Any;
use std::borrow::Cow;

use super::error::{RawError, StoreError};
use super::value::{Row, Value};

/// One connection to a database.
pub(super) trait Backend: Any + Send {
    /// Runs statements in order, in one round trip, and gives the rows of each.
    fn run(&self, statements: &[Statement]) -> Result<Vec<Vec<Row>>, RawError>;

    /// Gets ready for a commit, and gives the statements that must be its first.
    fn begin_commit(&self) -> Result<Vec<Statement>, RawError>;

    /// Ends the transaction, if there is one, after a failure.
    fn roll_back(&self);

    /// Does what it can to leave no trace of deleted rows. Says whether that is done.
    fn wipe_deleted(&self) -> Result<bool, RawError>;

    /// Another connection to the same database, which only reads.
    fn open_reader(&self) -> Result<Box<dyn Backend>, RawError>;

    /// Called last on the connection that writes, unless that has failed.
    fn close(&self) -> Result<(), RawError>;

    /// A failure in words for the host, which name this database.
    fn explain(&self, error: RawError) -> StoreError;

    fn dialect(&self) -> &'static Dialect;
}

/// SQL that both databases understand, with `?1`, `?2` and so on for its parameters.
pub(super) struct Statement {
    pub sql: Cow<'static, str>,
    pub params: Vec<Value>,
}

/// The few statements that each database needs in words of its own.
pub(super) struct Dialect {
    /// Begins a transaction whose reads all see one moment.
    pub begin_reading: &'static str,
    pub rooms: Counter,
    pub players: Counter,
}

/// Keeps the highest number that was ever given out, since none may be used twice.
pub(super) struct Counter {
    /// Selects that number, or null.
    pub get: &'static str,
    /// Sets it to `?1` in a new store.
    pub set: &'static str,
}
