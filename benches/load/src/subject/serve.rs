//! The real `nimatron serve`, with its default limits, and what Linux says that it has used.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// A running `nimatron serve`. It is killed when dropped.
pub struct Serve {
    pub address: SocketAddr,
    child: Child,
}

impl Serve {
    /// Starts the program, and waits for it to print its address.
    pub fn start(program: &Path, data: &Path) -> Result<Self> {
        let mut child = Command::new(program)
            .args(["serve", "--listen", "127.0.0.1:0", "--no-announce", "--log", "error", "--data"])
            .arg(data)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| {
                format!("cannot run {}; build it, or name another with --server", program.display())
            })?;

        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        let address = line.strip_prefix("listening on ").context("the server did not start")?;
        Ok(Self { address: address.trim().parse()?, child })
    }

    /// The most that it has ever had resident.
    pub fn peak_mib(&mut self) -> Result<f64> {
        let status = self.read_proc("status")?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kib: f64 = peak.context("no peak memory")?.trim_end_matches("kB").trim().parse()?;
        Ok(kib / 1024.0)
    }

    /// The user and system time of all its threads.
    pub fn cpu(&mut self) -> Result<Duration> {
        let stat = self.read_proc("stat")?;
        let (_, after_name) = stat.rsplit_once(") ").context("no name")?;
        let user_and_system = after_name.split(' ').skip(11).take(2);
        let ticks: Result<u32, _> = user_and_system.map(str::parse::<u32>).sum();
        Ok(ticks? * TICK)
    }

    fn read_proc(&mut self, file: &str) -> Result<String> {
        ensure!(self.child.try_wait()?.is_none(), "the server has died");
        Ok(fs::read_to_string(format!("/proc/{}/{file}", self.child.id()))?)
    }
}

impl Drop for Serve {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
