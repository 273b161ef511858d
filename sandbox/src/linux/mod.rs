//! The sandbox on Linux: Landlock for files, seccomp for system calls, and ptrace for processes.

mod files;
mod job;
mod launcher;
mod readable;
mod supervisor;
mod system_calls;
mod threads;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use crate::limits::NOT_STARTED;
use crate::settings::{Settings, Unavailable};
use job::{Job, LAUNCHER, SUPERVISOR};
use readable::Readable;

/// The environment variables that are passed on. Any other might hold a secret.
const KEPT_VARIABLES: [&str; 4] = ["PATH", "LANG", "LC_ALL", "PYTHONUNBUFFERED"];

/// Makes commands that run in a sandbox.
#[derive(Debug)]
pub struct Sandbox {
    readable: Readable,
    memory_bytes: u64,
}

impl Sandbox {
    /// Fails unless every part of the sandbox works here, which it finds out by making one.
    pub fn new(settings: Settings) -> Result<Self, Unavailable> {
        let trial = Job {
            memory_bytes: settings.memory_bytes,
            scratch: "/dev/null".into(),
            readable: Vec::new(),
            command: Vec::new(),
        };
        let output = supervisor_command(&trial).stdin(Stdio::null()).output();
        let output =
            output.map_err(|error| Unavailable(format!("it cannot be started: {error}")))?;
        if !output.status.success() {
            return Err(Unavailable(String::from_utf8_lossy(&output.stderr).trim().into()));
        }

        let readable = Readable::new(settings.shared, settings.private);
        Ok(Self { readable, memory_bytes: settings.memory_bytes })
    }

    /// Whether the kernel keeps a command's signals from the user's other programs, as Linux has
    /// since 6.12.
    pub fn contains_signals(&self) -> bool {
        files::can_scope_signals()
    }

    /// A command that can also read `own_work`, and can write only in `scratch`. Both must lie
    /// within [`Settings::private`].
    /// [`Outcome::of`](crate::Outcome::of) reads its exit status.
    pub fn command(&self, words: &[String], own_work: &Path, scratch: &Path) -> Command {
        let mut readable = self.readable.for_program(words.first().map(Path::new));
        // The command could put a link to anything in place of a path within its scratch folder.
        if !own_work.starts_with(scratch) {
            readable.push(own_work.into());
        }
        let job = Job {
            memory_bytes: self.memory_bytes,
            scratch: scratch.into(),
            readable,
            command: words.iter().map(Into::into).collect(),
        };

        let mut command = supervisor_command(&job);
        command.env("HOME", scratch).env("TMPDIR", scratch);
        command
    }
}

/// The supervisor of a job, with only the variables that are kept.
fn supervisor_command(job: &Job) -> Command {
    let kept = KEPT_VARIABLES.into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
    let mut command = job.helper(SUPERVISOR);
    command.env_clear().envs(kept);
    command
}

/// If the program's arguments, which begin with its name, are those of one of the sandbox's
/// helpers, does that work and gives the exit status. It must be called before any thread is started.
pub fn run_helper(args: &[OsString]) -> Option<ExitCode> {
    let mut args = args.iter().skip(1).cloned();
    let run = match args.next()?.to_str()? {
        SUPERVISOR => supervisor::run,
        LAUNCHER => launcher::run,
        _ => return None,
    };

    let status = Job::from_args(args).and_then(|job| run(&job)).unwrap_or_else(|error| {
        eprintln!("{error:#}");
        NOT_STARTED
    });
    Some(ExitCode::from(status as u8))
}
