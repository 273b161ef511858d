//! A program together with whatever it starts, so that all of it can be killed.

use std::io;
use std::process::{Command, ExitStatus, Stdio};

use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

/// Without this flag, a Ctrl-C that is meant for us would also end the program.
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// A process group, or on Windows a job. Dropping it kills every process in it.
pub(super) struct ProcessGroup {
    leader: Box<dyn ChildWrapper>,
    is_killed: bool,
}

/// Our ends of a program's standard streams.
pub(super) struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl ProcessGroup {
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(tokio::process::Command::from(command));

        command.wrap(KillOnDrop);
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessGroup::leader());
        // This is for when we are killed outright, and drop nothing.
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::tokio::PropagateThreadDeath::default());
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::CreationFlags(CREATE_NEW_PROCESS_GROUP));

        let mut leader = command.spawn()?;
        let pipes = Pipes {
            stdin: leader.stdin().take().expect("it is piped"),
            stdout: leader.stdout().take().expect("it is piped"),
            stderr: leader.stderr().take().expect("it is piped"),
        };
        Ok((Self { leader, is_killed: false }, pipes))
    }

    /// Waits for the program itself, then kills what it leaves.
    pub async fn wait(&mut self) -> Option<ExitStatus> {
        let status = self.leader.inner_mut().wait().await.ok();
        self.kill();
        status
    }

    /// Kills the group only once, since the number of an emptied group may be given to another.
    fn kill(&mut self) {
        if !self.is_killed {
            self.is_killed = true;
            // This fails if every process has already ended.
            let _ = self.leader.start_kill();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}
