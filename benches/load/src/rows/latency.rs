//! The round trip of a move in an open loop: timed from when it was due, however late it was sent.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::mpsc;

use super::{GAMES, Plan, WARM_UP_PLIES};
use crate::link::Transport;
use crate::report::{Figure, figure};
use crate::subject::Kind;
use crate::table::{self, Table};

const GAP: Duration = Duration::from_micros(200);
const MOVES: usize = 40_000;

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let (mut figures, mut p99_us, mut commit_us) = (Vec::new(), Vec::new(), 0.0);
    for kind in Kind::BOTH {
        let name = kind.name();
        let subject = plan.bench.start(kind, Transport::WebSocket)?;
        let mut tables = Table::many(&subject, plan.size(GAMES)).await?;
        table::play(&mut tables, plan.size(WARM_UP_PLIES)).await?;
        let before = subject.saved()?;
        let mut trips = open_loop(tables, plan.size(MOVES)).await?;
        if let Some((before, after)) = before.zip(subject.saved()?) {
            commit_us = 1e6 * (after.seconds - before.seconds) / (after.commits - before.commits);
        }
        trips.sort();
        let [p50, p99] = [50, 99].map(|rank| trips[trips.len() * rank / 100].as_secs_f64() * 1e6);
        figures.push(figure(format!("p50, µs: {name}"), p50));
        figures.push(figure(format!("p99, µs: {name}"), p99));
        p99_us.push(p99);
    }
    let extra = (p99_us[1] - p99_us[0]) / commit_us;
    figures.push(figure("mean commit, µs", commit_us));
    figures.push(figure("p99 over the relay's, in commits", extra).at_most(3.0));
    Ok(figures)
}

async fn open_loop(tables: Vec<Table>, moves: usize) -> Result<Vec<Duration>> {
    let (cues, queues): (Vec<_>, Vec<_>) = tables.iter().map(|_| mpsc::unbounded_channel()).unzip();
    let players = tables.into_iter().zip(queues).map(|(mut table, mut queue)| async move {
        let mut trips = Vec::new();
        while let Some(due) = queue.recv().await {
            table.play().await?;
            trips.push(Instant::now() - due);
        }
        // Closing it now would load the subject while others are still being timed.
        Ok((table, trips))
    });
    let pacer = async move {
        let mut due = Instant::now() + 100 * GAP;
        for cue in cues.iter().cycle().take(moves) {
            // Spins, since tokio's timers have a grain of a millisecond.
            while Instant::now() < due {
                tokio::task::yield_now().await;
            }
            cue.send(due)?;
            due += GAP;
        }
        Ok(())
    };
    let (played, ()) = tokio::try_join!(table::together(players), pacer)?;
    Ok(played.into_iter().flat_map(|(_, trips)| trips).collect())
}
