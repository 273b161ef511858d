//! Writes the hub's records, a batch at a time, and recovers what they left unfinished.

use std::fs::File;

use rusqlite::{Transaction, TransactionBehavior};
use tokio_util::sync::CancellationToken;

use super::database::Database;
use super::error::{RawError, StoreError};
use super::journal::Journal;
use super::{
    Reader, busy, classes, games, history, jobs, log, players, ratings, retry_keys, rooms,
    snapshots, tournaments,
};
use crate::model::{JobResult, Record, Recovered, SigningKey};

/// The one writer.
pub(crate) struct Store {
    pub(super) reader: Reader,
    pub(super) journal: Journal,
    pub(super) stopping: CancellationToken,
    /// The log may still hold what was erased, since the server was killed or another program was
    /// reading. Each sweep then tries to empty it.
    pub(super) is_log_stale: bool,
    /// Keeps other servers out of the folder until it is dropped.
    pub(super) _lock: Option<File>,
}

impl Store {
    /// Writes a batch in one transaction. Once that is on disk, returns the results of its jobs.
    ///
    /// While another program has locked the store, this waits. After a failure, the store must be
    /// opened anew.
    pub fn commit(&mut self, records: Vec<Record>) -> Result<Vec<JobResult>, StoreError> {
        let database = &self.reader.database;
        let unsaved_reviews = &database.shared.unsaved_reviews;
        database.attempt(|| {
            let waits_on = || !self.stopping.is_cancelled();
            let transaction = busy::retry(&database.path, waits_on, || begin(database))?;

            let tries_log_again = self.is_log_stale && records.iter().any(Record::is_sweep);
            let empties_log = tries_log_again || records.iter().any(Record::erases);
            let mut results = Vec::new();
            for record in records {
                results.extend(write(database, &mut self.journal, record)?);
            }
            self.journal.write(&database.db)?;
            let has_saved_review = unsaved_reviews.write_slice(&database.db)?;
            transaction.commit()?;

            self.journal.mark_committed();
            if has_saved_review {
                unsaved_reviews.remove_first();
            }
            if empties_log {
                self.is_log_stale = !log::empty(database)?;
            }
            Ok(results)
        })
    }

    /// Loads the unfinished rooms, and no others.
    pub fn recover(&self) -> Result<Recovered, StoreError> {
        let database = &self.reader.database;
        database.attempt(|| {
            // Nobody else writes yet, and one transaction is quicker than one for each row.
            let _transaction = database.db.unchecked_transaction()?;
            recover(database, &self.journal)
        })
    }

    /// The token to cancel when the server stops. A commit then gives up on another program's lock.
    pub fn stopping(&self) -> CancellationToken {
        self.stopping.clone()
    }

    /// Whether readers have left reviews to be saved. Each commit saves a slice, even an empty one.
    pub fn has_unsaved_reviews(&self) -> bool {
        !self.reader.database.shared.unsaved_reviews.is_empty()
    }

    /// Has a function called whenever a reader leaves a review.
    pub fn on_unsaved_review(&self, wake: impl Fn() + Send + 'static) {
        self.reader.database.shared.unsaved_reviews.on_add(wake);
    }
}

/// Takes the write lock at once. SQLite would not wait for it in a transaction that has read.
fn begin(database: &Database) -> Result<Transaction<'_>, RawError> {
    log::fold_if_long(database)?;
    Ok(Transaction::new_unchecked(&database.db, TransactionBehavior::Immediate)?)
}

pub(super) fn recover(database: &Database, journal: &Journal) -> Result<Recovered, RawError> {
    let seed = database.db.query_row("SELECT signing_seed FROM server", [], |row| row.get(0))?;
    Ok(Recovered {
        codes: database.codes,
        signing_key: SigningKey::from_seed(&seed),
        next_room: rooms::next_id(&database.db)?,
        tables: games::unfinished(database, journal)?,
        tournaments: tournaments::unfinished(&database.db)?,
        classes: classes::all(&database.db)?,
        removed: players::all_removed(&database.db)?,
    })
}

/// Writes one record. Only a job has a result.
fn write(
    database: &Database,
    journal: &mut Journal,
    record: Record,
) -> Result<Option<JobResult>, RawError> {
    let db = &database.db;
    match record {
        Record::GameEvent { game, number, event } => {
            if number == 0 {
                games::add(db, game)?;
            }
            journal.append(game, number, &event)?;
        }
        Record::Snapshot(snapshot) => snapshots::save(db, &snapshot)?,
        Record::GameEnded { game, summary, at_ms } => {
            journal.finish(db, game)?;
            history::add(db, game, &summary, at_ms)?;
        }
        Record::GameMissed { game, player } => history::add_missed(db, player, game)?,
        Record::MatchEnded { game, players, scores, at_ms } => {
            ratings::rate(db, game, &players, scores, at_ms)?
        }
        Record::Tournament { change, at_ms } => tournaments::save(db, &change, at_ms)?,
        Record::Class { class, record } => classes::write(db, class, record)?,
        Record::RetryKey { key, room } => retry_keys::save(db, key, room)?,
        Record::Job { ticket, job } => {
            return Ok(Some(JobResult { ticket, output: jobs::run(database, job)? }));
        }
    }
    Ok(None)
}
