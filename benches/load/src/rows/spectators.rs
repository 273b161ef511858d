//! What it costs to send a move to many spectators.

use anyhow::Result;

use super::Plan;
use super::pair::Pair;
use crate::connection::{Connection, Transport};
use crate::driver::{Receiver, Table, table, tasks};
use crate::report::Figure;
use crate::subject::{Kind, Subject};

const SPECTATORS: usize = 5000;
const PLIES: usize = 60;

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let mut games = Pair::make(async |kind| WatchedGame::open(plan, kind).await).await?;

    let plies = plan.size(PLIES);
    let mut total_us = Pair { relay: 0.0, server: 0.0 };
    for _ in 0..plies {
        total_us.relay += games.relay.play().await?;
        total_us.server += games.server.play().await?;
    }

    let mean_us = total_us.map(|total| total / plies as f64);
    Ok(mean_us.comparison("µs a delivery", 1.5).into())
}

/// The one game on a subject, with its spectators.
struct WatchedGame {
    subject: Subject,
    table: Table,
    spectators: Vec<Connection>,
}

impl WatchedGame {
    async fn open(plan: &Plan, kind: Kind) -> Result<Self> {
        let subject = plan.launcher.start(kind, Transport::WebSocket)?;
        let table = Table::open(&subject).await?;

        let add_spectator = async || {
            let mut connection = subject.connect().await?;
            table::watch(&mut connection, &table.script).await?;
            Ok(connection)
        };
        let spectators = tasks::set_up_many(plan.size(SPECTATORS), add_spectator).await?;
        Ok(Self { subject, table, spectators })
    }

    /// Plays one move, and gives the CPU time for each who receives it.
    ///
    /// All receive it before the next is played, so no write holds two moves.
    async fn play(&mut self) -> Result<f64> {
        let before = self.subject.usage()?;
        let script = self.table.script.clone();

        self.table.play().await?;
        for spectator in &mut self.spectators {
            script.check(&spectator.receive().await?, Receiver::Other)?;
        }

        let deliveries = self.spectators.len() + self.table.seats.len();
        Ok((self.subject.usage()?.cpu_us - before.cpu_us) / deliveries as f64)
    }
}
