//! Two connections that play each other in many games at once, as bots do. Chess calls that a *simul*.

use anyhow::Result;

use super::script::{Receiver, Script};
use super::table::{ENDLESS_HEAP, Table};
use super::tasks;
use crate::connection::Connection;
use crate::subject::Subject;

/// Two players and their games, which are all at the same ply.
pub struct Simul {
    seats: [Connection; 2],
    scripts: Vec<Script>,
}

impl Simul {
    /// Two new players of a server, with so many games that never end.
    pub async fn open(server: &Subject, games: usize) -> Result<Self> {
        let mut table = Table::connect(server).await?;
        let mut scripts = Vec::new();
        for _ in 0..games {
            table.start_game(ENDLESS_HEAP).await?;
            scripts.push(table.script.clone());
        }
        Ok(Self { seats: table.seats, scripts })
    }

    /// Sends a move for every game without waiting, and returns once both seats have them all.
    async fn play(&mut self) -> Result<()> {
        let mover = self.scripts[0].mover();
        self.seats[mover].send_all(self.scripts.iter().map(Script::request)).await?;

        for script in &mut self.scripts {
            for (seat, receiver) in [(mover, Receiver::Mover), (1 - mover, Receiver::Other)] {
                let message = self.seats[seat].receive().await?;
                script.check(&message, receiver)?;
            }
            script.ply += 1;
        }
        Ok(())
    }
}

/// Plays in a closed loop: each pair moves again as soon as it has received its last moves.
pub async fn play_all(simuls: &mut Vec<Simul>, plies: usize) -> Result<()> {
    let games = simuls.drain(..).map(|mut simul| async move {
        for _ in 0..plies {
            simul.play().await?;
        }
        Ok(simul)
    });
    *simuls = tasks::without_sleeping(tasks::run_all(games)).await?;
    Ok(())
}
