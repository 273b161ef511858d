//! Has seccomp keep this process to the system calls that ordinary programs need.
//!
//! Landlock leaves much open: most kinds of socket, a file's mode and times, other processes'
//! priorities and limits, and shared memory that outlives its maker. None of that is on the list
//! here, and nor is any call that a later kernel adds.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// For each call, the rules of which one must hold. With none, any arguments will do.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files and folders, over which Landlock has the last word.
    SYS_openat, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_preadv,
    SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_lseek, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir,
    SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat,
    SYS_flock, SYS_dup, SYS_dup3,
    // Pipes and pairs of sockets, and waiting on them.
    SYS_pipe2, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt, SYS_setsockopt, SYS_ppoll, SYS_pselect6, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2, SYS_eventfd2,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    // Processes and threads.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_setsid, SYS_setpgid, SYS_sched_yield,
    // Signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_restart_syscall, SYS_kill, SYS_tkill,
    SYS_tgkill,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime, SYS_times,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getresuid, SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_capget,
    SYS_getrusage, SYS_getpriority, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_getcpu,
    SYS_sysinfo, SYS_uname, SYS_getrandom,
    // With no capabilities, these can only set the ids that it has. `make` does so.
    SYS_setresuid, SYS_setresgid, SYS_setuid, SYS_setgid,
];

/// Older forms of those.
#[rustfmt::skip]
const ALSO_ALLOWED: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents,
        SYS_mknod, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link,
        SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
        SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp,
        SYS_getrlimit,
    ],
    target_arch = "aarch64" => &[SYS_renameat],
    _ => &[],
};

/// These change a file's mode, owner or times. Linkers and `cp` give up if they fail, so they
/// report success and do nothing.
#[rustfmt::skip]
const IGNORED: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_chmod, SYS_chown,
        SYS_lchown,
    ],
    _ => &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat],
};

/// The requests that an `ioctl` may make, which are about the open file and not the stored one.
const IOCTLS: [Ioctl; 6] = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];

/// The commands of `fcntl`. Among the others, a lease would hold up whoever else opens a file.
const FCNTLS: [c_int; 10] = [
    F_DUPFD,
    F_DUPFD_CLOEXEC,
    F_GETFD,
    F_SETFD,
    F_GETFL,
    F_SETFL,
    F_GETLK,
    F_SETLK,
    F_SETLKW,
    F_GETPIPE_SZ,
];

/// The bits of a socket's type that are not flags.
const SOCKET_TYPE: u64 = 0xf;

/// From now on, any other call fails as it would on a kernel that lacks it, so that libraries fall
/// back on an older one. Where filters give different errors, the last one decides.
pub(super) fn restrict() -> Result<()> {
    let mut allowed = with_any_arguments(&[ALLOWED, ALSO_ALLOWED, IGNORED].concat());
    allowed.extend(allowed_with_some_arguments()?);
    // A filter can be added only while this call is allowed. It can only take rights away.
    allowed.insert(SYS_seccomp, Vec::new());

    let fail = |error: c_int| SeccompAction::Errno(error as u32);
    install(allowed, SeccompAction::Allow, fail(ENOSYS))?;
    install(with_any_arguments(&[SYS_socket]), fail(EACCES), SeccompAction::Allow)?;
    install(with_any_arguments(IGNORED), fail(0), SeccompAction::Allow)
}

fn with_any_arguments(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn allowed_with_some_arguments() -> Result<Calls> {
    // A child must not slip away from the supervisor, nor get capabilities in a namespace.
    let escapes = (CLONE_UNTRACED | CLONE_NEWUSER) as u64;
    // A datagram socket, even one of a pair, can send to any address.
    let connected = [SOCK_STREAM, SOCK_SEQPACKET]
        .map(|kind| argument_is(1, MaskedEq(SOCKET_TYPE), kind as u64));
    let ioctls = IOCTLS.map(|request| argument_is(1, Eq, request as _));
    let fcntls = FCNTLS.map(|command| argument_is(1, Eq, command as u64));
    // Memory that is both shared and anonymous can be held with no process showing it.
    let mappings = [MAP_SHARED, MAP_ANONYMOUS].map(|flag| argument_is(3, MaskedEq(flag as u64), 0));
    let own_process = argument_is(0, Eq, 0)?;
    // A folder that its owner cannot open could be neither measured nor deleted.
    let owner = S_IRWXU.into();

    Ok(Calls::from([
        (SYS_clone, vec![argument_is(0, MaskedEq(escapes), 0)?]),
        (SYS_socketpair, any_of(connected)?),
        (SYS_fcntl, any_of(fcntls)?),
        (SYS_mmap, any_of(mappings)?),
        (SYS_ioctl, any_of(ioctls)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_mkdir, vec![argument_is(1, MaskedEq(owner), owner)?]),
        (SYS_mkdirat, vec![argument_is(2, MaskedEq(owner), owner)?]),
        (SYS_umask, vec![argument_is(0, MaskedEq(owner), 0)?]),
        (SYS_prlimit64, vec![own_process.clone()]),
        (SYS_sched_setaffinity, vec![own_process]),
    ]))
}

fn any_of(rules: impl IntoIterator<Item = Result<SeccompRule>>) -> Result<Vec<SeccompRule>> {
    rules.into_iter().collect()
}

fn argument_is(index: u8, test: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

fn install(calls: Calls, on_those: SeccompAction, on_others: SeccompAction) -> Result<()> {
    let filter = SeccompFilter::new(calls, on_others, on_those, ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
