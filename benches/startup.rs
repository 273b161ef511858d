//! How long the program takes to be ready on a large store: `cargo bench --bench startup`.
//!
//! The store is filled by playing. `NIMATRON_GAMES` says how many games are finished.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use nimatron_client::{Client, Event, Options, Route};
use nimatron_protocol::{Ending, Hello, Message, Position, Request};
use nimatron_server::{Config, Server};
use serde_json::json;
use tokio::task::JoinSet;

/// Each also leaves one game unfinished.
const PLAYERS: u64 = 1000;
const USUAL_GAMES: u64 = 1_000_000;
const STARTS: usize = 10;

#[tokio::main]
async fn main() -> Result<()> {
    let games = std::env::var("NIMATRON_GAMES").map_or(Ok(USUAL_GAMES), |games| games.parse())?;
    let (data, each) = (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?, games / PLAYERS);
    fill(data.path(), each).await?;
    let megabytes = data.path().join("nimatron.db").metadata()?.len() / 1_000_000;
    println!("{} finished and {PLAYERS} unfinished games, {megabytes} MB", each * PLAYERS);
    let mut times = (0..STARTS).map(|_| start(data.path())).collect::<Result<Vec<_>>>()?;
    times.sort();
    println!("ready in {:.0?} (median), {:.0?} (slowest)", times[STARTS / 2], times[STARTS - 1]);
    Ok(())
}

async fn fill(data: &Path, each: u64) -> Result<()> {
    let server = Server::open(Config::new(data))?;
    let connector = server.local_connector();
    let route = Route::Local(Arc::new(move || connector.connect()));
    let players: JoinSet<_> = (0..PLAYERS).map(|_| play(route.clone(), each)).collect();
    let mut played = Vec::new();
    server.run(async { played = players.join_all().await }).await?;
    played.into_iter().collect()
}

/// Games of two moves against the AI.
async fn play(route: Route, games: u64) -> Result<()> {
    let (mut client, _) = Client::connect(Options::new(route, Hello::builder().build())).await?;
    let create: Request = serde_json::from_value(json!({
        "type": "create",
        "position": Position::nim([1, 1], Ending::Normal),
        "seats": [{"kind": "me"}, {"kind": "ai", "level": "hard"}],
    }))?;
    for _ in 0..games {
        let Message::State(state) = client.ask(create.clone()).await? else {
            anyhow::bail!("no game was made");
        };
        let take = json!({"heap": 0, "take": 1});
        let play = json!({"type": "move", "game": state.game, "ply": 0, "move": take});
        client.ask(serde_json::from_value(play)?).await?;
        while !matches!(client.next().await?, Event::Message { message: Message::Ended(_), .. }) {}
    }
    client.ask(create).await?;
    Ok(())
}

/// The time to the first line. The server is then killed, so each later start follows a crash.
fn start(data: &Path) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nimatron"));
    command.args(["serve", "--listen", "127.0.0.1:0", "--log", "warn", "--data"]).arg(data);
    let (began, mut server) = (Instant::now(), command.stdout(Stdio::piped()).spawn()?);
    let first = server.stdout.take().and_then(|out| BufReader::new(out).lines().next());
    let took = began.elapsed();
    server.kill()?;
    server.wait()?;
    ensure!(first.transpose()?.is_some_and(|line| line.starts_with("listening on")), "no start");
    Ok(took)
}
