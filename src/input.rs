//! Opens the files that users name.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

/// Far more than any roster or set has.
const MOST_BYTES: u64 = 4 << 20;

/// A file's text as a stream, or that of standard input if the path is `-`.
pub fn open(path: &Path) -> Result<impl BufRead> {
    Ok(nimatron_sheets::decoded(open_bytes(path)?))
}

/// All the text of a short file.
pub fn read(path: &Path) -> Result<String> {
    let mut file = open_bytes(path)?.take(MOST_BYTES);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    ensure!(file.limit() > 0, "{} is over {} MiB long", path.display(), MOST_BYTES >> 20);
    Ok(nimatron_sheets::decode_whole(&bytes))
}

fn open_bytes(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// The names in a list of pupils or students.
pub fn read_roster(path: &Path) -> Result<Vec<String>> {
    nimatron_sheets::read_roster(&read(path)?).map_err(|why| anyhow!("{}: {why}", path.display()))
}

pub fn unreadable(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("cannot read {} ({error})", path.display())
}
