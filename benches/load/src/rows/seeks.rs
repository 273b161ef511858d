//! Whether matching and the lobby cost each player more when there are more players.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use nimatron_protocol::Status;
use serde::Deserialize;
use serde_json::json;

use super::Plan;
use crate::connection::{Connection, Transport};
use crate::driver::tasks;
use crate::report::{Figure, figure};
use crate::subject::Kind;

/// The little that is read of each message: a lobby is large, and there are many.
#[derive(Deserialize)]
struct Summary {
    r#type: String,
    playing_count: Option<usize>,
    game: Option<String>,
    status: Option<Status>,
}

/// What one player costs the server.
struct Cost {
    cpu_us: f64,
    kib: f64,
}

/// A player whose seek has been matched.
struct Seated {
    _connection: Connection,
    /// The number of the pair of seeks that theirs was one of.
    pair: usize,
    game: String,
}

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let few = cost(plan, plan.size(1250)).await?;
    let many = cost(plan, plan.size(5000)).await?;
    Ok(vec![
        figure("µs a player, of 2,500", few.cpu_us),
        figure("µs a player, of 10,000", many.cpu_us),
        figure("growth (1 is in step, 4 is the square)", many.cpu_us / few.cpu_us).at_most(1.2),
        figure("KiB a player afterwards, of 10,000", many.kib),
    ])
}

/// Has the players of this many games all seek at once.
///
/// Each seek fits one other, and the first of every pair seeks before any second, so the pool
/// fills with seeks that do not fit.
async fn cost(plan: &Plan, games: usize) -> Result<Cost> {
    let mut subject = plan.launcher.start(Kind::Server, Transport::WebSocket)?;
    let connections = tasks::set_up_many(2 * games, async || subject.connect().await).await?;
    let seeks = connections
        .into_iter()
        .enumerate()
        .map(|(number, connection)| seek(connection, number % games, games));

    let before = subject.usage()?;
    let seated = tasks::run_all(seeks).await?;
    let after = subject.usage()?;

    let mut pairs_in_games = HashMap::<_, usize>::new();
    for player in &seated {
        *pairs_in_games.entry((player.pair, &player.game)).or_default() += 1;
    }
    ensure!(pairs_in_games.values().all(|&players| players == 2), "seeks met that do not fit");

    let players = seated.len() as f64;
    Ok(Cost {
        cpu_us: (after.cpu_us - before.cpu_us) / players,
        kib: after.resident_bytes / players / 1024.0,
    })
}

/// Follows the lobby and seeks, until it has a game and the lobby shows that all have one.
async fn seek(mut connection: Connection, pair: usize, games: usize) -> Result<Seated> {
    // Each pair has a clock of its own.
    let clock = json!({"initial_ms": 3_600_000 + pair});
    connection.send(json!({"type": "lobby"}).to_string()).await?;
    connection.send(json!({"type": "seek", "clock": clock}).to_string()).await?;

    let mut game = None;
    let mut all_are_playing = false;
    loop {
        let message = connection.receive().await?;
        let summary: Summary = serde_json::from_slice(&message)?;
        match summary.r#type.as_str() {
            "lobby" => all_are_playing = summary.playing_count == Some(games),
            "seeking" => {}
            "state" if summary.status == Some(Status::Playing) => game = summary.game,
            _ => bail!("a seeker was sent {message:?}"),
        }
        if all_are_playing && let Some(game) = game {
            return Ok(Seated { _connection: connection, pair, game });
        }
    }
}
