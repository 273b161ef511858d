//! Gets events on disk with one row a commit, and files them by game later, many at a time.
//!
//! A row for each event under its game would rewrite a page for every move. So a commit appends
//! all its events to the table `journal` as one row, called an entry. Each game's events also gather
//! in memory, as a run. A run is filed, which means written to the table `runs` as one row, when its
//! game ends, when it grows long, or before the entry that has its first event is deleted.

use std::collections::VecDeque;
use std::fmt::Write;

use foldhash::HashMap;
use rusqlite::{Connection, params};

use super::error::RawError;
use crate::model::{GameEvent, RoomId};

/// The journal's size for each live game, and so the size of a run when all are equally busy.
const BYTES_A_GAME: usize = 2048;

/// Bounds the run of one busy game among many quiet ones.
const LONGEST_RUN: usize = 16 * 1024;

/// Deleting an entry with every commit would double the pages that a small one writes.
const DELETED_AT_ONCE: usize = 32 * 1024;

#[derive(Default)]
pub(super) struct Journal {
    /// One for each live game.
    runs: HashMap<RoomId, Run>,
    /// The oldest first.
    entries: VecDeque<Entry>,
    bytes: usize,
    /// The size of the entries before those, which are filed and wait to be deleted.
    spent_bytes: usize,
    /// The entry of the commit in progress, and its lines.
    open: Entry,
    lines: String,
}

/// A game's events that are only in the journal.
#[derive(Default)]
pub(super) struct Run {
    /// A line of JSON each.
    pub events: String,
    /// How many events the game has had.
    pub until: u64,
    /// The entry that has the first of them.
    since: u64,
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

impl Journal {
    pub fn load(db: &Connection) -> Result<Self, RawError> {
        let mut journal = Self::default();
        let mut live = db.prepare(
            "SELECT id, (SELECT ifnull(max(until), 0) FROM runs WHERE game = games.id)
             FROM games WHERE ended_at_ms IS NULL",
        )?;
        for game in live.query_map([], |row| Ok((RoomId(row.get(0)?), row.get(1)?)))? {
            let (game, until) = game?;
            journal.runs.insert(game, Run { until, ..Run::default() });
        }

        read(db, |id, text| {
            journal.open.id = id;
            for line in lines(text) {
                let line = line?;
                // Any other line is of a game that has ended, or has been filed.
                match journal.runs.get(&line.game) {
                    Some(run) if line.number == run.until => {
                        journal.keep(&line);
                    }
                    Some(run) if line.number > run.until => return Err(damaged("has a gap")),
                    _ => {}
                }
            }
            journal.close_entry(text.len());
            Ok(())
        })?;
        Ok(journal)
    }

    /// The live games, each with the events that are not yet filed.
    pub fn live(&self) -> impl Iterator<Item = (RoomId, &Run)> {
        self.runs.iter().map(|(&game, run)| (game, run))
    }

    /// Adds to the commit in progress.
    pub fn append(
        &mut self,
        db: &Connection,
        game: RoomId,
        number: u64,
        event: &GameEvent,
    ) -> Result<(), RawError> {
        let json = serde_json::to_string(event)?;
        writeln!(self.lines, "{} {number} {json}", game.0).expect("a string takes any text");
        let run = self.keep(&Line { game, number, json: &json });
        if run.events.len() > LONGEST_RUN { run.file(db, game) } else { Ok(()) }
    }

    /// Files what is left of a game that has ended.
    pub fn finish(&mut self, db: &Connection, game: RoomId) -> Result<(), RawError> {
        match self.runs.remove(&game) {
            Some(mut run) => run.file(db, game),
            None => Ok(()),
        }
    }

    /// Writes the entry of the commit in progress, and makes room for it.
    pub fn write(&mut self, db: &Connection) -> Result<(), RawError> {
        if self.lines.is_empty() {
            return Ok(());
        }
        let lines = std::mem::take(&mut self.lines);
        db.prepare_cached("INSERT INTO journal (id, lines) VALUES (?, ?)")?
            .execute(params![self.open.id, lines])?;
        self.close_entry(lines.len());
        self.trim(db)
    }

    /// Lets the oldest entries go until the journal is within its size, filing the runs that began
    /// in them.
    fn trim(&mut self, db: &Connection) -> Result<(), RawError> {
        while self.bytes > BYTES_A_GAME * self.runs.len()
            && let Some(oldest) = self.entries.pop_front()
        {
            for game in oldest.began {
                if let Some(run) = self.runs.get_mut(&game).filter(|run| run.since == oldest.id) {
                    run.file(db, game)?;
                }
            }

            self.bytes -= oldest.bytes;
            self.spent_bytes += oldest.bytes;
            if self.spent_bytes >= DELETED_AT_ONCE || self.entries.is_empty() {
                db.prepare_cached("DELETE FROM journal WHERE id <= ?")?.execute([oldest.id])?;
                self.spent_bytes = 0;
            }
        }
        Ok(())
    }

    /// Adds an event to its game's run.
    fn keep(&mut self, line: &Line) -> &mut Run {
        let run = self.runs.entry(line.game).or_default();
        if run.events.is_empty() {
            run.since = self.open.id;
            self.open.began.push(line.game);
        }
        run.events.extend([line.json, "\n"]);
        run.until = line.number + 1;
        run
    }

    fn close_entry(&mut self, bytes: usize) {
        let next = Entry { id: self.open.id + 1, ..Entry::default() };
        let closed = std::mem::replace(&mut self.open, next);
        self.entries.push_back(Entry { bytes, ..closed });
        self.bytes += bytes;
    }
}

impl Run {
    fn file(&mut self, db: &Connection, game: RoomId) -> Result<(), RawError> {
        let events = std::mem::take(&mut self.events);
        if !events.is_empty() {
            db.prepare_cached("INSERT INTO runs (game, until, events) VALUES (?, ?, ?)")?
                .execute(params![game.0, self.until, events])?;
        }
        Ok(())
    }
}

/// For a reader, which has no [`Journal`]: a live game's events after the first `filed`.
pub(super) fn unfiled(db: &Connection, game: RoomId, filed: u64) -> Result<Run, RawError> {
    let mut run = Run { until: filed, ..Run::default() };
    read(db, |_, text| {
        for line in lines(text) {
            let line = line?;
            if line.game == game && line.number >= filed {
                run.events.extend([line.json, "\n"]);
                run.until = line.number + 1;
            }
        }
        Ok(())
    })?;
    Ok(run)
}

/// Shows `visit` the number and the text of each entry, the oldest first.
fn read(
    db: &Connection,
    mut visit: impl FnMut(u64, &str) -> Result<(), RawError>,
) -> Result<(), RawError> {
    let mut select = db.prepare_cached("SELECT id, lines FROM journal ORDER BY id")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let text = row.get_ref(1)?.as_str().map_err(|_| damaged("is not text"))?;
        visit(row.get(0)?, text)?;
    }
    Ok(())
}

fn lines(text: &str) -> impl Iterator<Item = Result<Line<'_>, RawError>> {
    fn parse(line: &str) -> Option<Line<'_>> {
        let (game, rest) = line.split_once(' ')?;
        let (number, json) = rest.split_once(' ')?;
        Some(Line { game: RoomId(game.parse().ok()?), number: number.parse().ok()?, json })
    }
    text.lines().map(|line| parse(line).ok_or_else(|| damaged("has a line that is no event")))
}

fn damaged(why: &str) -> RawError {
    RawError::Damaged(format!("the journal {why}"))
}
