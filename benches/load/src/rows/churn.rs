//! Whether finished games leave anything behind in memory, and what they take on disk.

use anyhow::{Result, ensure};
use nimatron_protocol::Message;

use super::Plan;
use crate::link::Transport;
use crate::report::{Figure, figure};
use crate::subject::Kind;
use crate::table::{self, Table};

const TABLES: usize = 500;
const GAMES_A_TABLE: usize = 2000;
const MIB: f64 = (1 << 20) as f64;

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let mut subject = plan.bench.start(Kind::Server, Transport::WebSocket)?;
    let mut tables =
        table::arrive(plan.size(TABLES), async |_| Table::connect(&subject).await).await?;
    let (tenth, mut usage) = (plan.size(GAMES_A_TABLE / 10), vec![subject.usage()?]);
    for _ in 0..10 {
        tables = table::together(tables.into_iter().map(|table| play(table, tenth))).await?;
        usage.push(subject.usage()?);
    }
    let games = (10 * tenth * tables.len()) as f64;
    let [early, half, late] = [1, 5, 10].map(|tenths| usage[tenths].resident_bytes);
    Ok(vec![
        figure("games", games),
        figure("MiB after a tenth of them", early / MIB),
        figure("MiB after half", half / MIB),
        figure("MiB after all", late / MIB),
        figure("growth from the tenth", late / early).at_most(1.1),
        figure("µs a game", (usage[10].cpu_us - usage[0].cpu_us) / games),
        figure("bytes stored a game", subject.stop()? as f64 / games),
    ])
}

/// Games of three moves, one after another.
async fn play(mut table: Table, games: usize) -> Result<Table> {
    for _ in 0..games {
        table.begin(1).await?;
        for _ in 0..3 {
            table.play().await?;
        }
        for seat in &mut table.seats {
            let heard = seat.message().await?;
            let is_won = matches!(&heard, Message::Ended(ended) if ended.result.winners == [0]);
            ensure!(is_won, "no win for the first seat, but {heard:?}");
        }
    }
    Ok(table)
}
