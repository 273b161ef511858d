//! What a number of moves has cost a subject.

use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::subject::Subject;

/// A number of moves, and what they took in all.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    moves: f64,
    cpu_us: f64,
    seconds: f64,
    commits: f64,
    segments: f64,
}

impl Cost {
    /// Adds what it takes to play so many moves, and checks that a server has saved them all.
    pub async fn measure(
        &mut self,
        subject: &mut Subject,
        moves: usize,
        playing: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let saved_before = subject.saved()?;
        let segments_before = segments_sent()?;
        let usage_before = subject.usage()?;
        let began = Instant::now();

        playing.await?;

        let moves = moves as f64;
        self.moves += moves;
        self.seconds += began.elapsed().as_secs_f64();
        self.cpu_us += subject.usage()?.cpu_us - usage_before.cpu_us;
        self.segments += segments_sent()? - segments_before;
        if let (Some(before), Some(after)) = (saved_before, subject.saved()?) {
            let saved = after.moves - before.moves;
            ensure!(saved == moves, "{moves} moves were announced, and {saved} saved");
            self.commits += after.commits - before.commits;
        }
        Ok(())
    }

    pub fn us_a_move(&self) -> f64 {
        self.cpu_us / self.moves
    }

    pub fn moves_a_second(&self) -> f64 {
        self.moves / self.seconds
    }

    pub fn moves_a_commit(&self) -> f64 {
        self.moves / self.commits
    }

    pub fn segments_a_move(&self) -> f64 {
        self.segments / self.moves
    }
}

/// How many TCP segments this machine has sent. On loopback, that counts both directions.
fn segments_sent() -> Result<f64> {
    let counters = std::fs::read_to_string("/proc/net/snmp")?;
    let mut lines = counters.lines().filter(|line| line.starts_with("Tcp:"));
    let (names, values) = lines.next().zip(lines.next()).context("TCP has no counters")?;
    let mut named = names.split(' ').zip(values.split(' '));
    let (_, sent) = named.find(|&(name, _)| name == "OutSegs").context("TCP has no OutSegs")?;
    Ok(sent.parse()?)
}
