//! Gets events on disk with one row a commit, and files them by game later, many at a time.
//!
//! A row for each event under its game would rewrite a page for every move. So a commit appends
//! all its events to the table `journal` as one row, called an entry. Each game's events also gather
//! in memory, as a run. A run is filed, which means written to the table `runs` as one row, when its
//! game ends, when it grows long, or before the entry that has its first event is
//! deleted. Only a start reads the journal: readers share the runs in memory.

use std::collections::VecDeque;
use std::ops::Range;

use super::connection::Connection;
use super::error::RawError;
use super::runs::{OpenRun, OpenRuns};
use super::value::params;
use crate::model::{GameEvent, RoomId};

/// The journal's size for each live game, and so the size of a run when all are equally busy.
const BYTES_A_GAME: usize = 2048;

/// Bounds the run of one busy game among many quiet ones.
const LONGEST_RUN: usize = 4 * 1024;

/// Deleting an entry with every commit would double the pages that a small one writes.
const DELETED_AT_ONCE: usize = 32 * 1024;

/// The buffer for a commit's lines is kept for the next, up to this size.
const KEPT_BYTES: usize = 256 * 1024;

#[derive(Default)]
pub(super) struct Journal {
    /// One for each live game.
    runs: OpenRuns,
    /// The oldest first.
    entries: VecDeque<Entry>,
    bytes: usize,
    /// The size of the entries before those, which are filed and wait to be deleted.
    spent_bytes: usize,
    /// The entry of the commit in progress, and its lines.
    open: Entry,
    lines: Vec<u8>,
    /// Those of the lines that are not in their runs yet.
    new_lines: Vec<NewLine>,
    /// The games whose runs that commit has changed, and those that it has ended.
    changed: Vec<RoomId>,
    ended: Vec<RoomId>,
}

#[derive(Default)]
struct Entry {
    id: u64,
    bytes: usize,
    /// The games whose runs began here.
    began: Vec<RoomId>,
}

/// One event in an entry.
struct Line<'a> {
    game: RoomId,
    number: u64,
    json: &'a str,
}

/// The same, with where its JSON is among the lines.
struct NewLine {
    game: RoomId,
    number: u64,
    json: Range<usize>,
}

impl Journal {
    /// Reads the journal, and puts each live game's run in `runs`.
    pub async fn load(db: &Connection, runs: OpenRuns) -> Result<Self, RawError> {
        let live = db.query(
            "SELECT id, (SELECT coalesce(max(until), 0) FROM runs WHERE game = games.id) AS filed
             FROM games WHERE ended_at_ms IS NULL",
            params![],
        );
        let entries = db.query("SELECT id, lines FROM journal ORDER BY id", params![]);

        for row in live.rows().await {
            runs.lock().insert(row.get("id")?, OpenRun::after(row.get("filed")?));
        }
        let mut journal = Self { runs, ..Self::default() };
        for row in entries.rows().await {
            journal.load_entry(row.get("id")?, &row.get::<String>("lines")?)?;
        }
        Ok(journal)
    }

    fn load_entry(&mut self, id: u64, text: &str) -> Result<(), RawError> {
        self.open.id = id;
        for line in text.lines() {
            let line = Line::parse(line).ok_or_else(|| damaged("has a line that is no event"))?;
            // Any other line is of a game that has ended, or has been filed.
            match self.runs.lock().get_mut(&line.game) {
                Some(run) if line.number == run.until() => {
                    self.open.extend(run, &line);
                    self.changed.push(line.game);
                }
                Some(run) if line.number > run.until() => return Err(damaged("has a gap")),
                _ => {}
            }
        }
        self.close_entry(text.len());
        self.mark_committed();
        Ok(())
    }

    /// The live games, each with the number of events that it has had.
    pub fn live(&self) -> Vec<(RoomId, u64)> {
        self.runs.lock().iter().map(|(&game, run)| (game, run.until())).collect()
    }

