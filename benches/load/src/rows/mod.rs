//! What is measured. Each row starts its own subjects, and runs the relay and the server in turn.

mod churn;
mod class;
mod cost;
mod guest;
mod guest_memory;
mod idle;
mod latency;
mod load;
mod moves;
mod nodes;
mod pair;
mod plan;
mod seeks;
mod spectators;
mod swiss;

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;

pub use plan::{GuestFlags, Plan};

use crate::report::Figure;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Row {
    /// CPU a move with 1,000 games, on each transport
    Moves,
    /// The same with 9,000 games
    ManyGames,
    /// What running clocks add to it
    Clocks,
    /// CPU a move when 50 connections each move in 100 games at once
    Pipelined,
    /// How a move's cost grows from a game's start to ply 50,000
    LongGames,
    /// Memory and CPU for 18,000 idle players
    Idle,
    /// The round trip at a fixed 5,000 moves a second, and at 1,000
    Latency,
    /// Moves a second when a commit takes 10 ms longer
    SlowDisk,
    /// CPU a delivery in one game with 5,000 spectators
    Spectators,
    /// CPU a player when 2,500 and 10,000 seek at once, with the lobby open
    Seeks,
    /// How soon a task reaches 500 pupils, and what their answers cost
    Class,
    /// How long each round of a Swiss tournament of 1,000 takes to begin, and what other games see
    Swiss,
    /// A node on PostgreSQL beside SQLite, a move through a follower, and a change of leader
    Nodes,
    /// Memory and disk over 1,000,000 short games
    Churn,
    /// What innocent players see while one address does its worst
    Guest,
    /// Memory when guests read nothing, and when they leave 20,000 large games
    GuestMemory,
}

impl Row {
    /// Whether the row runs the real program on every core, as a host would.
    pub fn shares_cores(self) -> bool {
        matches!(self, Self::Swiss | Self::Guest | Self::GuestMemory)
    }

    pub async fn measure(self, plan: &Plan) -> Result<Vec<Figure>> {
        match self {
            Self::Moves => moves::on_each_transport(plan).await,
            Self::ManyGames => moves::in_many_games(plan).await,
            Self::Clocks => moves::with_clocks(plan).await,
            Self::Pipelined => moves::pipelined(plan).await,
            Self::LongGames => moves::in_long_games(plan).await,
            Self::Idle => idle::measure(plan).await,
            Self::Latency => latency::measure(plan).await,
            Self::SlowDisk => moves::on_a_slow_disk(plan).await,
            Self::Spectators => spectators::measure(plan).await,
            Self::Seeks => seeks::measure(plan).await,
            Self::Class => class::measure(plan).await,
            Self::Swiss => swiss::measure(plan).await,
            Self::Nodes => nodes::measure(plan).await,
            Self::Churn => churn::measure(plan).await,
            Self::Guest => guest::measure(plan).await,
            Self::GuestMemory => guest_memory::measure(plan).await,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
