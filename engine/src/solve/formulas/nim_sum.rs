//! Bouton's rule, which by Sprague and Grundy also solves whatever has values.

use crate::Ending;

/// All that matters about some values is their XOR and how many exceed 1.
#[derive(Clone, Copy)]
pub(crate) struct NimSum {
    pub sum: u64,
    /// How many of the values exceed 1.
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
        let losing_sum = u64::from(self.is_misere_endgame(ending));
        self.sum != losing_sum
    }

    /// What one of the values must become to leave a lost position.
    pub fn target(self, value: u64, ending: Ending) -> u64 {
        let others_are_small = self.large == usize::from(value > 1);
        let losing_sum = u64::from(ending == Ending::Misere && others_are_small);
        value ^ self.sum ^ losing_sum
    }

    fn is_misere_endgame(self, ending: Ending) -> bool {
        ending == Ending::Misere && self.large == 0
    }
}
