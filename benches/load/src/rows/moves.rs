//! What a move costs in a closed loop.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::{GAMES, MANY_GAMES, Plan, TURNS, WARM_UP_PLIES, compared};
use crate::link::Transport;
use crate::report::{Figure, figure};
use crate::subject::{Kind, Subject};
use crate::table::{self, Table};

const PLIES: usize = 160;

/// Few, since each must first be played to [`LATE_PLY`].
const LONG_GAMES: usize = 4;
const LATE_PLY: usize = 50_000;

pub async fn on_each_transport(plan: &Plan) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for transport in Transport::BOTH {
        let [relay, server] = side_by_side(plan, transport).await?;
        let name = transport.name();
        figures.extend(compared(&format!("{name}, µs a move"), relay.each_us(), server.each_us()));
        figures.push(figure(format!("{name}, moves a second"), server.moves / server.seconds));
        figures.push(figure(format!("{name}, moves a commit"), server.moves / server.commits));
    }
    Ok(figures)
}

/// The driver has too few file descriptors to hold the larger pair of subjects at once.
pub async fn in_many_games(plan: &Plan) -> Result<Vec<Figure>> {
    let few = side_by_side(plan, Transport::WebSocket).await?;
    let mut many = [Cost::default(); 2];
    for (cost, kind) in many.iter_mut().zip(Kind::BOTH) {
        let mut subject = plan.bench.start(kind, Transport::WebSocket)?;
        let mut tables = warmed_up(plan, &subject, MANY_GAMES).await?;
        cost.add(&mut subject, &mut tables, plan.size(WARM_UP_PLIES)).await?;
    }
    Ok(growth([("with 1,000 games", few), ("with 9,000 games", many)]))
}

pub async fn in_long_games(plan: &Plan) -> Result<Vec<Figure>> {
    let (mut early, mut late) = ([Cost::default(); 2], [Cost::default(); 2]);
    for (side, kind) in Kind::BOTH.into_iter().enumerate() {
        let mut subject = plan.bench.start(kind, Transport::WebSocket)?;
        let mut old = Table::many(&subject, LONG_GAMES).await?;
        table::play(&mut old, plan.size(LATE_PLY)).await?;
        let mut young = Table::many(&subject, LONG_GAMES).await?;
        for _ in 0..plan.size(5 * TURNS) {
            early[side].add(&mut subject, &mut young, 100).await?;
            late[side].add(&mut subject, &mut old, 100).await?;
        }
    }
    Ok(growth([("from ply 0", early), ("from ply 50,000", late)]))
}

pub async fn on_a_slow_disk(plan: &Plan) -> Result<Vec<Figure>> {
    let mut subject = plan.bench.start_server(Transport::WebSocket, 10)?;
    let (mut tables, mut cost) = (warmed_up(plan, &subject, GAMES).await?, Cost::default());
    cost.add(&mut subject, &mut tables, plan.size(PLIES)).await?;
    Ok(vec![
        figure("moves a second", cost.moves / cost.seconds).at_least(20_000.0),
        figure("moves a commit", cost.moves / cost.commits),
    ])
}

/// The relay's cost and the server's, with 1,000 games each.
async fn side_by_side(plan: &Plan, transport: Transport) -> Result<[Cost; 2]> {
    let (mut sides, mut costs) = (Vec::new(), [Cost::default(); 2]);
    for kind in Kind::BOTH {
        let subject = plan.bench.start(kind, transport)?;
        sides.push((warmed_up(plan, &subject, GAMES).await?, subject));
    }
    for _ in 0..TURNS {
        for (cost, (tables, subject)) in costs.iter_mut().zip(&mut sides) {
            cost.add(subject, tables, plan.size(PLIES / TURNS)).await?;
        }
    }
    Ok(costs)
}

async fn warmed_up(plan: &Plan, subject: &Subject, games: usize) -> Result<Vec<Table>> {
    let mut tables = Table::many(subject, plan.size(games)).await?;
    table::play(&mut tables, plan.size(WARM_UP_PLIES)).await?;
    Ok(tables)
}

fn growth(cases: [(&str, [Cost; 2]); 2]) -> Vec<Figure> {
    let mut figures = Vec::new();
    let [before, after] = cases.map(|(case, [relay, server])| {
        figures.push(figure(format!("µs a move {case}: relay"), relay.each_us()));
        figures.push(figure(format!("µs a move {case}: server"), server.each_us()));
        server.each_us() / relay.each_us()
    });
    figures.push(figure("the server's growth over the relay's", after / before).at_most(1.0));
    figures
}

#[derive(Clone, Copy, Default)]
struct Cost {
    moves: f64,
    cpu_us: f64,
    seconds: f64,
    commits: f64,
}

impl Cost {
    /// Plays on at each table, and counts what that takes.
    async fn add(
        &mut self,
        subject: &mut Subject,
        tables: &mut Vec<Table>,
        plies: usize,
    ) -> Result<()> {
        let (saved, before, began) = (subject.saved()?, subject.usage()?, Instant::now());
        table::play(tables, plies).await?;
        let moves = (tables.len() * plies) as f64;
        self.moves += moves;
        self.seconds += began.elapsed().as_secs_f64();
        self.cpu_us += subject.usage()?.cpu_us - before.cpu_us;
        if let Some((before, after)) = saved.zip(subject.saved()?) {
            let saved = after.moves - before.moves;
            ensure!(saved == moves, "{moves} moves were heard, and {saved} saved");
            self.commits += after.commits - before.commits;
        }
        Ok(())
    }

    fn each_us(&self) -> f64 {
        self.cpu_us / self.moves
    }
}
