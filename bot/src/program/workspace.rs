//! Where a handed-in program and its build run.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::process::{Command, ExitStatus};
use std::sync::Arc;

use nimatron_sandbox::{Outcome, Sandbox};
use tempfile::TempDir;

use super::fault::Fault;

/// One submission's folders, and the sandbox that keeps it to them.
#[derive(Debug)]
pub(crate) struct Workspace {
    /// The file or folder that was handed in, or its copy.
    pub own_work: PathBuf,
    /// The working directory: that folder, or for a file the scratch folder.
    pub folder: PathBuf,
    pub scratch: Scratch,
    pub sandbox: Option<Arc<Sandbox>>,
}

impl Workspace {
    /// A command that runs in this workspace.
    pub fn command(&self, words: &[String]) -> Command {
        let mut command = match &self.sandbox {
            Some(sandbox) => sandbox.command(words, &self.own_work, self.scratch.path()),
            None => plain_command(&self.with_absolute_program(words)),
        };
        command.current_dir(&self.folder);
        command
    }

    /// Makes a relative program such as `./bot.out` absolute. Otherwise Windows would look for it in
    /// Nimatron's working directory, and not in the submission's.
    fn with_absolute_program(&self, words: &[String]) -> Vec<String> {
        let mut words = words.to_vec();
        if let Some(program) = words.first_mut().filter(|word| word.contains(is_separator)) {
            *program = self.folder.join(&program).to_string_lossy().into();
        }
        words
    }

    /// Takes the scratch folder out of the paths in a text, since it would mean nothing to a student.
    pub fn shorten(&self, text: &str) -> String {
        text.replace(&format!("{}{MAIN_SEPARATOR}", self.scratch.path().display()), "")
    }

    /// What it means that a command of this workspace has ended with this status.
    pub fn fault_of(&self, status: ExitStatus) -> Fault {
        if self.sandbox.is_none() {
            return Fault::Ended(status);
        }
        match Outcome::of(status) {
            Outcome::Ended(status) => Fault::Ended(status),
            Outcome::NotStarted => Fault::Start("it is not there, or may not be run".into()),
            Outcome::Stopped(breach) => Fault::Stopped(breach),
        }
    }
}

/// A command with all the rights of the user.
pub(super) fn plain_command(words: &[String]) -> Command {
    let mut command = Command::new(words.first().map_or("", String::as_str));
    command.args(words.iter().skip(1));
    command
}

/// A folder that one program may write in. It is deleted when it is dropped.
#[derive(Debug)]
pub(crate) struct Scratch {
    folder: TempDir,
    /// The folder that holds everyone's, which must outlive them.
    _parent: Arc<TempDir>,
}

impl Scratch {
    pub fn within(parent: &Arc<TempDir>) -> io::Result<Self> {
        Ok(Self { folder: TempDir::with_prefix_in("", parent.path())?, _parent: parent.clone() })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Lets the owner read, write and run all that it holds. Nothing in a sandbox can change a
    /// file's mode, not even a linker. Nothing may be running in it meanwhile.
    pub fn make_executable(&self) {
        #[cfg(unix)]
        make_executable(self.path());
    }
}

#[cfg(unix)]
fn make_executable(path: &Path) {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    // A failure here shows later, as a program that cannot be started.
    if !path.is_symlink() && fs::set_permissions(path, Permissions::from_mode(0o700)).is_ok() {
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            make_executable(&entry.path());
        }
    }
}
