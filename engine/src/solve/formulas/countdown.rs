//! One heap from which each move takes 1 to `step`: 21, 100, and their kind.

use crate::coach::reasoning::Reasoning;
use crate::solve::search::Forecast;
use crate::{Ending, Figure, MAX_NUMBER, Move, Twist};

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
    fn round(self, players: usize) -> u64 {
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

    pub fn explain(self, ending: Ending, players: usize) -> Reasoning {
        let Self { left, step } = self;
        let modulus = self.round(players);
        let remainder = left % modulus;

        let lost = match ending {
            Ending::Normal => format!("a multiple of {modulus} to go"),
            Ending::Misere => format!("one more than a multiple of {modulus} to go"),
        };
        let reply = if players == 2 { "the reply" } else { "the others" };
        let reasons = vec![
            format!(
                "A move is 1 to {step}, so whatever one player does, {reply} can make it up to \
                 {modulus}."
            ),
            format!("So the player to move loses with {lost}."),
            format!("There are {left} to go, and {left} divided by {modulus} leaves {remainder}."),
        ];

        let mut figures = Vec::new();
        if modulus <= MAX_NUMBER {
            let remainders = vec![remainder];
            figures.push(Figure::Remainders { modulus, sizes: vec![left], remainders });
        }
        let twist = (ending == Ending::Misere).then(|| Twist {
            now: true,
            text: "Misère shifts the whole ladder by one: aim to leave exactly 1, which the next \
                   player must take."
                .into(),
        });
        Reasoning { reasons, figures, twist, lost }
    }
}
