//! How large a run is, and the sizes that several rows share.

use anyhow::Result;

use crate::driver::{Table, table};
use crate::subject::{Launcher, Subject};

pub const GAMES: usize = 1000;
pub const MANY_GAMES: usize = 9000;

/// This many bring the store to its steady state, in which it files as much as it takes in.
pub const WARM_UP_PLIES: usize = 40;

/// What every row is given.
pub struct Plan {
    pub launcher: Launcher,
    /// Whether the run is only to show that the benchmark works.
    pub brief: bool,
}

impl Plan {
    /// A count of games, players or moves: a hundredth of it in a brief run.
    pub fn size(&self, full: usize) -> usize {
        if self.brief { full.div_ceil(100) } else { full }
    }

    /// Opens games on a subject, and plays them until it is in its steady state.
    pub async fn warm_up(&self, subject: &Subject, games: usize) -> Result<Vec<Table>> {
        let mut tables = Table::open_many(subject, self.size(games)).await?;
        table::play_all(&mut tables, self.size(WARM_UP_PLIES)).await?;
        Ok(tables)
    }
}
