//! Copies a submission into its scratch folder.

use std::path::Path;
use std::{fs, io};

use nimatron_sandbox::{SCRATCH_BYTES, SCRATCH_ENTRIES};
use walkdir::{DirEntry, WalkDir};

/// Fails if the submission would fill over half of a scratch folder.
pub(super) fn check_size(submission: &Path) -> io::Result<()> {
    let most_bytes = SCRATCH_BYTES / 2;
    let most_entries = SCRATCH_ENTRIES / 2;

    let mut bytes = 0;
    for (count, entry) in entries(submission).enumerate() {
        bytes += entry?.metadata()?.len();
        if bytes > most_bytes || count > most_entries {
            let why = format!("it has over {} MiB or {most_entries} files", most_bytes >> 20);
            return Err(io::Error::other(why));
        }
    }
    Ok(())
}

/// Copies a file or a folder. A link stays a link, and is not followed.
pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for entry in entries(from) {
        let entry = entry?;
        let mut copy = to.to_owned();
        copy.extend(entry.path().strip_prefix(from).map_err(io::Error::other)?);

        match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir(copy)?,
            kind if kind.is_file() => fs::copy(entry.path(), copy).map(drop)?,
            #[cfg(unix)]
            kind if kind.is_symlink() => {
                std::os::unix::fs::symlink(entry.path().read_link()?, copy)?
            }
            _ => {}
        }
    }
    Ok(())
}

/// All but any Git history.
fn entries(submission: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(submission).into_iter().filter_entry(|entry| entry.file_name() != ".git")
}
