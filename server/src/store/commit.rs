//! Writes the hub's records, a batch at a time, and recovers what they left unfinished.

use std::cell::RefCell;

use futures::FutureExt;
use futures::future::maybe_done;

use super::backend::Backend;
use super::connection::Connection;
use super::database::{Database, Shared};
use super::error::{RawError, StoreError};
use super::journal::Journal;
use super::loaded::Loaded;
use super::value::params;
use super::{
    Reader, classes, games, history, jobs, join, players, ratings, registration, retry_keys, rooms,
    snapshots, tournaments,
};
use crate::model::{Codes, JobResult, Record, Recovered, SigningKey};

/// The one writer.
pub(crate) struct Store {
    pub(super) reader: Reader,
    pub(super) journal: Journal,
    /// What was erased may have left traces, since the server was killed or another program was
    /// reading. Each sweep then tries to wipe them.
    has_traces: bool,
}

impl Store {
    /// The writer on a connection whose tables are up to date.
    pub(super) fn load(backend: Box<dyn Backend>) -> Result<Self, RawError> {
        let db = Connection::new(backend);
        let shared = Shared::default();
        let code_key = db.run_raw(db.query("SELECT code_key FROM server", params![]).required())?;
        let journal = db.run_raw(Journal::load(&db, shared.open_runs.clone()))?;

        let reader = Reader { database: Database::new(db, Codes(code_key), shared) };
        Ok(Self { reader, journal, has_traces: true })
    }

    pub(super) fn db(&self) -> &Connection {
        &self.reader.database.db
    }

    /// Writes a batch in one transaction. Once that is on disk, returns the results of its jobs.
    ///
    /// While another program has locked the store, this waits. After a failure, the store must be
    /// opened anew.
    pub fn commit(&mut self, records: Vec<Record>) -> Result<Vec<JobResult>, StoreError> {
        let database = &self.reader.database;
        let db = &database.db;
        let unsaved_reviews = &database.shared.unsaved_reviews;
        let tries_again = self.has_traces && records.iter().any(Record::is_sweep);
        let wipes = tries_again || records.iter().any(Record::erases);

        let (results, has_saved_review) = db.run(async {
            db.begin_commit()?;
            let results = write_batch(database, &mut self.journal, records).await?;
            let has_saved_review = unsaved_reviews.write_slice(db);
            db.commit();
            Ok((results, has_saved_review))
        })?;

        self.journal.mark_committed();
        if has_saved_review {
            unsaved_reviews.remove_first();
        }
        if wipes {
            self.has_traces = !db.run(async { db.backend.wipe_deleted() })?;
        }
        Ok(results)
    }

    /// Loads the unfinished rooms, and no others.
    pub fn recover(&self) -> Result<Recovered, StoreError> {
        // Nobody else writes yet, and one transaction is quicker than one for each row.
        self.db().run(self.db().at_one_moment(self.read_unfinished()))
    }

    pub(super) async fn read_unfinished(&self) -> Result<Recovered, RawError> {
        let database = &self.reader.database;
        let db = &database.db;
        Ok(Recovered {
            codes: database.codes,
            signing_key: signing_key(db).await?,
            next_room: rooms::next_id(db).await?,
            tables: games::unfinished(database, &self.journal).await?,
            tournaments: tournaments::unfinished(db).await?,
            classes: classes::all(db).await?,
            removed: players::all_removed(db).await?,
        })
    }

    /// Opens another connection, for look-ups.
    pub fn open_reader(&self) -> Result<Reader, StoreError> {
        let Database { db, codes, shared, .. } = &self.reader.database;
        let backend = db.run(async { db.backend.open_reader() })?;
        Ok(Reader { database: Database::new(Connection::new(backend), *codes, shared.clone()) })
    }

    pub fn close(self) -> Result<(), StoreError> {
        self.db().run(async { self.db().backend.close() })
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

async fn signing_key(db: &Connection) -> Result<SigningKey, RawError> {
    let seed = db.query("SELECT signing_seed FROM server", params![]).required().await?;
    Ok(SigningKey::from_seed(&seed))
}

/// Queues every record's statements in order, and only then waits for what the jobs have asked. So
/// a large batch takes no more round trips than a small one.
async fn write_batch(
    database: &Database,
    journal: &mut Journal,
    records: Vec<Record>,
) -> Result<Vec<JobResult>, RawError> {
    let db = &database.db;
    let loading = Loaded::for_batch(db, &records);
    let (loaded, ()) = futures::try_join!(loading, registration::register_all(db, &records))?;
    let loaded = RefCell::new(loaded);

    let mut started = Vec::new();
    for record in records {
        match record {
            Record::GameEvent { game, number, event } => {
                if number == 0 {
                    games::add(db, game);
                }
                journal.append(game, number, &event)?;
            }
            Record::Snapshot(snapshot) => snapshots::save(db, &snapshot)?,
            Record::GameEnded { game, summary, at_ms } => {
                journal.finish(db, game);
                history::add(db, game, &summary, at_ms)?;
            }
            Record::GameMissed { game, player } => history::add_missed(db, player, game),
            Record::MatchEnded { game, players, scores, at_ms } => {
                ratings::rate(db, &mut loaded.borrow_mut().ratings, game, &players, scores, at_ms)
            }
            Record::Tournament { change, at_ms } => tournaments::save(db, &change, at_ms)?,
            Record::Class { class, record } => classes::write(db, class, record)?,
            Record::RetryKey { key, room } => retry_keys::save(db, key, room),
            Record::Job { ticket, job } => {
                // Running it as far as its first wait queues its statements in their place.
                let mut job = Box::pin(maybe_done(jobs::run(database, &loaded, job)));
                job.as_mut().now_or_never();
                started.push((ticket, job));
            }
        }
    }
    journal.write(db);

    join::all(started.iter_mut().map(|(_, job)| job.map(Ok))).await?;
    let results = started.into_iter().map(|(ticket, mut job)| {
        let output = job.as_mut().take_output().expect("it has been waited for")?;
        Ok(JobResult { ticket, output })
    });
    results.collect()
}
