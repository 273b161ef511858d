//! The helper that gives up its rights, and then becomes the command.

use std::fs;
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use nix::sys::ptrace;
use rlimit::Resource;
use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::job::Job;
use super::{files, system_calls};
use crate::limits::SCRATCH_BYTES;

const OPEN_FILES: u64 = 256;

/// It returns only if there is no command, or on a failure.
pub(super) fn run(job: &Job) -> Result<i32> {
    // The supervisor takes charge when the command starts. This covers its death before then.
    set_parent_process_death_signal(Some(Signal::KILL))?;
    ptrace::traceme().context("this system does not allow ptrace")?;

    close_inherited_files()?;
    files::restrict(&job.readable, &job.scratch)
        .context("it needs Landlock, as in Linux 6.2 or later")?;
    drop_capabilities().context("the capabilities cannot be dropped")?;
    set_limits(job.memory_bytes).context("the limits cannot be set")?;
    system_calls::restrict().context("this system does not allow a seccomp filter")?;

    let Some((program, args)) = job.command.split_first() else { return Ok(0) };
    let error = Command::new(program).args(args).exec();
    Err(error).with_context(|| format!("cannot run {}", program.display()))
}

/// Landlock has no say over a file that is already open, as one from the user's shell would be.
fn close_inherited_files() -> Result<()> {
    let entries = fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<RawFd> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|&file| file > libc::STDERR_FILENO) {
        // One of them was the listing's own, and is closed by now.
        let _ = nix::unistd::close(file);
    }
    Ok(())
}

/// This matters for root. Landlock has set `no_new_privs`, so no program can win them back.
///
/// Root keeps the right to read others' files, among those that Landlock allows. Under `sudo` the
/// submissions may be in a home that is closed to it.
fn drop_capabilities() -> Result<()> {
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    let sets =
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(set_capabilities(None, sets)?)
}

/// These bound one process or one file at every moment. The supervisor sees to the totals.
fn set_limits(memory_bytes: u64) -> Result<()> {
    let limits = [
        // This counts memory that is reserved and not used, such as most of a thread's stack.
        (Resource::DATA, memory_bytes.saturating_mul(2).saturating_add(1 << 30)),
        (Resource::FSIZE, SCRATCH_BYTES),
        (Resource::NOFILE, OPEN_FILES),
        (Resource::CORE, 0),
    ];
    for (resource, limit) in limits {
        let limit = limit.min(resource.get_hard()?);
        resource.set(limit, limit)?;
    }
    Ok(())
}
