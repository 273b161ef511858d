//! What a move costs in a closed loop.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::pair::Pair;
use super::plan::{GAMES, MANY_GAMES, Plan, WARM_UP_PLIES};
use crate::connection::Transport;
use crate::driver::{Table, table};
use crate::report::{Figure, figure};
use crate::subject::Subject;

const PLIES: usize = 160;

/// How often two measurements take turns, so that both meet the same noise.
const TURNS: usize = 8;

/// There are few long games, since each must first be played to [`LATE_PLY`].
const LONG_GAMES: usize = 4;
const LATE_PLY: usize = 50_000;

const SLOW_COMMIT_MS: u64 = 10;

pub async fn on_each_transport(plan: &Plan) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for transport in Transport::BOTH {
        let costs = side_by_side(plan, transport).await?;
        let name = transport.name();
        figures.extend(costs.map(Cost::us_a_move).comparison(&format!("{name}, µs a move")));
        figures.push(figure(format!("{name}, moves a second"), costs.server.moves_a_second()));
        figures.push(figure(format!("{name}, moves a commit"), costs.server.moves_a_commit()));
    }
    Ok(figures)
}

pub async fn in_many_games(plan: &Plan) -> Result<Vec<Figure>> {
    let few = side_by_side(plan, Transport::WebSocket).await?;

    // These two cannot take turns: the driver has too few file descriptors for both at once.
    let many = Pair::make(async |kind| {
        let subject = plan.launcher.start(kind, Transport::WebSocket)?;
        let mut load = Load::warm_up(plan, subject, MANY_GAMES).await?;
        load.play(plan.size(WARM_UP_PLIES)).await?;
        Ok(load.cost)
    })
    .await?;

    Ok(growth("with 1,000 games", &few, "with 9,000 games", &many))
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
        for _ in 0..plan.size(5 * TURNS) {
            costs.early.measure(&mut subject, &mut young, 100).await?;
            costs.late.measure(&mut subject, &mut old, 100).await?;
        }
        Ok(costs)
    })
    .await?;

    let early = costs.map(|costs| costs.early);
    let late = costs.map(|costs| costs.late);
    Ok(growth("from ply 0", &early, "from ply 50,000", &late))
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

/// The costs in two cases, and how much more the server's grows than the relay's.
fn growth(
    case_before: &str,
    before: &Pair<Cost>,
    case_after: &str,
    after: &Pair<Cost>,
) -> Vec<Figure> {
    let before = before.map(Cost::us_a_move);
    let after = after.map(Cost::us_a_move);
    let growth = after.ratio() / before.ratio();

    let mut figures = Vec::new();
    figures.extend(before.figures(&format!("µs a move {case_before}")));
    figures.extend(after.figures(&format!("µs a move {case_after}")));
    figures.push(figure("the server's growth over the relay's", growth).at_most(1.0));
    figures
}

/// Games on a subject, and what their moves have cost since the warm-up.
struct Load {
    tables: Vec<Table>,
    subject: Subject,
    cost: Cost,
}

impl Load {
    async fn warm_up(plan: &Plan, subject: Subject, games: usize) -> Result<Self> {
        let tables = plan.warm_up(&subject, games).await?;
        Ok(Self { tables, subject, cost: Cost::default() })
    }

    async fn play(&mut self, plies: usize) -> Result<()> {
        self.cost.measure(&mut self.subject, &mut self.tables, plies).await
    }
}

/// A number of moves, and what they took in all.
#[derive(Clone, Copy, Default)]
struct Cost {
    moves: f64,
    cpu_us: f64,
    seconds: f64,
    commits: f64,
}

impl Cost {
    /// Plays on at each table, and adds what that takes.
    async fn measure(
        &mut self,
        subject: &mut Subject,
        tables: &mut Vec<Table>,
        plies: usize,
    ) -> Result<()> {
        let saved_before = subject.saved()?;
        let usage_before = subject.usage()?;
        let began = Instant::now();

        table::play_all(tables, plies).await?;

        let moves = (tables.len() * plies) as f64;
        self.moves += moves;
        self.seconds += began.elapsed().as_secs_f64();
        self.cpu_us += subject.usage()?.cpu_us - usage_before.cpu_us;
        if let (Some(before), Some(after)) = (saved_before, subject.saved()?) {
            let saved = after.moves - before.moves;
            ensure!(saved == moves, "{moves} moves were announced, and {saved} saved");
            self.commits += after.commits - before.commits;
        }
        Ok(())
    }

    fn us_a_move(&self) -> f64 {
        self.cpu_us / self.moves
    }

    fn moves_a_second(&self) -> f64 {
        self.moves / self.seconds
    }

    fn moves_a_commit(&self) -> f64 {
        self.moves / self.commits
    }
}
