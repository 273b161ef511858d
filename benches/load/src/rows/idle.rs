//! What seated players cost while they think.

use anyhow::{Result, bail};
use nimatron_server::Limits;
use tokio::time::sleep;

use super::pair::Pair;
use super::plan::{MANY_GAMES, Plan};
use crate::connection::{Connection, Transport};
use crate::driver::{Table, table, tasks};
use crate::report::Figure;
use crate::subject::{Kind, Subject};

const MOST_KIB_A_PLAYER: f64 = 8.0;

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    struct Costs {
        kib: f64,
        heartbeat_us: f64,
    }

    let websocket = Pair::make(async |kind| {
        let players = IdlePlayers::seat(plan, kind, Transport::WebSocket).await?;
        Ok(Costs { kib: players.kib_each, heartbeat_us: players.heartbeat_us_each(plan).await? })
    })
    .await?;
    let tcp_kib = Pair::make(async |kind| {
        let players = IdlePlayers::seat(plan, kind, Transport::Tcp).await?;
        Ok(players.kib_each)
    })
    .await?;

    let mut figures = Vec::new();
    figures.extend(memory_figures(Transport::WebSocket, &websocket.map(|costs| costs.kib)));
    figures.extend(memory_figures(Transport::Tcp, &tcp_kib));
    let heartbeat_us = websocket.map(|costs| costs.heartbeat_us);
    figures.extend(heartbeat_us.comparison("WebSocket, µs a player in 10 s"));
    Ok(figures)
}

fn memory_figures(transport: Transport, kib: &Pair<f64>) -> [Figure; 2] {
    let [relay, server] = kib.figures(&format!("{}, KiB a player", transport.name()));
    [relay, server.at_most(MOST_KIB_A_PLAYER)]
}

/// Players who have made a few moves on a subject, and now make none.
struct IdlePlayers {
    connections: Vec<Connection>,
    subject: Subject,
    /// How much the subject's memory has grown for each of them.
    kib_each: f64,
}

impl IdlePlayers {
    async fn seat(plan: &Plan, kind: Kind, transport: Transport) -> Result<Self> {
        let mut subject = plan.launcher.start(kind, transport)?;
        let empty_bytes = subject.usage()?.resident_bytes;

        let mut tables = Table::open_many(&subject, plan.size(MANY_GAMES)).await?;
        // Buffers that are allocated on first use must count too.
        table::play_all(&mut tables, 4).await?;
        let added_bytes = subject.usage()?.resident_bytes - empty_bytes;

        let connections: Vec<_> = tables.into_iter().flat_map(|table| table.seats).collect();
        let kib_each = added_bytes / connections.len() as f64 / 1024.0;
        Ok(Self { connections, subject, kib_each })
    }

    /// The CPU time for each player, over the period in which each is pinged once and answers.
    async fn heartbeat_us_each(mut self, plan: &Plan) -> Result<f64> {
        let period = Limits::default().heartbeat * plan.size(100) as u32 / 100;
        let players = self.connections.len() as f64;

        let measuring = async {
            // The answers to pings that came during the set-up are not part of it.
            sleep(period / 10).await;
            let before = self.subject.usage()?;
            sleep(period).await;
            Ok((self.subject.usage()?.cpu_us - before.cpu_us) / players)
        };
        let answering = tasks::run_all(self.connections.into_iter().map(answer_pings));
        tokio::select! {
            cpu_us = measuring => cpu_us,
            Err(error) = answering => Err(error),
        }
    }
}

async fn answer_pings(mut connection: Connection) -> Result<()> {
    let message = connection.receive().await?;
    bail!("an idle player was sent {message:?}")
}
