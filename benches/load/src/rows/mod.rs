//! What is measured. Each row starts its own subjects, and runs the relay and the server in turn.

mod churn;
mod idle;
mod latency;
mod moves;
mod seeks;
mod spectators;

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;

use crate::report::{Figure, figure};
use crate::subject::Bench;

const GAMES: usize = 1000;
const MANY_GAMES: usize = 9000;

/// Enough for the store to reach its steady state, in which it files as much as it takes in.
const WARM_UP_PLIES: usize = 40;

/// How often two subjects take turns, so that both meet the same noise.
const TURNS: usize = 8;

/// The most that the server may cost, as a multiple of the relay.
const MOST_OVER_RELAY: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Row {
    /// CPU a move with 1,000 games, on each transport
    Moves,
    /// How that grows from 1,000 games to 9,000
    ManyGames,
    /// How it grows from a game's start to ply 50,000
    LongGames,
    /// Memory and CPU for 18,000 idle players
    Idle,
    /// The round trip at a fixed 5,000 moves a second
    Latency,
    /// Moves a second when a commit takes 10 ms longer
    SlowDisk,
    /// CPU a delivery in one game with 5,000 spectators
    Spectators,
    /// CPU a player when 2,500 and 10,000 seek at once, with the lobby open
    Seeks,
    /// Memory and disk over 1,000,000 short games
    Churn,
}

impl Row {
    pub async fn measure(self, plan: &Plan) -> Result<Vec<Figure>> {
        match self {
            Self::Moves => moves::on_each_transport(plan).await,
            Self::ManyGames => moves::in_many_games(plan).await,
            Self::LongGames => moves::in_long_games(plan).await,
            Self::Idle => idle::measure(plan).await,
            Self::Latency => latency::measure(plan).await,
            Self::SlowDisk => moves::on_a_slow_disk(plan).await,
            Self::Spectators => spectators::measure(plan).await,
            Self::Seeks => seeks::measure(plan).await,
            Self::Churn => churn::measure(plan).await,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

pub struct Plan {
    pub bench: Bench,
    pub brief: bool,
}

impl Plan {
    /// A count of games, players or moves: a hundredth of it in a brief run.
    fn size(&self, full: usize) -> usize {
        if self.brief { full.div_ceil(100) } else { full }
    }
}

fn compared(what: &str, relay: f64, server: f64) -> [Figure; 3] {
    [
        figure(format!("{what}: relay"), relay),
        figure(format!("{what}: server"), server),
        figure(format!("{what}: ratio"), server / relay).at_most(MOST_OVER_RELAY),
    ]
}
