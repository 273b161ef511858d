//! What a move costs in a closed loop.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::{GAMES, MANY_GAMES, Plan, WARM_UP_PLIES, compared};
use crate::link::Transport;
use crate::report::{Figure, figure};
use crate::subject::{Kind, Subject};
use crate::table::{self, Table};

const MOVES: usize = 160_000;

/// Few, since each must first be played to [`LATE_PLY`].
const LONG_GAMES: usize = 4;
const LATE_PLY: usize = 50_000;

struct Cost {
    cpu_us: f64,
    moves_per_second: f64,
    moves_per_commit: f64,
}

pub async fn on_each_transport(plan: &Plan) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for transport in Transport::BOTH {
        let relay = steady(plan, plan.bench.start(Kind::Relay, transport)?, GAMES).await?;
        let server = steady(plan, plan.bench.start(Kind::Server, transport)?, GAMES).await?;
        let name = transport.name();
        figures.extend(compared(&format!("{name}, µs a move"), relay.cpu_us, server.cpu_us));
        figures.push(figure(format!("{name}, moves a second: server"), server.moves_per_second));
        figures.push(figure(format!("{name}, moves a commit"), server.moves_per_commit));
    }
    Ok(figures)
}

pub async fn in_many_games(plan: &Plan) -> Result<Vec<Figure>> {
    let mut costs = [[0.0; 2]; 2];
    for (size, games) in [GAMES, MANY_GAMES].into_iter().enumerate() {
        for (cost, kind) in costs.iter_mut().zip([Kind::Relay, Kind::Server]) {
            let subject = plan.bench.start(kind, Transport::WebSocket)?;
            cost[size] = steady(plan, subject, games).await?.cpu_us;
        }
    }
    Ok(growth(["with 1,000 games", "with 9,000 games"], costs))
}

pub async fn in_long_games(plan: &Plan) -> Result<Vec<Figure>> {
    const TURNS: usize = 10;
    let mut costs = [[0.0; 2]; 2];
    for (cost, kind) in costs.iter_mut().zip([Kind::Relay, Kind::Server]) {
        let mut subject = plan.bench.start(kind, Transport::WebSocket)?;
        let mut young = Table::many(&subject, 2 * LONG_GAMES).await?;
        let mut old = young.split_off(LONG_GAMES);
        for _ in 0..TURNS {
            table::play(&mut old, plan.size(LATE_PLY / TURNS)).await?;
            // Or they would be dropped as silent.
            table::play(&mut young, 2).await?;
        }
        for _ in 0..TURNS {
            for (cost, tables) in cost.iter_mut().zip([&mut young, &mut old]) {
                *cost += timed(&mut subject, tables, plan.size(200)).await?.cpu_us / TURNS as f64;
            }
        }
    }
    Ok(growth(["at the start", "from ply 50,000"], costs))
}

pub async fn on_a_slow_disk(plan: &Plan) -> Result<Vec<Figure>> {
    let cost = steady(plan, plan.bench.start_server(Transport::WebSocket, 10)?, GAMES).await?;
    Ok(vec![figure("moves a second", cost.moves_per_second).at_least(20_000.0)])
}

fn growth(cases: [&str; 2], [relay, server]: [[f64; 2]; 2]) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (name, costs) in [("relay", relay), ("server", server)] {
        let each = cases.iter().zip(costs);
        figures.extend(each.map(|(case, cost)| figure(format!("µs a move {case}: {name}"), cost)));
    }
    let ratio = (server[1] / server[0]) / (relay[1] / relay[0]);
    figures.push(figure("the server's growth over the relay's", ratio).at_most(1.0));
    figures
}

async fn steady(plan: &Plan, mut subject: Subject, games: usize) -> Result<Cost> {
    let mut tables = Table::many(&subject, plan.size(games)).await?;
    let (warm_up, plies) = (plan.size(WARM_UP_PLIES), plan.size(WARM_UP_PLIES.max(MOVES / games)));
    table::play(&mut tables, warm_up).await?;
    let cost = timed(&mut subject, &mut tables, plies).await?;
    if subject.kind == Kind::Server {
        let (saved, heard) = (subject.metric("moves_total")?, tables.len() * (warm_up + plies));
        ensure!(saved == heard as f64, "{heard} moves were heard, and {saved} saved");
    }
    Ok(cost)
}

async fn timed(subject: &mut Subject, tables: &mut Vec<Table>, plies: usize) -> Result<Cost> {
    let commits = |subject: &Subject| match subject.kind {
        Kind::Server => subject.metric("commit_seconds_count"),
        Kind::Relay => Ok(0.0),
    };
    let (commits_before, before, began) = (commits(subject)?, subject.usage()?, Instant::now());
    table::play(tables, plies).await?;
    let (took, moves) = (began.elapsed(), (tables.len() * plies) as f64);
    Ok(Cost {
        cpu_us: (subject.usage()?.cpu_us - before.cpu_us) / moves,
        moves_per_second: moves / took.as_secs_f64(),
        moves_per_commit: moves / (commits(subject)? - commits_before),
    })
}
