//! Counts a command's threads, and measures their memory. A process is one thread or more.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use nix::unistd::Pid;

use crate::limits::{Breach, MOST_THREADS};

/// The lines of a thread's status that add up to its process's own memory, in KiB. Libraries and
/// other files that are mapped are not its own.
const MEMORY_FIELDS: [&str; 4] = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"];

pub(super) struct Threads {
    /// Each running thread, with the id of its process.
    running: BTreeMap<Pid, u64>,
    /// Those that have ended. Each keeps its place in the kernel until its parent waits for it.
    ended: BTreeSet<Pid>,
}

impl Threads {
    pub const fn new() -> Self {
        Self { running: BTreeMap::new(), ended: BTreeSet::new() }
    }

    /// Takes note of a thread, which may be known already.
    pub fn add(&mut self, id: Pid) -> Result<(), Breach> {
        let process = || Status::read(id).and_then(|status| status.number("Tgid:"));
        self.running.entry(id).or_insert_with(|| process().unwrap_or_default());

        if self.count() > MOST_THREADS {
            // A thread that runs another program loses its id without a word.
            self.running.retain(|&id, _| Status::read(id).is_some());
            self.ended.retain(|&id| Status::read(id).is_some_and(|status| status.is_zombie()));
        }
        if self.count() > MOST_THREADS { Err(Breach::Threads) } else { Ok(()) }
    }

    /// The same for a thread of which we may hear only after its end.
    pub fn add_unless_ended(&mut self, id: Pid) -> Result<(), Breach> {
        if self.ended.contains(&id) { Ok(()) } else { self.add(id) }
    }

    pub fn note_end(&mut self, id: Pid) {
        self.running.remove(&id);
        self.ended.insert(id);
    }

    fn count(&self) -> usize {
        self.running.len() + self.ended.len()
    }

    pub fn memory_bytes(&self) -> u64 {
        let mut measured = BTreeSet::new();
        let mut total = 0;
        for (&id, process) in &self.running {
            // A process's first thread shows no memory if it has ended before the others.
            if !measured.contains(process)
                && let Some(bytes) = Status::read(id).and_then(|status| status.memory_bytes())
            {
                measured.insert(process);
                total += bytes;
            }
        }
        total
    }
}

/// What the kernel says of a thread.
struct Status(String);

impl Status {
    fn read(id: Pid) -> Option<Self> {
        // A thread can give itself a name that is not UTF-8.
        let bytes = fs::read(format!("/proc/{id}/status")).ok()?;
        Some(Self(String::from_utf8_lossy(&bytes).into()))
    }

    fn field(&self, name: &str) -> Option<&str> {
        self.0.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()
    }

    fn number(&self, name: &str) -> Option<u64> {
        self.field(name)?.parse().ok()
    }

    fn is_zombie(&self) -> bool {
        self.field("State:") == Some("Z")
    }

    fn memory_bytes(&self) -> Option<u64> {
        MEMORY_FIELDS.iter().map(|name| Some(self.number(name)? << 10)).sum()
    }
}
