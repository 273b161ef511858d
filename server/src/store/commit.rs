//! Writes the hub's records, a batch at a time, and recovers what they left unfinished.

use std::fs::File;

use rusqlite::Connection;

use super::error::{RawError, StoreError};
use super::journal::Journal;
use super::{Reader, games, history, players, ratings, retry_keys, rooms, sweep, tournaments};
use crate::model::{Codes, JobOutput, JobResult, Record, Recovered, StoreJob};

/// The one writer.
pub(crate) struct Store {
    pub(super) reader: Reader,
    pub(super) journal: Journal,
    /// Keeps other servers out of the folder until it is dropped.
    pub(super) _lock: Option<File>,
}

impl Store {
    /// Writes a batch in one transaction. Once that is on disk, returns the results of its jobs.
    ///
    /// After a failure, the store must be opened anew.
    pub fn commit(&mut self, records: Vec<Record>) -> Result<Vec<JobResult>, StoreError> {
        self.reader.with_db(|db| {
            let transaction = db.unchecked_transaction()?;
            let mut results = Vec::new();
            for record in records {
                results.extend(write(db, &mut self.journal, record)?);
            }
            self.journal.write(db)?;
            transaction.commit()?;
            Ok(results)
        })
    }

    /// Loads the unfinished rooms, and no others.
    pub fn recover(&self) -> Result<Recovered, StoreError> {
        self.reader.with_db(|db| recover(db, self.reader.codes, &self.journal))
    }
}

pub(super) fn recover(
    db: &Connection,
    codes: Codes,
    journal: &Journal,
) -> Result<Recovered, RawError> {
    Ok(Recovered {
        codes,
        next_room: rooms::next_id(db)?,
        tables: games::unfinished(db, &codes, journal)?,
        tournaments: tournaments::unfinished(db)?,
    })
}

/// Writes one record. Only a job has a result.
fn write(
    db: &Connection,
    journal: &mut Journal,
    record: Record,
) -> Result<Option<JobResult>, RawError> {
    match record {
        Record::GameEvent { game, number, event } => {
            if number == 0 {
                games::add(db, game)?;
            }
            journal.append(db, game, number, &event)?;
        }
        Record::GameEnded { game, summary, at_ms } => {
            journal.finish(db, game)?;
            history::add(db, game, &summary, at_ms)?;
        }
        Record::MatchEnded { players, scores, at_ms } => {
            ratings::rate(db, &players, scores, at_ms)?
        }
        Record::Tournament { tournament, at_ms } => tournaments::save(db, &tournament, at_ms)?,
        Record::Job { ticket, job } => {
            let output = run(db, job)?;
            return Ok(Some(JobResult { ticket, output: Ok(output) }));
        }
    }
    Ok(None)
}

fn run(db: &Connection, job: StoreJob) -> Result<JobOutput, RawError> {
    Ok(match job {
        StoreJob::SignIn { claim, at_ms } => JobOutput::Player(players::sign_in(db, claim, at_ms)?),
        StoreJob::RemovePlayer { name } => JobOutput::Player(players::remove(db, &name)?),
        StoreJob::FindRetryKey(key) => JobOutput::RoomId(retry_keys::find(db, key)?),
        StoreJob::SaveRetryKey { key, room } => {
            retry_keys::save(db, key, room)?;
            JobOutput::Done
        }
        StoreJob::Sweep(expired) => JobOutput::Swept { has_more: sweep::slice(db, &expired)? },
    })
}
