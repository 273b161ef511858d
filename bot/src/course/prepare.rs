//! Checks, copies and builds a submission, so that it can be run.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use nimatron_sandbox::{SCRATCH_BYTES, SCRATCH_ENTRIES, Sandbox, Unavailable};
use tempfile::TempDir;
use tokio::sync::Semaphore;
use walkdir::WalkDir;

use super::languages;
use super::recipe::Recipe;
use super::submission::{Submission, is_hidden};
use crate::program::{HandedIn, Scratch, Workspace, build};
use crate::{Problem, Program};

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
        let scratch = TempDir::with_prefix("nimatron-")?;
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
        let path = checked(submission)?;
        let recipe = match &self.settings.recipe {
            Some(recipe) => recipe.clone(),
            None => languages::recipe_for(path)?,
        };
        let workspace = self.workspace(path, &recipe).map_err(unreadable)?;

        let commands = recipe.filled_in(&workspace.own_work.to_string_lossy());
        if let Some(command) = &commands.build {
            build(command, &workspace, self.settings.build_timeout).await?;
            workspace.scratch.open_up();
        }

        let shown_command = recipe.filled_in(&path_for_author(path)).run;
        let handed_in = HandedIn { workspace, shown_command, cores: self.cores.clone() };
        let mut program = Program::new(commands.run);
        program.timeout = self.settings.timeout;
        program.handed_in = Some(Arc::new(handed_in));
        Ok(program)
    }

    /// A build has to write, so it gets a copy. So does a path that a command cannot hold as text.
    fn workspace(&self, path: &Path, recipe: &Recipe) -> io::Result<Workspace> {
        let scratch = Scratch::within(&self.scratch)?;
        let mut own_work = path.to_owned();
        if recipe.build.is_some() || path.to_str().is_none() {
            own_work = scratch.path().join(name_of(path));
            copy(path, &own_work)?;
        }
        Ok(Workspace { own_work, scratch, sandbox: self.sandbox.clone() })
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

/// Copies a file, or a folder without its links and its Git history.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let entries = WalkDir::new(from).into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let mut bytes = 0;
    for (count, entry) in entries.enumerate() {
        let entry = entry?;
        bytes += entry.metadata()?.len();
        if bytes > SCRATCH_BYTES || count >= SCRATCH_ENTRIES {
            let most = SCRATCH_BYTES >> 20;
            return Err(io::Error::other(format!(
                "it has over {most} MiB or {SCRATCH_ENTRIES} files"
            )));
        }

        let mut copy = to.to_owned();
        copy.extend(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

/// The path by which a submission's author would run it.
fn path_for_author(path: &Path) -> String {
    if path.is_dir() { ".".into() } else { format!("./{}", name_of(path)) }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn unreadable(error: io::Error) -> Problem {
    Problem::of(format!("It cannot be read: {error}."))
}
