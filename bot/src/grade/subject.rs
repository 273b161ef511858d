//! The program that is being graded.

use std::io;

use nimatron_engine::{Game, Move};

use crate::program::{Process, Reply, Turn};
use crate::{Failure, Program};

/// A program that is given one position after another, and is started again after each failure.
pub(super) struct Subject<'a> {
    program: &'a Program,
    running: Option<Process>,
    /// How many positions it has been given. Each is the first turn of a game with its own code.
    asked: u64,
}

impl<'a> Subject<'a> {
    pub fn start(program: &'a Program) -> io::Result<Self> {
        Ok(Self { program, running: Some(program.start_first()?), asked: 0 })
    }

    pub async fn ask(&mut self, game: &Game) -> Result<Move, Failure> {
        self.asked += 1;
        let turn = Turn {
            players: 2,
            time_left_ms: self.program.timeout_ms(),
            game: format!("GRADE{}", self.asked),
            ply: 0,
            seat: 0,
            clocks_ms: None,
        };

        let Reply { played, process } =
            self.program.choose(self.running.take(), game, &turn).await?;
        self.running = Some(process);
        Ok(played)
    }

    /// Lets the program see the end of its input.
    pub async fn finish(self) {
        if let Some(mut process) = self.running {
            process.finish().await;
        }
    }
}
