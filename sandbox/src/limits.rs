//! The limits on a command, and how its exit status tells that it has gone past one.

#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// The most that a scratch folder may hold.
pub const SCRATCH_BYTES: u64 = 256 << 20;
/// The most files and folders in it.
pub const SCRATCH_ENTRIES: usize = 10_000;

/// The most processes and threads at one time.
pub(crate) const MOST_THREADS: usize = 128;

/// The supervisor's exit status if the command cannot be run, as in a shell.
pub(crate) const NOT_STARTED: i32 = 127;
/// As in a shell, this is added to the number of a signal that has ended the command.
#[cfg(unix)]
pub(crate) const SIGNALLED: i32 = 128;
/// The numbers of all signals but the real-time ones.
#[cfg(unix)]
const NAMED_SIGNALS: std::ops::RangeInclusive<i32> = 1..=31;

/// A limit that a command has gone past. It displays as a clause that follows "it".
///
/// Each number is the supervisor's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    /// The limit in [`Settings`](crate::Settings).
    #[error("used more memory than is allowed")]
    Memory = 231,
    /// Too many processes and threads.
    #[error("had over {MOST_THREADS} processes and threads")]
    Threads = 232,
    /// Too much in its scratch folder.
    #[error("wrote over {} MiB or {SCRATCH_ENTRIES} files", SCRATCH_BYTES >> 20)]
    Scratch = 233,
}

/// How a command in a sandbox has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It ended by itself, with this status.
    Ended(ExitStatus),
    /// It could not be run. Its standard error says why.
    NotStarted,
    /// It was stopped.
    Stopped(Breach),
}

impl Outcome {
    /// Reads the exit status of a [`Sandbox::command`](crate::Sandbox::command).
    pub fn of(status: ExitStatus) -> Self {
        let Some(code) = status.code() else { return Self::Ended(status) };
        let breaches = [Breach::Memory, Breach::Threads, Breach::Scratch];
        if let Some(breach) = breaches.into_iter().find(|&breach| breach as i32 == code) {
            return Self::Stopped(breach);
        }

        match code {
            NOT_STARTED => Self::NotStarted,
            #[cfg(unix)]
            _ if NAMED_SIGNALS.contains(&(code - SIGNALLED)) => {
                Self::Ended(ExitStatus::from_raw(code - SIGNALLED))
            }
            _ => Self::Ended(status),
        }
    }
}
