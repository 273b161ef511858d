//! The baseline for a commit: what the disk alone makes a move wait.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

const PAGE: [u8; 4096] = [1; 4096];

/// The file is written round and round, as SQLite's log is.
const PAGES: usize = 1000;

/// Has so many moves fall due, `gap` apart. Whenever any wait, it writes one page for them all and
/// syncs it. Gives the time from when each was due until then.
pub(super) fn sync_when_due(mut file: File, moves: usize, gap: Duration) -> Result<Vec<Duration>> {
    file.write_all(&PAGE.repeat(PAGES))?;
    file.sync_all()?;

    let mut waits = Vec::new();
    let mut due = Instant::now();
    let mut page = 0;
    while waits.len() < moves {
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let began = Instant::now();
        file.seek(SeekFrom::Start((page * PAGE.len()) as u64))?;
        file.write_all(&PAGE)?;
        file.sync_data()?;
        page = (page + 1) % PAGES;

        while due <= began {
            waits.push(due.elapsed());
            due += gap;
        }
    }
    Ok(waits)
}
