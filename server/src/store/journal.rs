//! Gets events on disk with one row a commit, and files them by game later, many at a time.
//!
//! A row for each event under its game would rewrite a page for every move. So a commit appends
//! its events to `journal` as one entry, and each game's are also kept here until they are filed in
//! `runs`: when it ends, or before the entry that has the oldest of them is deleted.

use std::collections::VecDeque;
use std::fmt::Write;

use foldhash::HashMap;
use rusqlite::{Connection, params};

use super::Fault;
use crate::codes::GameId;
use crate::table::Event;

/// The journal's size for each live game, and so the size of a run when all are equally busy.
const BYTES_A_GAME: usize = 2048;

/// Bounds the run of one busy game among many quiet ones.
const LONGEST_RUN: usize = 16 * 1024;

/// Deleting an entry with every commit would double the pages that a small one writes.
const DELETED_AT_ONCE: usize = 32 * 1024;

#[derive(Default)]
pub(super) struct Journal {
    /// One for each live game.
    runs: HashMap<GameId, Run>,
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
    began: Vec<GameId>,
}

/// One event in an entry.
struct Line<'a> {
    game: GameId,
    number: u64,
    json: &'a str,
}

impl Journal {
    pub fn load(db: &Connection) -> Result<Self, Fault> {
        let mut journal = Self::default();
        let mut live = db.prepare(
            "SELECT id, (SELECT ifnull(max(until), 0) FROM runs WHERE game = games.id)
             FROM games WHERE ended_at_ms IS NULL",
        )?;
        for game in live.query_map([], |row| Ok((GameId(row.get(0)?), row.get(1)?)))? {
            let (game, until) = game?;
            journal.runs.insert(game, Run { until, ..Run::default() });
        }
        read(db, |id, text| {
            journal.open.id = id;
            for line in lines(text) {
                let line = line?;
                match journal.runs.get(&line.game) {
                    Some(run) if line.number == run.until => drop(journal.keep(&line)),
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
    pub fn live(&self) -> impl Iterator<Item = (GameId, &Run)> {
        self.runs.iter().map(|(&game, run)| (game, run))
    }

    /// Adds to the commit in progress.
    pub fn append(
        &mut self,
        db: &Connection,
        game: GameId,
        number: u64,
        event: &Event,
    ) -> Result<(), Fault> {
        let json = serde_json::to_string(event)?;
        writeln!(self.lines, "{} {number} {json}", game.0).expect("a string takes any text");
        let run = self.keep(&Line { game, number, json: &json });
        if run.events.len() > LONGEST_RUN { run.file(db, game) } else { Ok(()) }
    }

    /// Files what is left of a game that has ended.
    pub fn finish(&mut self, db: &Connection, game: GameId) -> Result<(), Fault> {
        self.runs.remove(&game).map_or(Ok(()), |mut run| run.file(db, game))
    }

    /// Writes the entry of the commit in progress, and makes room for it.
    pub fn write(&mut self, db: &Connection) -> Result<(), Fault> {
        if self.lines.is_empty() {
            return Ok(());
        }
        let lines = std::mem::take(&mut self.lines);
        db.prepare_cached("INSERT INTO journal (id, lines) VALUES (?, ?)")?
            .execute(params![self.open.id, lines])?;
        self.close_entry(lines.len());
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
        self.entries.push_back(Entry { bytes, ..std::mem::replace(&mut self.open, next) });
        self.bytes += bytes;
    }
}

impl Run {
    fn file(&mut self, db: &Connection, game: GameId) -> Result<(), Fault> {
        let events = std::mem::take(&mut self.events);
        if !events.is_empty() {
            db.prepare_cached("INSERT INTO runs (game, until, events) VALUES (?, ?, ?)")?
                .execute(params![game.0, self.until, events])?;
        }
        Ok(())
    }
}

/// For a reader, which has no [`Journal`]: a live game's events after the first `filed`.
pub(super) fn unfiled(db: &Connection, game: GameId, filed: u64) -> Result<Run, Fault> {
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

fn read(
    db: &Connection,
    mut visit: impl FnMut(u64, &str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut select = db.prepare_cached("SELECT id, lines FROM journal ORDER BY id")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        visit(row.get(0)?, row.get_ref(1)?.as_str().map_err(|_| damaged("is not text"))?)?;
    }
    Ok(())
}

fn lines(text: &str) -> impl Iterator<Item = Result<Line<'_>, Fault>> {
    fn parse(line: &str) -> Option<Line<'_>> {
        let (game, rest) = line.split_once(' ')?;
        let (number, json) = rest.split_once(' ')?;
        Some(Line { game: GameId(game.parse().ok()?), number: number.parse().ok()?, json })
    }
    text.lines().map(|line| parse(line).ok_or_else(|| damaged("has a line that is no event")))
}

fn damaged(why: &str) -> Fault {
    Fault::Damaged(format!("the journal {why}"))
}
