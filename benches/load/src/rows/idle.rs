//! What seated players cost while they think.

use anyhow::{Result, bail, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use nimatron_server::Limits;
use serde_json::json;
use tokio::time::sleep;

use super::pair::Pair;
use super::plan::{MANY_GAMES, Plan};
use crate::connection::{Connection, Transport};
use crate::driver::{Table, table, tasks};
use crate::report::{Figure, figure};
use crate::subject::{Kind, Subject};

const MOST_KIB_A_PLAYER: f64 = 6.0;

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for transport in Transport::BOTH {
        let costs = Pair::make(async |kind| costs(plan, kind, transport).await).await?;
        let name = transport.name();

        let [relay, server] =
            costs.map(|costs| costs.kib).figures(&format!("{name}, KiB a player"));
        figures.extend([relay, server.at_most(MOST_KIB_A_PLAYER)]);
        if let Some(kib) = costs.server.kib_after_lobby {
            figures.push(
                figure(format!("{name}, after a full lobby"), kib).at_most(MOST_KIB_A_PLAYER),
            );
        }
        if let Some((relay, server)) = costs.relay.heartbeat_us.zip(costs.server.heartbeat_us) {
            let heartbeat_us = Pair { relay, server };
            figures.extend(heartbeat_us.comparison(&format!("{name}, µs a player in 10 s"), 1.5));
        }
    }
    Ok(figures)
}

/// What each idle player costs a subject.
struct Costs {
    kib: f64,
    /// Only a server has a lobby.
    kib_after_lobby: Option<f64>,
    /// Only a WebSocket is pinged by both subjects.
    heartbeat_us: Option<f64>,
}

async fn costs(plan: &Plan, kind: Kind, transport: Transport) -> Result<Costs> {
    let mut players = IdlePlayers::seat(plan, kind, transport).await?;
    let mut costs = Costs { kib: players.kib_each()?, kib_after_lobby: None, heartbeat_us: None };
    if kind == Kind::Server {
        players.look_at_the_lobby().await?;
        costs.kib_after_lobby = Some(players.kib_each()?);
    }
    if let Transport::WebSocket = transport {
        costs.heartbeat_us = Some(players.heartbeat_us_each(plan).await?);
    }
    Ok(costs)
}

/// Players who have made a few moves on a subject, and now make none.
struct IdlePlayers {
    connections: Vec<Connection>,
    subject: Subject,
    /// The subject's memory before they came.
    empty_bytes: f64,
}

impl IdlePlayers {
    async fn seat(plan: &Plan, kind: Kind, transport: Transport) -> Result<Self> {
        let mut subject = plan.launcher.start(kind, transport)?;
        let empty_bytes = subject.usage()?.resident_bytes;

        let mut tables = Table::open_many(&subject, plan.size(MANY_GAMES)).await?;
        // Buffers that are allocated on first use must count too.
        table::play_all(&mut tables, 4).await?;

        let connections = tables.into_iter().flat_map(|table| table.seats).collect();
        Ok(Self { connections, subject, empty_bytes })
    }

    /// How much the subject's memory has grown for each of them.
    fn kib_each(&mut self) -> Result<f64> {
        let added_bytes = self.subject.usage()?.resident_bytes - self.empty_bytes;
        Ok(added_bytes / self.connections.len() as f64 / 1024.0)
    }

    /// Has each of them ask for the lobby once. All have a game, so its lists are full.
    async fn look_at_the_lobby(&mut self) -> Result<()> {
        let looks = self.connections.iter_mut().map(async |connection| {
            connection.send(json!({"type": "lobby", "follow": false}).to_string()).await?;
            let answer = connection.receive().await?;
            ensure!(answer.starts_with(br#"{"type":"lobby""#), "no lobby, but {answer:?}");
            Ok(())
        });
        stream::iter(looks).buffer_unordered(tasks::SET_UP_AT_ONCE).try_collect().await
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
