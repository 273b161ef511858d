//! Whether finished games leave anything behind in memory, and what they take on disk.

use anyhow::{Result, ensure};
use nimatron_protocol::Message;

use super::Plan;
use crate::connection::Transport;
use crate::driver::{Table, tasks};
use crate::report::{Figure, figure};
use crate::subject::Kind;

const TABLES: usize = 500;
const GAMES_A_TABLE: usize = 2000;
const MIB: f64 = (1 << 20) as f64;

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let mut subject = plan.launcher.start(Kind::Server, Transport::WebSocket)?;
    let mut tables =
        tasks::set_up_many(plan.size(TABLES), async || Table::connect(&subject).await).await?;

    // The usage is taken at the start, and after each tenth of the games.
    let tenth = plan.size(GAMES_A_TABLE / 10);
    let mut usage = vec![subject.usage()?];
    for _ in 0..10 {
        tables = tasks::run_all(tables.into_iter().map(|table| play(table, tenth))).await?;
        usage.push(subject.usage()?);
    }

    let games = (10 * tenth * tables.len()) as f64;
    let mib_after = |tenths: usize| usage[tenths].resident_bytes / MIB;
    Ok(vec![
        figure("games", games),
        figure("MiB after a tenth of them", mib_after(1)),
        figure("MiB after half", mib_after(5)),
        figure("MiB after all", mib_after(10)),
        figure("growth from the tenth", mib_after(10) / mib_after(1)).at_most(1.1),
        figure("µs a game", (usage[10].cpu_us - usage[0].cpu_us) / games),
        figure("bytes stored a game", subject.stop()? as f64 / games),
    ])
}

/// Plays games of three moves, one after another.
async fn play(mut table: Table, games: usize) -> Result<Table> {
    for _ in 0..games {
        table.start_game(1).await?;
        for _ in 0..3 {
            table.play().await?;
        }
        for seat in &mut table.seats {
            let message = seat.receive_message().await?;
            let is_won = matches!(&message, Message::Ended(ended) if ended.result.winners == [0]);
            ensure!(is_won, "no win for the first seat, but {message:?}");
        }
    }
    Ok(table)
}
