//! What seated players cost while they think.

use anyhow::{Result, bail};
use nimatron_server::Limits;
use tokio::time::sleep;

use super::{MANY_GAMES, Plan, compared};
use crate::link::{Link, Transport};
use crate::report::{Figure, figure};
use crate::subject::{Kind, Subject};
use crate::table::{self, Table};

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let (mut figures, mut cpu_us) = (Vec::new(), Vec::new());
    for transport in Transport::BOTH {
        for kind in Kind::BOTH {
            let name = kind.name();
            let mut subject = plan.bench.start(kind, transport)?;
            let empty = subject.usage()?.resident_bytes;
            let mut tables = Table::many(&subject, plan.size(MANY_GAMES)).await?;
            // Buffers that are allocated on first use must count too.
            table::play(&mut tables, 4).await?;
            let players = 2.0 * tables.len() as f64;
            let each = (subject.usage()?.resident_bytes - empty) / players / 1024.0;
            let each = figure(format!("{}, KiB a player: {name}", transport.name()), each);
            figures.push(if kind == Kind::Server { each.at_most(8.0) } else { each });
            if let Transport::WebSocket = transport {
                cpu_us.push(one_heartbeat(plan, &mut subject, tables).await? / players);
            }
        }
    }
    figures.extend(compared("WebSocket, µs a player in 10 s", cpu_us[0], cpu_us[1]));
    Ok(figures)
}

/// The CPU time in which each connection is pinged once, and answers.
async fn one_heartbeat(plan: &Plan, subject: &mut Subject, tables: Vec<Table>) -> Result<f64> {
    let period = Limits::default().heartbeat * plan.size(100) as u32 / 100;
    let links = tables.into_iter().flat_map(|table| table.seats);
    let watched = async {
        // The answers to pings that came during the set-up are not part of it.
        sleep(period / 10).await;
        let before = subject.usage()?;
        sleep(period).await;
        Ok(subject.usage()?.cpu_us - before.cpu_us)
    };
    tokio::select! {
        cpu_us = watched => cpu_us,
        Err(error) = table::together(links.map(listen)) => Err(error),
    }
}

async fn listen(mut link: Link) -> Result<()> {
    bail!("an idle player was sent {:?}", link.receive().await?)
}
