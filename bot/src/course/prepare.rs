//! Checks, copies and builds a submission, so that it can be run.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io};

use nimatron_sandbox::{Sandbox, Unavailable};
use tempfile::TempDir;
use tokio::sync::Semaphore;

use super::recipe::Recipe;
use super::submission::{Submission, file_name, is_hidden};
use super::{copy, languages};
use crate::program::{HandedIn, Scratch, Workspace, build};
use crate::{Problem, Program, Shell};

/// How a course's submissions are run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Without one, each submission's language decides.
    pub recipe: Option<Recipe>,
    /// Without any, the submissions have all the rights of the user.
    pub sandbox: Option<nimatron_sandbox::Settings>,
    /// The longest that a build may take.
    pub build_timeout: Duration,
    /// The longest that a move may take.
    pub timeout: Duration,
    /// How many of the programs may work on a move at one time.
    pub cores: NonZeroUsize,
}

/// Why no submission can be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// There is nowhere for them to write.
    #[error("cannot make a temporary folder ({0})")]
    Scratch(#[from] io::Error),
    /// This machine cannot make a sandbox.
    #[error(transparent)]
    Sandbox(#[from] Unavailable),
}

/// What the submissions of one run share.
pub struct Course {
    settings: Settings,
    sandbox: Option<Arc<Sandbox>>,
    /// It holds each submission's scratch folder.
    scratch: Arc<TempDir>,
    cores: Arc<Semaphore>,
}

impl Course {
    /// For a sandbox, `main` must begin with [`nimatron_sandbox::run_helper`].
    pub fn new(settings: Settings) -> Result<Self, SetupError> {
        let scratch = TempDir::with_prefix_in("nimatron-", dunce::canonicalize(env::temp_dir())?)?;
        let mut sandbox = None;
        if let Some(mut rights) = settings.sandbox.clone() {
            rights.private.push(scratch.path().into());
            // A file that the instructor names in a command, such as a harness, is meant to be read.
            let words = settings.recipe.iter().flat_map(Recipe::words).map(PathBuf::from);
            rights.shared.extend(words.filter(|path| path.is_absolute() && path.is_file()));
            sandbox = Some(Arc::new(Sandbox::new(rights)?));
        }

        let cores = Arc::new(Semaphore::new(settings.cores.get()));
        Ok(Self { settings, sandbox, scratch: Arc::new(scratch), cores })
    }

    /// The sandbox, unless it is turned off.
    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_deref()
    }

    /// Builds a submission. Its scratch folder lasts for as long as the program.
    pub async fn prepare(&self, submission: &Submission) -> Result<Program, Problem> {
        // On Windows a canonical path begins with `\\?\`, and Node cannot run a file by such a path.
        let path = dunce::simplified(checked(submission)?);
        let recipe = match &self.settings.recipe {
            Some(recipe) => recipe.clone(),
            None => languages::recipe_for(path)?,
        };
        let workspace = self.workspace(path, &recipe).map_err(unreadable)?;

        let commands = recipe.filled_in(&workspace.own_work.to_string_lossy());
        let shown = recipe.filled_in(&path_for_author(path));
        if let Some(command) = &commands.build {
            let built = build(command, &workspace, self.settings.build_timeout).await;
            built.map_err(|problem| Problem {
                build: shown.build.as_deref().map(|build| Shell::NATIVE.join(build)),
                ..problem
            })?;
            workspace.scratch.make_executable();
        }

        let handed_in = HandedIn { workspace, shown_command: shown.run, cores: self.cores.clone() };
        let mut program = Program::new(commands.run);
        program.timeout = self.settings.timeout;
        program.handed_in = Some(Arc::new(handed_in));
        Ok(program)
    }

    fn workspace(&self, path: &Path, recipe: &Recipe) -> io::Result<Workspace> {
        let scratch = Scratch::within(&self.scratch)?;
        let mut own_work = path.to_owned();
        if self.should_copy(path, recipe)? {
            own_work = scratch.path().join(file_name(path));
            copy::copy(path, &own_work)?;
        }

        let folder = if path.is_dir() { own_work.clone() } else { scratch.path().into() };
        Ok(Workspace { own_work, folder, scratch, sandbox: self.sandbox.clone() })
    }

    /// Whether a submission runs from a copy. It fails for one that needs a copy and is too large.
    fn should_copy(&self, path: &Path, recipe: &Recipe) -> io::Result<bool> {
        // A build has to write, and a command can hold only a path that is text.
        if recipe.build.is_some() || path.to_str().is_none() {
            copy::check_size(path)?;
            return Ok(true);
        }
        // In the sandbox, a program can keep a log beside itself only if it is a copy.
        Ok(self.sandbox.is_some() && copy::check_size(path).is_ok())
    }
}

/// The path of a submission that has something in it.
fn checked(submission: &Submission) -> Result<&Path, Problem> {
    let Some(path) = &submission.path else { return Err(Problem::of("Nothing was handed in.")) };

    let metadata = path.symlink_metadata().map_err(unreadable)?;
    let is_empty = if metadata.is_dir() {
        let mut entries = fs::read_dir(path).map_err(unreadable)?.flatten();
        entries.all(|entry| is_hidden(&entry.file_name()))
    } else if metadata.is_file() {
        metadata.len() == 0
    } else {
        return Err(Problem::of(
            "It is not a plain file or folder. A link is not followed, since it could lead to \
             another's work.",
        ));
    };
    if is_empty { Err(Problem::of("Nothing was handed in: it is empty.")) } else { Ok(path) }
}

/// The path by which a submission's author would run it.
fn path_for_author(path: &Path) -> String {
    if path.is_dir() { ".".into() } else { format!("./{}", file_name(path)) }
}

fn unreadable(error: io::Error) -> Problem {
    Problem::of(format!("It cannot be read: {error}."))
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;
    use crate::course::submissions;

    #[tokio::test]
    async fn a_command_gets_an_ordinary_path() {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        fs::write(folder.path().join("ann.js"), "0").expect("it is writable");
        let found = submissions(folder.path(), &[]).expect("it is readable");
        let settings = Settings {
            recipe: None,
            sandbox: None,
            build_timeout: Program::TIMEOUT,
            timeout: Program::TIMEOUT,
            cores: NonZeroUsize::MIN,
        };
        let course = Course::new(settings).expect("there is a temporary folder");
        let program = course.prepare(&found[0]).await.expect("it needs no build");

        for path in [Path::new(&program.command[1]), course.scratch.path()] {
            assert!(!path.to_string_lossy().starts_with(r"\\?\"), "{path:?}");
        }
    }
}
