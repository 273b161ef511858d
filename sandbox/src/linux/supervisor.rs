//! The helper that stays outside the sandbox, and holds the command to its limits.
//!
//! It traces the command as a debugger would. So it hears of each new process or thread before that
//! runs, and when it ends in any way, the kernel kills them all.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Context, Result};
use nix::sys::ptrace::{self, Options};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use parking_lot::Mutex;
use rustix::process::{WaitOptions, WaitStatus, wait};
use walkdir::WalkDir;

use super::job::{Job, LAUNCHER};
use super::threads::Threads;
use crate::limits::{Breach, SCRATCH_BYTES, SCRATCH_ENTRIES, SIGNALLED};

/// How often memory and the scratch folder are measured.
const PERIOD: Duration = Duration::from_millis(100);
/// After a walk through the scratch folder, the next waits this many times as long as that took.
const REST_AFTER_WALK: u32 = 50;

const TRACING: Options = Options::PTRACE_O_EXITKILL
    .union(Options::PTRACE_O_TRACECLONE)
    .union(Options::PTRACE_O_TRACEFORK)
    .union(Options::PTRACE_O_TRACEVFORK)
    .union(Options::PTRACE_O_TRACEEXEC);

const NEW_THREAD_EVENTS: [i32; 3] =
    [libc::PTRACE_EVENT_CLONE, libc::PTRACE_EVENT_FORK, libc::PTRACE_EVENT_VFORK];

static THREADS: Mutex<Threads> = Mutex::new(Threads::new());

/// Runs the command to its end, and gives the exit status that [`crate::Outcome`] reads.
pub(super) fn run(job: &Job) -> Result<i32> {
    // A command that ends before each measurement could otherwise fill the disk a run at a time.
    if is_overfull(&job.scratch) {
        return Ok(Breach::Scratch as i32);
    }

    let launcher = job.helper(LAUNCHER).spawn().context("the launcher cannot be started")?;
    let command = Pid::from_raw(launcher.id() as i32);
    let_go_of_pipes()?;

    let scratch = job.scratch.clone();
    let memory_bytes = job.memory_bytes;
    thread::spawn(move || process::exit(wait_for_breach(memory_bytes, &scratch) as i32));
    trace(command)
}

/// Whoever is at the other ends should notice when the command closes its own.
fn let_go_of_pipes() -> Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null)?;
    Ok(rustix::stdio::dup2_stdout(&null)?)
}

/// Lets each thread go on whenever it stops, until the command ends or has too many.
fn trace(command: Pid) -> Result<i32> {
    let mut has_set_options = false;
    loop {
        let Some((id, status)) = wait(WaitOptions::empty())? else { continue };
        let id = Pid::from_raw(id.as_raw_pid());

        if !status.stopped() {
            if id == command {
                return Ok(exit_status(status));
            }
            THREADS.lock().note_end(id);
            continue;
        }

        if let Err(breach) = count_threads(id, status) {
            return Ok(breach as i32);
        }
        let signal = if has_set_options {
            signal_to_pass_on(status)
        } else {
            // The first stop is the one that announces the command.
            ptrace::setoptions(command, TRACING)?;
            has_set_options = true;
            None
        };
        // This fails if the thread has been killed meanwhile.
        let _ = ptrace::cont(id, signal);
    }
}

/// Counts a thread that has stopped, and any that it has just made. A new thread stops by itself
/// too, but on a busy machine its maker could make many more before then.
fn count_threads(id: Pid, stopped: WaitStatus) -> Result<(), Breach> {
    let mut threads = THREADS.lock();
    threads.add(id)?;
    if NEW_THREAD_EVENTS.contains(&event(stopped))
        && let Ok(new_id) = ptrace::getevent(id)
    {
        threads.add_unless_ended(Pid::from_raw(new_id as i32))?;
    }
    Ok(())
}

/// The number of the ptrace event for which a thread has stopped, or else 0.
fn event(stopped: WaitStatus) -> i32 {
    stopped.as_raw() >> 16
}

fn exit_status(ended: WaitStatus) -> i32 {
    ended.exit_status().unwrap_or(SIGNALLED + ended.terminating_signal().unwrap_or_default())
}

/// The signal that a thread was about to get when it stopped. `nix` cannot name a real-time
/// signal, so those are lost.
fn signal_to_pass_on(stopped: WaitStatus) -> Option<Signal> {
    let is_event = event(stopped) != 0;
    let signal = Signal::try_from(stopped.stopping_signal()?).ok()?;
    // Each new thread is announced by a SIGSTOP.
    (!is_event && signal != Signal::SIGSTOP).then_some(signal)
}

/// Returns once the command uses too much memory or too much of the disk.
fn wait_for_breach(memory_bytes: u64, scratch: &Path) -> Breach {
    let mut next_walk = Instant::now();
    loop {
        thread::sleep(PERIOD);
        if THREADS.lock().memory_bytes() > memory_bytes {
            return Breach::Memory;
        }

        let now = Instant::now();
        if now >= next_walk {
            if is_overfull(scratch) {
                return Breach::Scratch;
            }
            next_walk = now + now.elapsed() * REST_AFTER_WALK;
        }
    }
}

fn is_overfull(scratch: &Path) -> bool {
    let mut bytes = 0;
    for (count, entry) in WalkDir::new(scratch).into_iter().enumerate() {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) => bytes += metadata.len(),
            Err(error) if has_gone(&error) => {}
            // A folder that is too deep to be read could hold any amount.
            Err(_) => return true,
        }
        if bytes > SCRATCH_BYTES || count > SCRATCH_ENTRIES {
            return true;
        }
    }
    false
}

fn has_gone(error: &walkdir::Error) -> bool {
    let kind = error.io_error().map(|error| error.kind());
    matches!(kind, Some(ErrorKind::NotFound | ErrorKind::NotADirectory))
}
