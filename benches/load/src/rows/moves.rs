//! What a move costs in a closed loop.

use anyhow::Result;
use nimatron_protocol::Clock;

use super::cost::Cost;
use super::load::{Load, PLIES, TURNS};
use super::pair::Pair;
use super::plan::{GAMES, MANY_GAMES, Plan, WARM_UP_PLIES};
use crate::connection::Transport;
use crate::driver::{Simul, Table, simul, table, tasks};
use crate::report::{Figure, figure};
use crate::subject::Kind;

/// There are few long games, since each must first be played to [`LATE_PLY`].
const LONG_GAMES: usize = 4;
const LATE_PLY: usize = 50_000;

const SLOW_COMMIT_MS: u64 = 10;

/// No clock runs out with an hour on it.
const CLOCK: Clock = Clock { initial_ms: 3_600_000, increment_ms: 1000 };

/// The pipelined row has this many pairs of players, and each pair this many games.
const SIMULS: usize = 25;
const GAMES_A_SIMUL: usize = 100;

/// Games this long take the store through all its work, snapshots included.
const SIMUL_PLIES: usize = 512;

pub async fn on_each_transport(plan: &Plan) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for transport in Transport::BOTH {
        let costs = side_by_side(plan, transport).await?;
        let name = transport.name();
        figures.extend(compare(name, &costs, 1.25));
        figures.push(figure(format!("{name}, moves a second"), costs.server.moves_a_second()));
        figures.push(figure(format!("{name}, moves a commit"), costs.server.moves_a_commit()));
    }
    Ok(figures)
}

pub async fn in_many_games(plan: &Plan) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for transport in Transport::BOTH {
        // These two cannot take turns: the driver has too few file descriptors for both at once.
        let costs = Pair::make(async |kind| play_many_games(plan, kind, transport).await).await?;
        let free = costs.map(|costs| costs.free);
        let longest_wait_ms = costs.map(|costs| costs.longest_wait_ms);
        let in_step = costs.map(|costs| costs.in_step);

        let name = transport.name();
        figures.extend(compare(name, &free, 1.35));
        figures.extend(longest_wait_ms.figures(&format!("{name}, longest wait in ms")));
        figures.extend(compare(&format!("{name} in step"), &in_step, 1.35));
    }
    Ok(figures)
}

struct ManyGamesCosts {
    /// When each game goes at its own pace.
    free: Cost,
    /// The longest that one move had taken by then.
    longest_wait_ms: f64,
    /// When no game moves again until all have moved.
    in_step: Cost,
}

async fn play_many_games(plan: &Plan, kind: Kind, transport: Transport) -> Result<ManyGamesCosts> {
    let mut subject = plan.launcher.start(kind, transport)?;
    let mut tables = plan.warm_up(&subject, MANY_GAMES).await?;
    let games = tables.len();
    let plies = plan.size(WARM_UP_PLIES);

    let mut free = Cost::default();
    free.measure(&mut subject, games * plies, table::play_all(&mut tables, plies)).await?;
    let longest_wait = tables.iter().map(|table| table.longest_wait).max();
    let longest_wait_ms = longest_wait.unwrap_or_default().as_secs_f64() * 1e3;

    // Left free, a subject may play a few games to their end while it keeps the rest waiting.
    let mut in_step = Cost::default();
    for _ in 0..plies.div_ceil(4) {
        in_step.measure(&mut subject, games, table::play_all(&mut tables, 1)).await?;
    }
    Ok(ManyGamesCosts { free, longest_wait_ms, in_step })
}

pub async fn with_clocks(plan: &Plan) -> Result<Vec<Figure>> {
    let start = || plan.launcher.start(Kind::Server, Transport::WebSocket);
    let mut untimed = Load::warm_up(plan, start()?, GAMES).await?;

    let subject = start()?;
    let open = async || Table::open_timed(&subject, CLOCK).await;
    let mut tables = tasks::set_up_many(plan.size(GAMES), open).await?;
    table::play_all(&mut tables, plan.size(WARM_UP_PLIES)).await?;
    let mut timed = Load { tables, subject, cost: Cost::default() };

    for _ in 0..TURNS {
        untimed.play(plan.size(PLIES / TURNS)).await?;
        timed.play(plan.size(PLIES / TURNS)).await?;
    }
    Ok(vec![
        figure("µs a move: untimed", untimed.cost.us_a_move()),
        figure("µs a move: with clocks", timed.cost.us_a_move()),
        figure("µs a move: ratio", timed.cost.us_a_move() / untimed.cost.us_a_move()).at_most(1.05),
    ])
}

