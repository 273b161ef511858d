//! Stores for the tests of the store and the hub.
//!
//! They are in SQLite, unless `NIMATRON_TEST_DATABASE` has the URL of a PostgreSQL database that
//! can be thrown away. Each store then gets a schema of its own there.

use super::database::Shared;
use super::journal::Journal;
use super::postgres::{Candidate, ElectionOutcome, Postgres, Role};
use super::value::params;
use super::version::FIXED_SECRETS;
use super::{Reader, Store, sqlite};
use crate::config::{DatabaseUrl, Node};

impl Store {
    /// A new store, in whichever database the tests are run on.
    pub fn for_test() -> Self {
        new_schema().map_or_else(Self::in_memory, |url| Self::in_schema(&url))
    }

    /// An SQLite store with no file, and so with no other readers.
    pub(super) fn in_memory() -> Self {
        let store = sqlite::open::in_memory().expect("a new store opens");
        store.execute("COMMIT");
        store
    }

    pub(super) fn in_schema(url: &DatabaseUrl) -> Self {
        let mut candidate = Candidate::new(Node::new(url.clone(), "unused:1"));
        let ElectionOutcome::Won(store, _) = candidate.try_with(&FIXED_SECRETS).unwrap() else {
            panic!("another store has the lock");
        };
        // A test may take any time between its commits.
        store.execute("SET idle_session_timeout = 0");
        store.execute("SET idle_in_transaction_session_timeout = 0");
        *store
    }

    /// Runs one statement behind the store's back.
    pub(super) fn execute(&self, sql: &str) {
        self.db().execute(sql.to_owned(), params![]);
        self.db().flush().unwrap();
    }

    /// Forgets all that is not in the database, as a restart does.
    pub fn reopen(&mut self) {
        let database = &mut self.reader.database;
        database.shared = Shared::default();
        let journal = Journal::load(&database.db, database.shared.open_runs.clone());
        self.journal = database.db.run(journal).expect("the journal is sound");
    }

    pub fn as_reader(&self) -> &Reader {
        &self.reader
    }
}

/// The URL of an empty schema, if the tests are run on PostgreSQL.
pub(super) fn new_schema() -> Option<DatabaseUrl> {
    let mut url: DatabaseUrl = std::env::var("NIMATRON_TEST_DATABASE").ok()?.parse().unwrap();
    let schema = format!("test_{}", rand::random::<u64>());
    let db = Postgres::connect(&url, Role::Reader).unwrap();
    db.run_script(&format!("CREATE SCHEMA {schema}")).unwrap();
    url.connection.options(format!("-c search_path={schema}"));
    Some(url)
}
