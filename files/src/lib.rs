//! Files and folders that only their owner can read.
//!
//! The server keeps its store and its admin key in them, and a client its tokens. On Windows they
//! have the permissions of the folder around them.

use std::fs::{DirBuilder, File};
use std::io;
use std::path::Path;

/// Makes an empty private file, or empties the one that is there, and opens it for writing.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}

/// Makes a private folder, and any missing folders above it. One that is there is left as it is.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
