//! One heap from which each move takes 1 to `step`: 21, 100, and their kind.

use crate::solve::search::Forecast;
use crate::{Ending, Move};

/// A heap of `left` stones, from which each move takes 1 to `step`.
#[derive(Clone, Copy)]
pub(crate) struct Countdown {
    pub left: u64,
    pub step: u64,
}

impl Countdown {
    /// The heap's Grundy value.
    pub fn value(self) -> u64 {
        self.left % (self.step + 1)
    }

    /// The one take that reaches a value, if there is one.
    pub fn take_to(self, target: u64) -> Option<u64> {
        let take = self.left.checked_sub(target)? % (self.step + 1);
        (take > 0 && target <= self.step).then_some(take)
    }

    /// Whatever the mover takes, the others can bring one round to this many.
    pub fn round(self, players: usize) -> u64 {
        self.step * (players as u64 - 1) + 1
    }

    /// How the game ends, from a heap that is not empty. `to_move` turns a take into a move.
    pub fn forecast(
        self,
        ending: Ending,
        players: usize,
        to_move: impl Fn(u64) -> Move,
    ) -> Forecast {
        let excess = (self.left - u64::from(ending == Ending::Misere)) % self.round(players);
        let best = (excess > 0).then(|| to_move(excess.min(self.step)));
        let distance = excess.div_ceil(self.step) as usize;
        Forecast::by_distance(distance, best, ending, players)
    }
}
