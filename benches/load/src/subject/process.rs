//! The measured process, from the outside.

use std::io::{BufRead, BufReader, Lines, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, ensure};
use nimatron_server::Limits;
use tempfile::TempDir;

use crate::connection::{Connection, Transport};

/// Connections come from this loopback address and those after it.
const FIRST_SOURCE: Ipv4Addr = Ipv4Addr::new(127, 0, 1, 1);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Server,
    Relay,
}

/// How a node is made to stop serving.
#[derive(Clone, Copy)]
pub enum Fault {
    /// In good order, as after SIGTERM.
    Stop,
    Kill,
    Freeze,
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

impl Saved {
    /// The mean time of the commits since an earlier reading, in seconds.
    pub fn mean_commit_since(&self, earlier: &Self) -> f64 {
        (self.seconds - earlier.seconds) / (self.commits - earlier.commits)
    }
}

/// A running server or relay. It is killed when dropped.
pub struct Subject {
    pub kind: Kind,
    transport: Transport,
    address: SocketAddr,
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    /// How many connections, and how many rooms of a relay, have been opened.
    connections: AtomicU32,
    rooms: AtomicU32,
    data: Option<TempDir>,
}

impl Subject {
    /// Starts the process, and waits for it to print its address.
    pub(super) fn spawn(
        mut command: Command,
        kind: Kind,
        transport: Transport,
        data: Option<TempDir>,
    ) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut output = BufReader::new(child.stdout.take().context("no output")?).lines();
        let address = output.next().context("the subject did not start")??.parse()?;
        Ok(Self {
            kind,
            transport,
            address,
            child,
            output,
            connections: AtomicU32::new(0),
            rooms: AtomicU32::new(0),
            data,
        })
    }

    /// A new connection, on which a server has welcomed a new player.
    pub async fn connect(&self) -> Result<Connection> {
        // There are several source addresses, so that the server can keep its limit for each.
        let per_address = Limits::default().connections_per_address as u32;
        let number = self.connections.fetch_add(1, Ordering::Relaxed);
        let from = Ipv4Addr::from_bits(FIRST_SOURCE.to_bits() + number / per_address);

        let mut connection = Connection::open(from, self.address, self.transport).await?;
        if self.kind == Kind::Server {
            connection.say_hello(&format!("player {number}")).await?;
        }
        Ok(connection)
    }

    /// A name that no room of this relay has.
    pub fn new_room(&self) -> String {
        format!("{:06}", self.rooms.fetch_add(1, Ordering::Relaxed))
    }

    /// Asks the process what it has used, by sending it an empty line.
    pub fn usage(&mut self) -> Result<Usage> {
        let input = self.child.stdin.as_mut().context("the subject was stopped")?;
        writeln!(input)?;

        let line = self.output.next().context("the subject has died")??;
        let (cpu_us, resident_bytes) = line.split_once(' ').context("no usage")?;
        Ok(Usage { cpu_us: cpu_us.parse()?, resident_bytes: resident_bytes.parse()? })
    }

    /// What a server's `/metrics` says that it has saved; `None` for a relay.
    pub fn saved(&self) -> Result<Option<Saved>> {
        if self.kind == Kind::Relay {
            return Ok(None);
        }
        let page = self.metrics()?;
        Ok(Some(Saved {
            moves: metric(&page, "moves_total")?,
            commits: metric(&page, "commit_seconds_count")?,
            seconds: metric(&page, "commit_seconds_sum")?,
        }))
    }

    pub fn leads(&self) -> Result<bool> {
        Ok(metric(&self.metrics()?, "leader")? > 0.0)
    }

    fn metrics(&self) -> Result<String> {
        let mut stream = TcpStream::connect(self.address)?;
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
        Ok(std::io::read_to_string(stream)?)
    }

    /// Has a node's players take other names and addresses than those of an earlier node.
    pub fn continue_from(&mut self, earlier: &Self) {
        *self.connections.get_mut() = earlier.connections.load(Ordering::Relaxed);
    }

    /// Brings about a fault, and does not wait for what follows.
    pub fn inject_fault(&mut self, fault: Fault) -> Result<()> {
        match fault {
            Fault::Stop => drop(self.child.stdin.take()),
            Fault::Kill => self.child.kill()?,
            Fault::Freeze => {
                let kill = format!("kill -STOP {}", self.child.id());
                let status = Command::new("sh").args(["-c", &kill]).status()?;
                ensure!(status.success(), "`{kill}` failed");
            }
        }
        Ok(())
    }

    /// Stops a server in good order, and gives the size of its store.
    pub fn stop(mut self) -> Result<u64> {
        drop(self.child.stdin.take());
        ensure!(self.child.wait()?.success(), "the server failed");
        let data = self.data.as_ref().context("a relay has no store")?;
        Ok(data.path().join("nimatron.db").metadata()?.len())
    }
}

fn metric(page: &str, name: &str) -> Result<f64> {
    let prefix = format!("nimatron_{name} ");
    let value = page.lines().find_map(|line| line.strip_prefix(&prefix));
    Ok(value.with_context(|| format!("/metrics has no {name}"))?.parse()?)
}

impl Drop for Subject {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
