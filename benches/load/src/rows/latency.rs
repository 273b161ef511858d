//! The round trip of a move in an open loop: timed from when it was due, however late it was sent.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::pair::Pair;
use super::plan::{GAMES, Plan};
use crate::connection::Transport;
use crate::driver::{Table, tasks};
use crate::report::{Figure, figure};
use crate::subject::Kind;

/// The time from one move to the next, whichever tables they are at.
const GAP: Duration = Duration::from_micros(200);
const MOVES: usize = 40_000;

struct Latency {
    p50_us: f64,
    p99_us: f64,
    /// The mean time of a commit meanwhile. A relay has none.
    commit_us: Option<f64>,
}

/// A table that has played its share, with the round trip of each move.
struct Timed {
    /// It stays open, since closing it would load the subject while others are being timed.
    _table: Table,
    round_trips: Vec<Duration>,
}

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let Pair { relay, server } = Pair::make(async |kind| latency(plan, kind).await).await?;
    let commit_us = server.commit_us.context("the server has no commits")?;
    let extra_commits = (server.p99_us - relay.p99_us) / commit_us;

    // The driver keeps its core as busy as it did for the subjects.
    let disk_waits =
        tasks::without_sleeping(plan.launcher.disk_waits(plan.size(MOVES), GAP)).await?;
    let [disk_p50_us, disk_p99_us] = p50_and_p99_us(disk_waits);
    Ok(vec![
        figure("p50, µs: relay", relay.p50_us),
        figure("p99, µs: relay", relay.p99_us),
        figure("p50, µs: server", server.p50_us),
        figure("p99, µs: server", server.p99_us),
        figure("p50, µs: the disk alone", disk_p50_us),
        figure("p99, µs: the disk alone", disk_p99_us),
        figure("mean commit, µs", commit_us),
        figure("p99 over the relay's, in commits", extra_commits).at_most(3.0),
    ])
}

async fn latency(plan: &Plan, kind: Kind) -> Result<Latency> {
    let subject = plan.launcher.start(kind, Transport::WebSocket)?;
    let tables = plan.warm_up(&subject, GAMES).await?;

    let before = subject.saved()?;
    let round_trips = open_loop(tables, plan.size(MOVES)).await?;
    let after = subject.saved()?;

    let [p50_us, p99_us] = p50_and_p99_us(round_trips);
    let commit_us = before.zip(after).map(|(before, after)| {
        1e6 * (after.seconds - before.seconds) / (after.commits - before.commits)
    });
    Ok(Latency { p50_us, p99_us, commit_us })
}

fn p50_and_p99_us(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort();
    [50, 99].map(|rank| times[times.len() * rank / 100].as_secs_f64() * 1e6)
}

/// Plays this many moves at a fixed rate, and gives the round trip of each.
async fn open_loop(tables: Vec<Table>, moves: usize) -> Result<Vec<Duration>> {
    let mut senders = Vec::new();
    let mut games = Vec::new();
    for table in tables {
        let (sender, due_times) = mpsc::unbounded_channel();
        senders.push(sender);
        games.push(play_when_due(table, due_times));
    }

    let (timed, ()) = tokio::try_join!(tasks::run_all(games), schedule(senders, moves))?;
    Ok(timed.into_iter().flat_map(|timed| timed.round_trips).collect())
}

/// Sends each table in turn the time at which its next move is due, once that time has come.
async fn schedule(tables: Vec<UnboundedSender<Instant>>, moves: usize) -> Result<()> {
    let mut due = Instant::now() + 100 * GAP;
    for table in tables.iter().cycle().take(moves) {
        // This spins, since tokio's timers have a grain of a millisecond.
        while Instant::now() < due {
            tokio::task::yield_now().await;
        }
        table.send(due)?;
        due += GAP;
    }
    Ok(())
}

async fn play_when_due(
    mut table: Table,
    mut due_times: UnboundedReceiver<Instant>,
) -> Result<Timed> {
    let mut round_trips = Vec::new();
    while let Some(due) = due_times.recv().await {
        table.play().await?;
        round_trips.push(due.elapsed());
    }
    Ok(Timed { _table: table, round_trips })
}