/// The server's cost for a pipelined move, beside the relay's for one that is not.
pub async fn pipelined(plan: &Plan) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for transport in Transport::BOTH {
        let relay = plan.launcher.start(Kind::Relay, transport)?;
        let mut relay = Load::warm_up(plan, relay, GAMES).await?;

        let mut server = plan.launcher.start(Kind::Server, transport)?;
        let open = async || Simul::open(&server, GAMES_A_SIMUL).await;
        let mut simuls = tasks::set_up_many(plan.size(SIMULS), open).await?;
        simul::play_all(&mut simuls, plan.size(SIMUL_PLIES)).await?;

        let mut cost = Cost::default();
        let plies = plan.size(SIMUL_PLIES / TURNS);
        let moves = simuls.len() * GAMES_A_SIMUL * plies;
        for _ in 0..TURNS {
            relay.play(plan.size(PLIES / TURNS)).await?;
            cost.measure(&mut server, moves, simul::play_all(&mut simuls, plies)).await?;
        }

        let name = transport.name();
        let us_a_move = Pair { relay: relay.cost.us_a_move(), server: cost.us_a_move() };
        figures.extend(us_a_move.comparison(&format!("{name}, µs a move"), 0.15));
        figures.push(figure(format!("{name}, moves a second"), cost.moves_a_second()));
        figures.push(figure(format!("{name}, moves a commit"), cost.moves_a_commit()));
    }
    Ok(figures)
}

pub async fn in_long_games(plan: &Plan) -> Result<Vec<Figure>> {
    #[derive(Default)]
    struct Costs {
        early: Cost,
        late: Cost,
    }

    let costs = Pair::make(async |kind| {
        let mut subject = plan.launcher.start(kind, Transport::WebSocket)?;
        let mut old = Table::open_many(&subject, LONG_GAMES).await?;
        table::play_all(&mut old, plan.size(LATE_PLY)).await?;
        let mut young = Table::open_many(&subject, LONG_GAMES).await?;

        let mut costs = Costs::default();
        let plies = 100;
        let moves = LONG_GAMES * plies;
        for _ in 0..plan.size(5 * TURNS) {
            costs.early.measure(&mut subject, moves, table::play_all(&mut young, plies)).await?;
            costs.late.measure(&mut subject, moves, table::play_all(&mut old, plies)).await?;
        }
        Ok(costs)
    })
    .await?;

    let early = costs.map(|costs| costs.early.us_a_move());
    let late = costs.map(|costs| costs.late.us_a_move());
    let growth = late.ratio() / early.ratio();

    let mut figures = Vec::new();
    figures.extend(early.figures("µs a move from ply 0"));
    figures.extend(late.figures("µs a move from ply 50,000"));
    figures.push(figure("the server's growth over the relay's", growth).at_most(1.0));
    Ok(figures)
}

pub async fn on_a_slow_disk(plan: &Plan) -> Result<Vec<Figure>> {
    let subject = plan.launcher.start_server(Transport::WebSocket, SLOW_COMMIT_MS)?;
    let mut load = Load::warm_up(plan, subject, GAMES).await?;
    load.play(plan.size(PLIES)).await?;
    Ok(vec![
        figure("moves a second", load.cost.moves_a_second()).at_least(20_000.0),
        figure("moves a commit", load.cost.moves_a_commit()),
    ])
}

/// The relay's cost and the server's, with 1,000 games each.
async fn side_by_side(plan: &Plan, transport: Transport) -> Result<Pair<Cost>> {
    let mut loads = Pair::make(async |kind| {
        let subject = plan.launcher.start(kind, transport)?;
        Load::warm_up(plan, subject, GAMES).await
    })
    .await?;

    let plies = plan.size(PLIES / TURNS);
    for _ in 0..TURNS {
        loads.relay.play(plies).await?;
        loads.server.play(plies).await?;
    }
    Ok(loads.map(|load| load.cost))
}

/// The CPU a move with its target, and the TCP segments.
fn compare(case: &str, costs: &Pair<Cost>, target: f64) -> Vec<Figure> {
    let cpu = costs.map(Cost::us_a_move).comparison(&format!("{case}, µs a move"), target);
    let segments = costs.map(Cost::segments_a_move).figures(&format!("{case}, segments a move"));
    cpu.into_iter().chain(segments).collect()
}
