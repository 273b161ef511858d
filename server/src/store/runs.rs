//! Runs, which are consecutive events of one game: those that are filed, and those that are not yet.

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::{Mutex, MutexGuard};

use super::connection::Connection;
use super::error::RawError;
use super::value::params;
use crate::model::RoomId;

#[derive(Default)]
pub(super) struct Run {
    /// A line of JSON each.
    pub events: String,
    /// How many events the game has had, these included.
    pub until: u64,
}

/// The filed run that has a game's event of this number, or else the first one after it.
pub(super) async fn find(
    db: &Connection,
    game: RoomId,
    number: u64,
) -> Result<Option<Run>, RawError> {
    let sql =
        "SELECT events, until FROM runs WHERE game = ?1 AND until > ?2 ORDER BY until LIMIT 1";
    let Some(row) = db.query(sql, params![game, number]).row().await else { return Ok(None) };
    Ok(Some(Run { events: row.get("events")?, until: row.get("until")? }))
}

/// Each live game's events that are only in the journal. The writer shares them with the readers.
#[derive(Clone, Default)]
pub(super) struct OpenRuns(Arc<Mutex<HashMap<RoomId, OpenRun>>>);

impl OpenRuns {
    pub fn lock(&self) -> MutexGuard<'_, HashMap<RoomId, OpenRun>> {
        self.0.lock()
    }

    /// A game's committed events that are not filed. All before them are filed from now on, so a
    /// reader takes these first, and then needs no transaction.
    pub fn committed(&self, game: RoomId) -> Run {
        let runs = self.lock();
        let Some(run) = runs.get(&game) else { return Run::default() };
        Run { events: run.events[..run.committed_bytes].to_owned(), until: run.committed_until }
    }
}

/// A run that is still growing. Readers see it as the latest commit left it.
#[derive(Default)]
pub(super) struct OpenRun {
    events: String,
    until: u64,
    committed_bytes: usize,
    committed_until: u64,
    /// How much of `events` the commit in progress has filed.
    filed_bytes: usize,
    /// The journal's entry that has the first event which is not filed.
    pub since: u64,
}

impl OpenRun {
    /// An empty run, after this many filed events.
    pub fn after(filed: u64) -> Self {
        Self { until: filed, committed_until: filed, ..Self::default() }
    }

    /// How many events the game has had.
    pub fn until(&self) -> u64 {
        self.until
    }

    /// The events that are not filed.
    pub fn unfiled(&self) -> &str {
        &self.events[self.filed_bytes..]
    }

    pub fn push(&mut self, number: u64, json: &str) {
        self.events.push_str(json);
        self.events.push('\n');
        self.until = number + 1;
    }

    pub fn file(&mut self, db: &Connection, game: RoomId) {
        if !self.unfiled().is_empty() {
            db.execute(
                "INSERT INTO runs (game, until, events) VALUES (?1, ?2, ?3)",
                params![game, self.until, self.unfiled()],
            );
            self.filed_bytes = self.events.len();
        }
    }

    /// Shows readers the new events, and lets go of the filed ones.
    pub fn mark_committed(&mut self) {
        if self.filed_bytes > 0 {
            self.events = self.unfiled().to_owned();
            self.filed_bytes = 0;
        }
        self.committed_bytes = self.events.len();
        self.committed_until = self.until;
    }
}
