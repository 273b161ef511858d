//! What it costs to tell a crowd.

use anyhow::{Context, Result};

use super::{Plan, compared};
use crate::link::Transport;
use crate::report::Figure;
use crate::subject::Kind;
use crate::table::{self, Table};

const SPECTATORS: usize = 5000;
const PLIES: usize = 60;

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let (relay, server) = (delivery(plan, Kind::Relay).await?, delivery(plan, Kind::Server).await?);
    Ok(compared("µs a delivery", relay, server).into())
}

async fn delivery(plan: &Plan, kind: Kind) -> Result<f64> {
    let mut subject = plan.bench.start(kind, Transport::WebSocket)?;
    let mut table = Table::many(&subject, 1).await?.pop().context("no table")?;
    let spectator = async |_| {
        let mut link = subject.connect().await?;
        table::watch(&mut link, &table.script).await?;
        Ok(link)
    };
    let mut crowd = table::arrive(plan.size(SPECTATORS), spectator).await?;
    let (before, plies) = (subject.usage()?, plan.size(PLIES));
    for _ in 0..plies {
        let script = table.script.clone();
        table.play().await?;
        // All hear one move before the next is made, so no write carries two.
        for link in &mut crowd {
            script.check(&link.receive().await?, false)?;
        }
    }
    Ok((subject.usage()?.cpu_us - before.cpu_us) / (plies * (crowd.len() + 2)) as f64)
}
