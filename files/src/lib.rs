//! Files and folders that only their owner can read.
//!
//! The server keeps its store and its admin key in them, and a client its tokens. On Windows they
//! have the permissions of the folder around them.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::Path;

/// Makes an empty private file, or empties the one that is there, and opens it for writing.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}

/// Writes a private file so that, even after a failure or a power cut, it is whole or as it was.
pub fn replace_private_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let draft = path.with_added_extension("partial");
    let write = || {
        let mut file = create_private_file(&draft)?;
        file.write_all(contents)?;
        file.sync_all()?;
        rename_durably(&draft, path)
    };
    write().inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

/// Renames a file within its folder, and waits until the new name is on disk.
pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    sync_name(to)
}

/// Makes a private folder, and any missing folders above it. One that is there is left as it is.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<&Path> = path.ancestors().take_while(is_missing).collect();

    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    missing.into_iter().try_for_each(sync_name)
}

/// Waits until the name of a file or folder is on disk, by syncing the folder that it is in.
fn sync_name(path: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};

    let path = std::path::absolute(path)?;
    let Some(folder) = path.parent() else { return Ok(()) };
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Windows and some file systems cannot sync a folder, and one may be closed to reading.
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}
