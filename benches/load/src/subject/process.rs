//! The measured process, from the outside.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, ensure};
use nimatron_protocol::Message;
use nimatron_server::Limits;
use serde_json::json;
use tempfile::TempDir;

use crate::link::{Link, Transport};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Server,
    Relay,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Relay, Self::Server];

    pub fn name(self) -> &'static str {
        match self {
            Self::Server => "server",
            Self::Relay => "relay",
        }
    }
}

/// Starts subjects on one core, and keeps the driver on another.
pub struct Bench {
    program: PathBuf,
    data: PathBuf,
    core: String,
}

impl Bench {
    pub fn new(data: Option<PathBuf>) -> Result<Self> {
        let program = std::env::current_exe()?;
        let cores = core_affinity::get_core_ids().unwrap_or_default();
        let (first, last) = cores.first().zip(cores.last()).context("cannot list the cores")?;
        if !core_affinity::set_for_current(*last) || first == last {
            eprintln!("warning: the driver has no core of its own");
        }
        let data = data.unwrap_or_else(|| program.with_file_name(""));
        Ok(Self { program, data, core: first.id.to_string() })
    }

    pub fn start(&self, kind: Kind, transport: Transport) -> Result<Subject> {
        if kind == Kind::Server {
            return self.start_server(transport, 0);
        }
        let mut command = Command::new(&self.program);
        command.args(["relay", &self.core, transport.name()]);
        Subject::spawn(command, kind, transport, None)
    }

    pub fn start_server(&self, transport: Transport, commit_delay_ms: u64) -> Result<Subject> {
        let data = tempfile::tempdir_in(&self.data)?;
        let mut command = Command::new(&self.program);
        command.args(["server", &self.core]).arg(data.path()).arg(commit_delay_ms.to_string());
        Subject::spawn(command, Kind::Server, transport, Some(data))
    }
}

/// What a process has used so far.
#[derive(Clone, Copy)]
pub struct Usage {
    /// User and system time, of all its threads.
    pub cpu_us: f64,
    pub resident_bytes: f64,
}

/// What a server has saved so far, and the time that its commits took.
pub struct Saved {
    pub moves: f64,
    pub commits: f64,
    pub seconds: f64,
}

/// A running server or relay. It is killed when dropped.
pub struct Subject {
    pub kind: Kind,
    transport: Transport,
    address: SocketAddr,
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    links: AtomicU32,
    rooms: AtomicU32,
    data: Option<TempDir>,
}

impl Subject {
    fn spawn(
        mut command: Command,
        kind: Kind,
        transport: Transport,
        data: Option<TempDir>,
    ) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut output = BufReader::new(child.stdout.take().context("no output")?).lines();
        let address = output.next().context("the subject did not start")??.parse()?;
        let (links, rooms) = Default::default();
        Ok(Self { kind, transport, address, child, output, links, rooms, data })
    }

    /// A new connection, on which a server has welcomed a new player.
    pub async fn connect(&self) -> Result<Link> {
        // Several source addresses, so that the server can keep its limit for each.
        let each = Limits::default().connections_per_address as u32;
        let number = self.links.fetch_add(1, Ordering::Relaxed);
        let from = Ipv4Addr::from_bits(Ipv4Addr::new(127, 0, 1, 1).to_bits() + number / each);
        let mut link = Link::open(from, self.address, self.transport).await?;
        if self.kind == Kind::Server {
            let hello = json!({"type": "hello", "version": 1, "name": format!("player {number}")});
            let answer = link.ask(&hello).await?;
            ensure!(matches!(answer, Message::Welcome(_)), "no welcome, but {answer:?}");
        }
        Ok(link)
    }

    /// A name that no room of this relay has.
    pub fn new_room(&self) -> String {
        format!("{:06}", self.rooms.fetch_add(1, Ordering::Relaxed))
    }

    pub fn usage(&mut self) -> Result<Usage> {
        writeln!(self.child.stdin.as_mut().context("the subject was stopped")?)?;
        let line = self.output.next().context("the subject has died")??;
        let (cpu_us, resident_bytes) = line.split_once(' ').context("no usage")?;
        Ok(Usage { cpu_us: cpu_us.parse()?, resident_bytes: resident_bytes.parse()? })
    }

    /// What a server's `/metrics` says that it has saved; `None` for a relay.
    pub fn saved(&self) -> Result<Option<Saved>> {
        if self.kind == Kind::Relay {
            return Ok(None);
        }
        let (mut stream, mut page) = (TcpStream::connect(self.address)?, String::new());
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
        stream.read_to_string(&mut page)?;
        let metric = |name: &str| -> Result<f64> {
            let value = page.lines().find_map(|line| line.strip_prefix(name));
            Ok(value.with_context(|| format!("/metrics has no {name}"))?.trim().parse()?)
        };
        Ok(Some(Saved {
            moves: metric("nimatron_moves_total")?,
            commits: metric("nimatron_commit_seconds_count")?,
            seconds: metric("nimatron_commit_seconds_sum")?,
        }))
    }

    /// Stops a server in good order, and gives the size of its store.
    pub fn stop(mut self) -> Result<u64> {
        drop(self.child.stdin.take());
        ensure!(self.child.wait()?.success(), "the server failed");
        let data = self.data.as_ref().context("a relay has no store")?;
        Ok(data.path().join("nimatron.db").metadata()?.len())
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