    /// Adds to the commit in progress.
    pub fn append(&mut self, game: RoomId, number: u64, event: &GameEvent) -> Result<(), RawError> {
        for field in [game.0, number] {
            self.lines.extend_from_slice(itoa::Buffer::new().format(field).as_bytes());
            self.lines.push(b' ');
        }
        let start = self.lines.len();
        event.write_json(&mut self.lines)?;
        self.new_lines.push(NewLine { game, number, json: start..self.lines.len() });
        self.lines.push(b'\n');
        Ok(())
    }

    /// Files what is left of a game that has ended.
    pub fn finish(&mut self, db: &Connection, game: RoomId) {
        self.extend_runs(db);
        self.ended.push(game);
        self.file(db, game);
    }

    /// Adds the new lines to their runs. Each run lies somewhere else in memory, and under one lock
    /// the processor can fetch several at once.
    fn extend_runs(&mut self, db: &Connection) {
        let mut runs = self.runs.lock();
        for NewLine { game, number, json } in self.new_lines.drain(..) {
            let json = str::from_utf8(&self.lines[json]).expect("JSON is text");
            let run = runs.entry(game).or_default();
            self.open.extend(run, &Line { game, number, json });
            self.changed.push(game);
            if run.unfiled().len() > LONGEST_RUN {
                run.file(db, game);
            }
        }
    }

    /// Files a game's run.
    fn file(&mut self, db: &Connection, game: RoomId) {
        self.changed.push(game);
        if let Some(run) = self.runs.lock().get_mut(&game) {
            run.file(db, game);
        }
    }

    /// Makes room for the entry of the commit in progress, and writes it. In that order it takes
    /// the pages that have just been freed, which are then written once and not twice.
    pub fn write(&mut self, db: &Connection) {
        if self.lines.is_empty() {
            return;
        }
        self.extend_runs(db);
        let id = self.open.id;
        self.close_entry(self.lines.len());
        self.trim(db);

        let is_filed_already = self.entries.is_empty();
        if !is_filed_already {
            let lines = str::from_utf8(&self.lines).expect("JSON is text");
            db.execute("INSERT INTO journal (id, lines) VALUES (?1, ?2)", params![id, lines]);
        }
        self.lines.clear();
        self.lines.shrink_to(KEPT_BYTES);
    }

    /// Lets readers see what the commit in progress has written, now that it is on disk.
    pub fn mark_committed(&mut self) {
        let mut runs = self.runs.lock();
        for game in self.ended.drain(..) {
            runs.remove(&game);
        }
        for game in self.changed.drain(..) {
            if let Some(run) = runs.get_mut(&game) {
                run.mark_committed();
            }
        }
    }

    /// Lets the oldest entries go until the journal is within its size, filing the runs that began
    /// in them.
    fn trim(&mut self, db: &Connection) {
        let live_games = self.runs.lock().len().saturating_sub(self.ended.len());
        while self.bytes > BYTES_A_GAME * live_games
            && let Some(oldest) = self.entries.pop_front()
        {
            for game in oldest.began {
                let since = self.runs.lock().get(&game).map(|run| run.since);
                if since == Some(oldest.id) {
                    self.file(db, game);
                }
            }

            self.bytes -= oldest.bytes;
            self.spent_bytes += oldest.bytes;
            if self.spent_bytes >= DELETED_AT_ONCE || self.entries.is_empty() {
                db.execute("DELETE FROM journal WHERE id <= ?1", params![oldest.id]);
                self.spent_bytes = 0;
            }
        }
    }

    fn close_entry(&mut self, bytes: usize) {
        let next = Entry { id: self.open.id + 1, ..Entry::default() };
        let closed = std::mem::replace(&mut self.open, next);
        self.entries.push_back(Entry { bytes, ..closed });
        self.bytes += bytes;
    }
}

impl Entry {
    /// Adds one of its events to that game's run.
    fn extend(&mut self, run: &mut OpenRun, line: &Line) {
        if run.unfiled().is_empty() {
            run.since = self.id;
            self.began.push(line.game);
        }
        run.push(line.number, line.json);
    }
}

impl<'a> Line<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (game, rest) = line.split_once(' ')?;
        let (number, json) = rest.split_once(' ')?;
        Some(Self { game: RoomId(game.parse().ok()?), number: number.parse().ok()?, json })
    }
}

fn damaged(why: &str) -> RawError {
    RawError::Damaged(format!("the journal {why}"))
}
