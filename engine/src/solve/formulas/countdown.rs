//! One heap from which each move takes 1 to `step`: 21, 100, and their kind.

use crate::coach::explanation::Reasoning;
use crate::solve::search::Forecast;
use crate::{Ending, Figure, MAX_NUMBER, Move, Twist};

#[derive(Clone, Copy)]
pub(crate) struct Countdown {
    pub left: u64,
    pub step: u64,
}

impl Countdown {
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

    /// With something left. `take` makes a move of a count.
    pub fn forecast(self, ending: Ending, players: usize, take: impl Fn(u64) -> Move) -> Forecast {
        let excess = (self.left - u64::from(ending == Ending::Misere)) % self.round(players);
        let best = (excess > 0).then(|| take(excess.min(self.step)));
        Forecast::by_distance(excess.div_ceil(self.step) as usize, best, ending, players)
    }

    pub fn explain(self, ending: Ending, players: usize) -> Reasoning {
        let Self { left, step } = self;
        let (modulus, is_misere) = (self.round(players), ending == Ending::Misere);
        let lost = format!(
            "{}a multiple of {modulus} to go",
            if is_misere { "one more than " } else { "" }
        );
        let reply = if players == 2 { "the reply" } else { "the others" };
        let reasons = vec![
            format!(
                "A move is 1 to {step}, so whatever one player does, {reply} can make it up to {modulus}."
            ),
            format!("So the player to move loses with {lost}."),
            format!(
                "There are {left} to go, and {left} divided by {modulus} leaves {}.",
                left % modulus
            ),
        ];
        let text = "Misère shifts the whole ladder by one: aim to leave exactly 1, which the next player must take.";
        Reasoning {
            reasons,
            figures: Vec::from_iter((modulus <= MAX_NUMBER).then(|| Figure::Remainders {
                modulus,
                sizes: vec![left],
                remainders: vec![left % modulus],
            })),
            twist: is_misere.then(|| Twist { now: true, text: text.into() }),
            lost,
        }
    }
}
