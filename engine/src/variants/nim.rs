//! Nim itself, solved by Bouton's rule.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Rules, heaps, nim_odds};
use crate::fields::Fields;
use crate::{Budget, Ending, Move, TooHard};

const MAX_HEAPS: usize = 1000;

/// Take any number of stones from one heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Nim {
    /// The stones in each heap. An emptied heap keeps its place.
    pub heaps: Vec<u64>,
}

impl Nim {
    pub(super) fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")? })
    }
}

/// Bouton's rule: all that matters about some heaps is their XOR and how many exceed 1.
#[derive(Clone, Copy)]
pub(super) struct NimSum {
    pub sum: u64,
    large: usize,
}

impl NimSum {
    pub fn of(values: &[u64]) -> Self {
        Self {
            sum: values.iter().fold(0, |sum, value| sum ^ value),
            large: values.iter().filter(|&&value| value > 1).count(),
        }
    }

    pub fn mover_wins(self, ending: Ending) -> bool {
        self.sum != u64::from(ending == Ending::Misere && self.large == 0)
    }

    /// What one of the values must become to leave a lost position.
    pub fn target(self, value: u64, ending: Ending) -> u64 {
        let others_small = self.large == usize::from(value > 1);
        value ^ self.sum ^ u64::from(ending == Ending::Misere && others_small)
    }
}

impl Rules for Nim {
    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, MAX_HEAPS)
    }

    fn title(&self) -> String {
        format!("Nim {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self, ending: Ending) -> String {
        format!("Take any number of stones from one row. {}", heaps::last_one("stone", ending))
    }

    fn has_move(&self) -> bool {
        self.heaps.iter().any(|&size| size > 0)
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        match *played {
            Move::Take { heap, take } => heaps::check_take(&self.heaps, heap, take),
            _ => Err("A move in this game names one heap and how many to take.".into()),
        }
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Take { heap, take } = *played {
            self.heaps[heap] -= take;
        }
    }

    fn mover_wins(&self, ending: Ending, _: &mut Budget) -> Result<bool, TooHard> {
        Ok(NimSum::of(&self.heaps).mover_wins(ending))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Move>, TooHard> {
        budget.spend(self.heaps.len() as u64)?;
        let sum = NimSum::of(&self.heaps);
        let cut = |(heap, &size): (usize, &u64)| {
            let target = sum.target(size, ending);
            (target < size).then(|| Move::Take { heap, take: size - target })
        };
        Ok(self.heaps.iter().enumerate().filter_map(cut).take(most).collect())
    }

    fn grundy(&self, _: &mut Budget) -> Result<u64, TooHard> {
        Ok(NimSum::of(&self.heaps).sum)
    }

    fn random_move(&self, rng: &mut dyn Rng) -> Option<Move> {
        let stones: u64 = self.heaps.iter().sum();
        let mut take = (stones > 0).then(|| rng.random_range(1..=stones))?;
        self.heaps.iter().enumerate().find_map(|(heap, &size)| {
            let here = (take <= size).then_some(Move::Take { heap, take });
            take = take.saturating_sub(size);
            here
        })
    }

    fn resist(&self, ending: Ending, rng: &mut dyn Rng) -> Option<Move> {
        nim_odds::best_try(&self.heaps, ending, rng).or_else(|| {
            let largest = self.heaps.iter().copied().max().filter(|&size| size > 0)?;
            let heap = (0..self.heaps.len()).filter(|&at| self.heaps[at] == largest).choose(rng)?;
            Some(Move::Take { heap, take: 1 })
        })
    }
}
