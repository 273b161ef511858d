//! How long a round of a large Swiss tournament takes to begin, and whether other games wait for it.
//!
//! Every game of the tournament is resigned at once, so its rounds follow each other with no rest.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use futures::future::try_join_all;
use nimatron_protocol::{Incoming, Message, State};
use serde_json::json;

use super::Plan;
use crate::connection::{Connection, Transport};
use crate::driver::innocents::Innocents;
use crate::report::{Figure, figure};

const ENTRANTS: usize = 1000;
const ROUNDS: usize = 30;

/// One address may not have a thousand connections.
const ENTRANTS_AN_ADDRESS: usize = 250;

/// When one entrant heard of their match in a round, and when they last resigned in it.
struct Times {
    paired: Instant,
    resigned: Option<Instant>,
}

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let folder = plan.launcher.new_folder()?;
    let server = plan.serve(folder.path())?;
    let mut innocents = Innocents::connect(Ipv4Addr::LOCALHOST, server.address).await?;

    // The entrants have a thread of their own, so that their reading delays no innocent.
    let address = server.address;
    let count = plan.size(ENTRANTS);
    let rounds = if plan.brief { 2 } else { ROUNDS };
    let tournament = tokio::task::spawn_blocking(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(hold_tournament(address, count, rounds))
    });

    let mut moves = Vec::new();
    while moves.is_empty() || !tournament.is_finished() {
        let waits = innocents.play(plan.time(Duration::from_secs(1))).await;
        ensure!(waits.failures.is_empty(), "the innocents cannot play");
        moves.extend(waits.moves);
    }
    let mut round_waits = tournament.await??;
    round_waits.sort_unstable();
    moves.sort_unstable();

    let percentile_ms = |sorted: &[Duration], rank: usize| {
        sorted[(sorted.len() - 1) * rank / 100].as_secs_f64() * 1e3
    };
    Ok(vec![
        figure("ms until a round's last match begins, p50", percentile_ms(&round_waits, 50)),
        figure("the same, in the slowest round", percentile_ms(&round_waits, 100)).at_most(1000.0),
        figure("another game's move p50, ms", percentile_ms(&moves, 50)),
        figure("another game's move p99, ms", percentile_ms(&moves, 99)).at_most(25.0),
        figure("its slowest move, ms", percentile_ms(&moves, 100)),
    ])
}

/// Gives for each round the time from the request that ended the one before to its last match.
async fn hold_tournament(server: SocketAddr, count: usize, rounds: usize) -> Result<Vec<Duration>> {
    let mut organiser = connect(server, 0).await?;
    let organise = json!({"type": "organise", "format": "swiss", "rounds": rounds});
    let code = match organiser.ask(&organise).await? {
        Message::Tournament(tournament) => tournament.tournament,
        other => bail!("no tournament, but {other:?}"),
    };

    let mut entrants = try_join_all((0..count).map(|number| connect(server, number))).await?;
    let join = json!({"type": "join", "game": code});
    try_join_all(entrants.iter_mut().map(|entrant| entrant.ask(&join))).await?;

    let mut since = Instant::now();
    organiser.send(json!({"type": "start", "tournament": code}).to_string()).await?;
    let played = try_join_all(entrants.iter_mut().map(|entrant| play(entrant, rounds))).await?;

    let mut waits = Vec::new();
    for round in 0..rounds {
        let times = || played.iter().map(|own| &own[round]);
        waits.extend(times().map(|times| times.paired - since).max());
        since = times().filter_map(|times| times.resigned).max().unwrap_or(since);
    }
    Ok(waits)
}

async fn connect(server: SocketAddr, number: usize) -> Result<Connection> {
    let from = Ipv4Addr::new(127, 0, 1, 1 + (number / ENTRANTS_AN_ADDRESS) as u8);
    let mut connection = Connection::open(from, server, Transport::WebSocket).await?;
    let hello = json!({"type": "hello", "version": 1, "placings": true});
    let answer = connection.ask(&hello).await?;
    ensure!(matches!(answer, Message::Welcome(_)), "no welcome, but {answer:?}");
    Ok(connection)
}

/// A game's code says which of its seats resigns, so the results are as good as random.
async fn play(entrant: &mut Connection, rounds: usize) -> Result<Vec<Times>> {
    let mut played = Vec::new();
    for _ in 0..rounds {
        let mut state = next_state(entrant).await?;
        let mut times = Times { paired: Instant::now(), resigned: None };
        for leg in 1..=2 {
            if leg == 2 {
                state = next_state(entrant).await?;
            }
            if state.you == Some(usize::from(state.game.as_bytes()[0] % 2)) {
                times.resigned = Some(Instant::now());
                entrant.send(json!({"type": "resign", "game": state.game}).to_string()).await?;
            }
        }
        played.push(times);
    }
    Ok(played)
}

/// Standings are read and not parsed, since that would take longer than the server's work.
async fn next_state(entrant: &mut Connection) -> Result<State> {
    loop {
        let text = entrant.receive().await?;
        if text.starts_with(br#"{"type":"state""#)
            && let Message::State(state) = Incoming::decode(&text)?.message
        {
            return Ok(*state);
        }
    }
}
