//! Games that are played in turns with another subject's.

use anyhow::Result;

use super::cost::Cost;
use super::plan::Plan;
use crate::driver::{Table, table};
use crate::subject::Subject;

/// How many moves of each game are measured.
pub const PLIES: usize = 160;

/// How often two measurements take turns, so that both meet the same noise.
pub const TURNS: usize = 8;

/// Games on a subject, and what their moves have cost since the warm-up.
pub struct Load {
    pub tables: Vec<Table>,
    pub subject: Subject,
    pub cost: Cost,
}

impl Load {
    pub async fn warm_up(plan: &Plan, subject: Subject, games: usize) -> Result<Self> {
        let tables = plan.warm_up(&subject, games).await?;
        Ok(Self { tables, subject, cost: Cost::default() })
    }

    pub async fn play(&mut self, plies: usize) -> Result<()> {
        let moves = self.tables.len() * plies;
        self.cost.measure(&mut self.subject, moves, table::play_all(&mut self.tables, plies)).await
    }
}
