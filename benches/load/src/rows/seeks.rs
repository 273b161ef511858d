//! Whether matching and the lobby cost each player more when there are more players.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use nimatron_protocol::Status;
use serde::Deserialize;
use serde_json::json;

use super::Plan;
use crate::link::{Link, Transport};
use crate::report::{Figure, figure};
use crate::subject::Kind;
use crate::table;

/// The little that is read of each message: a lobby is large, and there are many.
#[derive(Deserialize)]
struct Heard {
    r#type: String,
    playing_count: Option<usize>,
    game: Option<String>,
    status: Option<Status>,
}

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let ((few, _), (many, kib)) = (cost(plan, 1250).await?, cost(plan, 5000).await?);
    Ok(vec![
        figure("µs a player, of 2,500", few),
        figure("µs a player, of 10,000", many),
        figure("growth (1 is in step, 4 is the square)", many / few).at_most(1.5),
        figure("KiB a player afterwards, of 10,000", kib),
    ])
}

/// The CPU time and the memory for each player.
///
/// Each seek fits one other, and the first of every pair seeks before any second, so the pool
/// fills with seeks that do not fit.
async fn cost(plan: &Plan, games: usize) -> Result<(f64, f64)> {
    let (mut subject, games) =
        (plan.bench.start(Kind::Server, Transport::WebSocket)?, plan.size(games));
    let links = table::arrive(2 * games, async |_| subject.connect().await).await?;
    let before = subject.usage()?;
    let seekers =
        links.into_iter().zip(0..).map(|(link, number)| seek(link, number % games, games));
    let seated = table::together(seekers).await?;
    let (after, players) = (subject.usage()?, seated.len() as f64);
    let mut tables = HashMap::<_, usize>::new();
    for (_, pair, code) in &seated {
        *tables.entry((pair, code)).or_default() += 1;
    }
    ensure!(tables.values().all(|&players| players == 2), "seeks met that do not fit");
    Ok(((after.cpu_us - before.cpu_us) / players, after.resident_bytes / players / 1024.0))
}

/// Follows the lobby and seeks, until it has a game and the lobby shows that all have one.
async fn seek(mut link: Link, pair: usize, games: usize) -> Result<(Link, usize, String)> {
    link.send(json!({"type": "lobby"}).to_string()).await?;
    let clock = json!({"initial_ms": 3_600_000 + pair});
    link.send(json!({"type": "seek", "clock": clock}).to_string()).await?;
    let (mut game, mut all_play) = (None, false);
    loop {
        let message = link.receive().await?;
        let heard: Heard = serde_json::from_slice(&message)?;
        match heard.r#type.as_str() {
            "lobby" => all_play = heard.playing_count == Some(games),
            "seeking" => {}
            "state" if heard.status == Some(Status::Playing) => game = heard.game,
            _ => bail!("a seeker was sent {message:?}"),
        }
        if let Some(code) = game.take_if(|_| all_play) {
            return Ok((link, pair, code));
        }
    }
}
