//! What it costs to tell a crowd.

use anyhow::{Context, Result};

use super::{Plan, compared};
use crate::link::{Link, Transport};
use crate::report::Figure;
use crate::subject::{Kind, Subject};
use crate::table::{self, Table};

const SPECTATORS: usize = 5000;
const PLIES: usize = 60;

struct Show {
    subject: Subject,
    table: Table,
    crowd: Vec<Link>,
}

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let mut shows = [Show::open(plan, Kind::Relay).await?, Show::open(plan, Kind::Server).await?];
    let (mut each_us, plies) = ([0.0; 2], plan.size(PLIES));
    for _ in 0..plies {
        for (each_us, show) in each_us.iter_mut().zip(&mut shows) {
            *each_us += show.play().await? / plies as f64;
        }
    }
    Ok(compared("µs a delivery", each_us[0], each_us[1]).into())
}

impl Show {
    async fn open(plan: &Plan, kind: Kind) -> Result<Self> {
        let subject = plan.bench.start(kind, Transport::WebSocket)?;
        let table = Table::many(&subject, 1).await?.pop().context("no table")?;
        let spectator = async |_| {
            let mut link = subject.connect().await?;
            table::watch(&mut link, &table.script).await?;
            Ok(link)
        };
        let crowd = table::arrive(plan.size(SPECTATORS), spectator).await?;
        Ok(Self { subject, table, crowd })
    }

    /// The CPU time for each who hears one move. All hear it before the next, so no write has two.
    async fn play(&mut self) -> Result<f64> {
        let (before, script) = (self.subject.usage()?, self.table.script.clone());
        self.table.play().await?;
        for link in &mut self.crowd {
            script.check(&link.receive().await?, false)?;
        }
        Ok((self.subject.usage()?.cpu_us - before.cpu_us) / (self.crowd.len() + 2) as f64)
    }
}
