//! How long a round of a large Swiss tournament takes to begin, and whether other games wait for it.
//!
//! Each round has two phases. In the first, one request ends the round before, and every entrant
//! gets a match. In the second, they resign all those games at once, but for one.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use futures::future::try_join_all;
use nimatron_protocol::{Incoming, Message, State};
use serde_json::json;
use tokio::sync::Barrier;

use super::Plan;
use crate::connection::{Connection, Transport};
use crate::driver::innocents::Innocents;
use crate::report::{Figure, figure};

const ENTRANTS: usize = 1000;
const ROUNDS: usize = 30;

/// One address may not have a thousand connections.
const ENTRANTS_AN_ADDRESS: usize = 250;

/// For how long the innocents play from the start of each phase.
const WINDOW: Duration = Duration::from_millis(400);

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let folder = plan.launcher.new_folder()?;
    let server = plan.serve(folder.path())?;
    let mut innocents = Innocents::connect(Ipv4Addr::LOCALHOST, server.address).await?;

    // The entrants have a thread of their own, so that their reading delays no innocent.
    let rounds = if plan.brief { 2 } else { ROUNDS };
    let next_phase = Arc::new(Barrier::new(2));
    let holding = hold_tournament(server.address, plan.size(ENTRANTS), rounds, next_phase.clone());
    let tournament = tokio::task::spawn_blocking(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(holding)
    });

    let playing = play_beside(&mut innocents, rounds, &next_phase);
    let ([pairing, resigning], round_waits) =
        tokio::try_join!(playing, async { tournament.await? })?;
    Ok(vec![
        figure("ms until a round's last match begins, p50", percentile_ms(&round_waits, 50)),
        figure("the same, in the slowest round", percentile_ms(&round_waits, 100)).at_most(1000.0),
        figure("another game's move meanwhile p50, ms", percentile_ms(&pairing, 50)),
        figure("its p99, ms", percentile_ms(&pairing, 99)).at_most(25.0),
        figure("while 999 games are resigned p50, ms", percentile_ms(&resigning, 50)),
        figure("its p99 then, ms", percentile_ms(&resigning, 99)),
    ])
}

fn percentile_ms(times: &[Duration], rank: usize) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_unstable();
    sorted[(sorted.len() - 1) * rank / 100].as_secs_f64() * 1e3
}

/// Gives the round trips of the innocents' moves, in each of the two phases.
async fn play_beside(
    innocents: &mut Innocents,
    rounds: usize,
    next_phase: &Barrier,
) -> Result<[Vec<Duration>; 2]> {
    let mut moves = [Vec::new(), Vec::new()];
    for phase in [0, 1].repeat(rounds) {
        innocents.idle_during(async { Ok(next_phase.wait().await) }).await?;
        let waits = innocents.play(WINDOW).await;
        ensure!(waits.failures.is_empty(), "the innocents cannot play");
        moves[phase].extend(waits.moves);
    }
    Ok(moves)
}

/// Gives for each round the time from the request that sets it off until its last match begins.
async fn hold_tournament(
    server: SocketAddr,
    count: usize,
    rounds: usize,
    next_phase: Arc<Barrier>,
) -> Result<Vec<Duration>> {
    let mut entrants = try_join_all((0..count).map(|number| connect(server, number))).await?;
    let organise = json!({"type": "organise", "format": "swiss", "rounds": rounds});
    let code = match entrants[0].ask(&organise).await? {
        Message::Tournament(tournament) => tournament.tournament,
        other => bail!("no tournament, but {other:?}"),
    };
    let join = json!({"type": "join", "game": code});
    try_join_all(entrants.iter_mut().map(|entrant| entrant.ask(&join))).await?;

    let mut waits = Vec::new();
    let mut next_round = json!({"type": "start", "tournament": code});
    for _ in 0..rounds {
        next_phase.wait().await;
        let began = Instant::now();
        entrants[0].send(next_round.to_string()).await?;
        let first_legs = try_join_all(entrants.iter_mut().map(next_state)).await?;
        waits.push(began.elapsed());

        next_phase.wait().await;
        let last_game = resign_all_but_one(&mut entrants, &first_legs).await?;
        next_round = json!({"type": "resign", "game": last_game});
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

/// Gives the code of the game that is left, which is the first entrant's second leg.
async fn resign_all_but_one(entrants: &mut [Connection], first_legs: &[State]) -> Result<String> {
    let to_second_leg = entrants.iter_mut().zip(first_legs).map(async |(entrant, state)| {
        end_game(entrant, state).await?;
        next_state(entrant).await
    });
    let second_legs = try_join_all(to_second_leg).await?;

    let last_game = second_legs[0].game.clone();
    let others = entrants.iter_mut().zip(&second_legs).filter(|(_, leg)| leg.game != last_game);
    try_join_all(others.map(|(entrant, state)| end_game(entrant, state))).await?;
    Ok(last_game)
}

/// A game's code says which of its seats resigns, so the results are as good as random.
async fn end_game(entrant: &mut Connection, state: &State) -> Result<()> {
    if state.you == Some(usize::from(state.game.as_bytes()[0] % 2)) {
        entrant.send(json!({"type": "resign", "game": state.game}).to_string()).await?;
    }
    next_message(entrant, "ended").await?;
    Ok(())
}

async fn next_state(entrant: &mut Connection) -> Result<State> {
    match next_message(entrant, "state").await? {
        Message::State(state) => Ok(*state),
        other => bail!("no state, but {other:?}"),
    }
}

/// The next message of this type. Others are skipped unparsed, since parsing them would take longer
/// than the server's work.
async fn next_message(entrant: &mut Connection, kind: &str) -> Result<Message> {
    let opening = format!(r#"{{"type":"{kind}""#);
    loop {
        let text = entrant.receive().await?;
        if text.starts_with(opening.as_bytes()) {
            return Ok(Incoming::decode(&text)?.message);
        }
    }
}
