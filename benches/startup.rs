//! How long the program takes to be ready on a large store: `cargo bench --bench startup`.
//!
//! The store is filled by playing. `NIMATRON_GAMES` says how many games are finished.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nimatron_client::{Client, Event, Options, Route, calls};
use nimatron_protocol::{
    Create, Ending, Hello, Level, Message, Move, Play, Position, Request, SeatRequest,
};
use nimatron_server::{Config, Server};
use tokio::task::JoinSet;

/// Each player also leaves one game unfinished.
const PLAYERS: u64 = 1000;
const DEFAULT_GAMES: u64 = 1_000_000;
const STARTS: usize = 10;

#[tokio::main]
async fn main() -> Result<()> {
    let games = match std::env::var("NIMATRON_GAMES") {
        Ok(games) => games.parse()?,
        Err(_) => DEFAULT_GAMES,
    };
    let games_each = games / PLAYERS;

    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    fill(data.path(), games_each).await?;
    let megabytes = data.path().join("nimatron.db").metadata()?.len() / 1_000_000;
    println!("{} finished and {PLAYERS} unfinished games, {megabytes} MB", games_each * PLAYERS);

    let mut times = Vec::new();
    for _ in 0..STARTS {
        times.push(time_start(data.path())?);
    }
    times.sort();
    println!("ready in {:.0?} (median), {:.0?} (slowest)", times[STARTS / 2], times[STARTS - 1]);
    Ok(())
}

async fn fill(data: &Path, games_each: u64) -> Result<()> {
    let server = Server::open(Config::new(data))?;
    let connector = server.local_connector();
    let route = Route::Local(Arc::new(move || connector.connect()));

    let players: JoinSet<_> = (0..PLAYERS).map(|_| play(route.clone(), games_each)).collect();
    let mut results = Vec::new();
    server.run(async { results = players.join_all().await }).await?;
    results.into_iter().collect()
}

/// Plays games of two moves against the AI, and then begins one more.
async fn play(route: Route, games: u64) -> Result<()> {
    let (mut client, _) = Client::connect(Options::new(route, Hello::builder().build())).await?;
    let create = Create::builder()
        .position(Position::nim([1, 1], Ending::Normal))
        .seats(vec![SeatRequest::Me, SeatRequest::Ai { level: Level::Hard }])
        .build();

    for _ in 0..games {
        let state = client.call(calls::create(create.clone())).await?;
        let play = Play::new(state.game, 0, Move::Take { heap: 0, take: 1 });
        client.ask(Request::Move(play)).await?;
        while !matches!(client.next().await?, Event::Message { message: Message::Ended(_), .. }) {}
    }
    client.call(calls::create(create)).await?;
    Ok(())
}

/// The time to the first line. The server is then killed, so each later start follows a crash.
fn time_start(data: &Path) -> Result<Duration> {
    let began = Instant::now();
    let mut server = Command::new(env!("CARGO_BIN_EXE_nimatron"))
        .args(["serve", "--listen", "127.0.0.1:0", "--log", "warn", "--data"])
        .arg(data)
        .stdout(Stdio::piped())
        .spawn()?;
    let output = server.stdout.take().context("the server has no output")?;
    let first_line = BufReader::new(output).lines().next();
    let took = began.elapsed();

    server.kill()?;
    server.wait()?;
    let first_line = first_line.context("the server printed nothing")??;
    ensure!(first_line.starts_with("listening on"), "the server printed {first_line}");
    Ok(took)
}
