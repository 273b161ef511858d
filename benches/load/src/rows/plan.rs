//! How large a run is, and the sizes that several rows share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::driver::{Table, table};
use crate::guest::Case;
use crate::subject::{Launcher, Serve, Subject};

pub const GAMES: usize = 1000;
pub const MANY_GAMES: usize = 9000;

/// This many bring the store to its steady state, in which it files as much as it takes in.
pub const WARM_UP_PLIES: usize = 40;

/// What every row is given.
pub struct Plan {
    pub launcher: Launcher,
    /// Whether the run is only to show that the benchmark works.
    pub brief: bool,
    /// The URL of a PostgreSQL database on this machine.
    pub database: Option<String>,
    pub guest: GuestFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The guest's rows")]
pub struct GuestFlags {
    /// The `nimatron` program to serve with [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    pub server: Option<PathBuf>,

    /// What the guest does [default: each in turn]
    #[arg(long = "case", value_name = "CASE,...", value_delimiter = ',')]
    pub cases: Vec<Case>,

    /// Have the innocent players come from the guest's own address
    #[arg(long)]
    pub same_address: bool,

    /// How many connections the guest uses [default: all that its address may have]
    #[arg(long, value_name = "N")]
    pub connections: Option<usize>,

    /// How long the innocent players play in each case
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..))]
    pub seconds: u64,
}

impl Plan {
    /// A count of games, players or moves: a hundredth of it in a brief run.
    pub fn size(&self, full: usize) -> usize {
        if self.brief { full.div_ceil(100) } else { full }
    }

    /// A length of time: a hundredth of it in a brief run.
    pub fn time(&self, full: Duration) -> Duration {
        if self.brief { full / 100 } else { full }
    }

    /// Starts the real program on a data folder.
    pub fn serve(&self, data: &Path) -> Result<Serve> {
        let beside = std::env::current_exe()?.with_file_name("nimatron");
        Serve::start(self.guest.server.as_ref().unwrap_or(&beside), data)
    }

    /// Opens games on a subject, and plays them until it is in its steady state.
    pub async fn warm_up(&self, subject: &Subject, games: usize) -> Result<Vec<Table>> {
        let mut tables = Table::open_many(subject, self.size(games)).await?;
        table::play_all(&mut tables, self.size(WARM_UP_PLIES)).await?;
        Ok(tables)
    }
}
