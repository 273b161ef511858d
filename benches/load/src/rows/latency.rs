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

/// Moves a second, at all the tables together. Some disks keep up with only the lower rate.
const RATES: [u32; 2] = [5000, 1000];
const SECONDS: u32 = 8;

/// So many moves, and the time from one to the next.
#[derive(Clone, Copy)]
struct Pace {
    moves: usize,
    gap: Duration,
}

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
    let mut figures = Vec::new();
    for rate in RATES {
        figures.extend(at_rate(plan, rate).await?);
    }
    Ok(figures)
}

async fn at_rate(plan: &Plan, rate: u32) -> Result<Vec<Figure>> {
    let pace =
        Pace { moves: plan.size((SECONDS * rate) as usize), gap: Duration::from_secs(1) / rate };
    let Pair { relay, server } = Pair::make(async |kind| latency(plan, kind, pace).await).await?;
    let commit_us = server.commit_us.context("the server has no commits")?;
    let extra_commits = (server.p99_us - relay.p99_us) / commit_us;

    // The driver keeps its core as busy as it did for the subjects.
    let disk_waits =
        tasks::without_sleeping(plan.launcher.disk_waits(pace.moves, pace.gap)).await?;
    let [disk_p50_us, disk_p99_us] = p50_and_p99_us(disk_waits);
    let figure = |name, value| figure(format!("{rate} a second, {name}"), value);
    Ok(vec![
        figure("p50, µs: relay", relay.p50_us),
        figure("p99, µs: relay", relay.p99_us),
        figure("p50, µs: server", server.p50_us),
        figure("p99, µs: server", server.p99_us),
        figure("p50, µs: the disk alone", disk_p50_us),
        figure("p99, µs: the disk alone", disk_p99_us),
        figure("mean commit, µs", commit_us),
        figure("p99 less the relay's, commits", extra_commits).at_most(3.0),
    ])
}

async fn latency(plan: &Plan, kind: Kind, pace: Pace) -> Result<Latency> {
    let subject = plan.launcher.start(kind, Transport::WebSocket)?;
    let tables = plan.warm_up(&subject, GAMES).await?;

    let before = subject.saved()?;
    let round_trips = open_loop(tables, pace).await?;
    let after = subject.saved()?;

    let [p50_us, p99_us] = p50_and_p99_us(round_trips);
    let commit_us = before.zip(after).map(|(before, after)| 1e6 * after.mean_commit_since(&before));
    Ok(Latency { p50_us, p99_us, commit_us })
}

fn p50_and_p99_us(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort();
    [50, 99].map(|rank| times[times.len() * rank / 100].as_secs_f64() * 1e6)
}

/// Has the tables make moves at a fixed pace, however slowly those are answered. Gives each move's
/// round trip, from when it was due.
async fn open_loop(tables: Vec<Table>, pace: Pace) -> Result<Vec<Duration>> {
    let mut senders = Vec::new();
    let mut games = Vec::new();
    for table in tables {
        let (sender, due_times) = mpsc::unbounded_channel();
        senders.push(sender);
        games.push(play_when_due(table, due_times));
    }

    let (timed, ()) = tokio::try_join!(tasks::run_all(games), schedule(senders, pace))?;
    Ok(timed.into_iter().flat_map(|timed| timed.round_trips).collect())
}

/// Sends each table in turn the time at which its next move is due, once that time has come.
async fn schedule(tables: Vec<UnboundedSender<Instant>>, pace: Pace) -> Result<()> {
    let mut due = Instant::now() + 100 * pace.gap;
    for table in tables.iter().cycle().take(pace.moves) {
        // This spins, since tokio's timers have a grain of a millisecond.
        while Instant::now() < due {
            tokio::task::yield_now().await;
        }
        table.send(due)?;
        due += pace.gap;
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
