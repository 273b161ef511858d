//! What PostgreSQL and a follower cost, and how soon another node takes the lead.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::cost::Cost;
use super::load::{Load, PLIES, TURNS};
use super::plan::{GAMES, Plan};
use crate::connection::Transport;
use crate::driver::table;
use crate::report::{Figure, figure};
use crate::subject::{Core, Fault, Kind, Schema, Subject};

const POLL: Duration = Duration::from_millis(5);

pub async fn measure(plan: &Plan) -> Result<Vec<Figure>> {
    let database = plan.database.as_ref().context("name a PostgreSQL database with --database")?;
    let schema = Schema::create(database).await?;
    let figures = measure_in(plan, &schema).await;
    schema.delete().await?;
    figures
}

async fn measure_in(plan: &Plan, schema: &Schema) -> Result<Vec<Figure>> {
    let plies = plan.size(PLIES / TURNS);
    let start_node = |core| plan.launcher.start_node(&schema.url, core);

    let alone = plan.launcher.start(Kind::Server, Transport::WebSocket)?;
    let mut sqlite = Load::warm_up(plan, alone, GAMES).await?;
    let mut direct = Load::warm_up(plan, start_node(Core::OfSubjects)?, GAMES).await?;
    let session_before_us = schema.session_cpu_us().await?;
    for _ in 0..TURNS {
        sqlite.play(plies).await?;
        direct.play(plies).await?;
    }
    let moves = direct.tables.len() * plies;
    let session_us = (schema.session_cpu_us().await? - session_before_us) / (moves * TURNS) as f64;

    // The leader's own players leave. Their games stay, so there are twice as many to hand over.
    let Load { subject: mut leader, cost: direct, tables } = direct;
    drop(tables);
    let mut follower = start_node(Core::OfDriver)?;
    follower.continue_from(&leader);
    let mut tables = plan.warm_up(&follower, GAMES).await?;
    let follower_before_us = follower.usage()?.cpu_us;
    let mut relayed = Cost::default();
    for _ in 0..TURNS {
        relayed.measure(&mut leader, moves, table::play_all(&mut tables, plies)).await?;
    }
    let follower_us = (follower.usage()?.cpu_us - follower_before_us) / (moves * TURNS) as f64;
    drop(tables);

    let mut figures = vec![
        figure("moves a second: SQLite", sqlite.cost.moves_a_second()),
        figure("moves a second: PostgreSQL", direct.moves_a_second()),
        figure("moves a second: ratio", direct.moves_a_second() / sqlite.cost.moves_a_second())
            .at_least(0.8),
        figure("moves a commit", direct.moves_a_commit()),
        figure("PostgreSQL's µs a move", session_us),
        figure("the leader's µs a move: direct", direct.us_a_move()),
        figure("the leader's µs a move: through a follower", relayed.us_a_move()),
        figure("the leader's µs a move: ratio", relayed.us_a_move() / direct.us_a_move())
            .at_most(0.33),
        figure("moves a commit through a follower", relayed.moves_a_commit()),
        figure("the follower's µs a move", follower_us),
    ];
    drop(sqlite);

    figures.extend(changes_of_leader(plan, schema, leader, follower).await?);
    Ok(figures)
}

/// Has one leader after another meet a fault, and times how soon its follower takes over.
async fn changes_of_leader(
    plan: &Plan,
    schema: &Schema,
    mut leader: Subject,
    mut follower: Subject,
) -> Result<Vec<Figure>> {
    let mut faults = vec![(Fault::Stop, "stop", 1000.0), (Fault::Kill, "kill", 5000.0)];
    // A frozen leader takes seconds to be found out, however small the run.
    if !plan.brief {
        faults.push((Fault::Freeze, "freeze", 15_000.0));
    }

    let mut figures = Vec::new();
    for (fault, name, target_ms) in faults {
        let wait_ms = time_to_lead(&mut leader, fault, &follower).await?.as_secs_f64() * 1e3;
        let name = format!("ms to a new leader after a {name}");
        figures.push(figure(name, wait_ms).at_most(target_ms));

        let new_follower = plan.launcher.start_node(&schema.url, Core::OfSubjects)?;
        leader = std::mem::replace(&mut follower, new_follower);
    }
    Ok(figures)
}

/// The time from the leader's fault until its successor has welcomed a player.
async fn time_to_lead(leader: &mut Subject, fault: Fault, successor: &Subject) -> Result<Duration> {
    successor.connect().await?;
    let began = Instant::now();
    leader.inject_fault(fault)?;
    while !successor.leads()? {
        tokio::time::sleep(POLL).await;
    }
    successor.connect().await?;
    Ok(began.elapsed())
}
