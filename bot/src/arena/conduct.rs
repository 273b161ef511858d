//! How an entrant's games have gone, and whether it should play on.

use nimatron_engine::{Budget, Game};
use nimatron_protocol::{Reason, State};

use crate::Failure;
use crate::seats::has_moved;

/// A program is set aside once it has timed out this often, and in over a tenth of its games.
const MOST_TIMEOUTS: u64 = 3;
/// It is also set aside once it has failed this often without ever making a move.
const MOST_FALSE_STARTS: u64 = 5;

#[derive(Debug, Default)]
pub(super) struct Conduct {
    games: u64,
    has_moved: bool,
    failures: u64,
    timeouts: u64,
    /// Games that it lost with no move left.
    pub outplayed: u64,
    /// Games that it lost in any other way.
    pub forfeits: u64,
    /// The code of the first game that it lost from a start that was won for it.
    pub thrown_game: Option<String>,
    /// Why it plays no more.
    pub set_aside: Option<String>,
}

impl Conduct {
    /// Counts a failure, and gives the reason if this one sets the entrant aside.
    pub fn note_failure(&mut self, failure: &Failure) -> Option<String> {
        self.failures += 1;
        self.timeouts += u64::from(failure.fault.is_timeout());
        if self.set_aside.is_some() {
            return None;
        }

        let why = if self.timeouts >= MOST_TIMEOUTS && self.timeouts * 10 > self.games {
            format!("It ran out of time in {} games.", self.timeouts)
        } else if self.failures >= MOST_FALSE_STARTS && !self.has_moved {
            format!("It made no move in {} games.", self.failures)
        } else {
            return None;
        };
        self.set_aside = Some(format!("{why} {}", failure.problem()));
        self.set_aside.clone()
    }

    pub fn note_end(&mut self, state: &State) {
        let (Some(result), Some(you)) = (&state.result, state.you) else { return };
        self.games += 1;
        self.has_moved |= has_moved(state, you);
        if !result.is_loss_for(you) {
            return;
        }

        match result.reason {
            Reason::NoMoves => self.outplayed += 1,
            _ => self.forfeits += 1,
        }
        if self.thrown_game.is_none() && winner_at_start(state) == Some(you) {
            self.thrown_game = Some(state.game.clone());
        }
    }
}

/// The seat that would win a game of two if both played perfectly.
fn winner_at_start(state: &State) -> Option<usize> {
    let game = Game::new(state.start.clone()?).ok()?;
    let first_wins = game.mover_wins(2, &mut Budget::default()).ok()?;
    Some(if first_wins { 0 } else { 1 })
}
