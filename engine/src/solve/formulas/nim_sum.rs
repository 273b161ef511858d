//! Bouton's rule, which by Sprague and Grundy also solves whatever has values.

use crate::coach::columns::ValueKind;
use crate::coach::reasoning::Reasoning;
use crate::model::words::counted;
use crate::{Columns, Ending, Figure, Twist};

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

/// The nouns with which the rule is told.
struct Nouns {
    /// Any of the numbers.
    value: &'static str,
    /// A number that is 1.
    one: &'static str,
}

/// Explains the rule on some values. `label` names the value at an index.
pub(crate) fn explain(
    values: &[u64],
    kind: ValueKind,
    ending: Ending,
    label: impl Fn(usize) -> String,
) -> Reasoning {
    let nouns = match kind {
        ValueKind::Stones => Nouns { value: "row", one: "single stone" },
        ValueKind::Grundy => Nouns { value: "value", one: "one" },
    };
    let sum = NimSum::of(values);
    let columns = Columns::new(values, 2, kind, label);

    let working = format!(
        "Write each {} in binary, as groups of 1, 2, 4, 8…: {} odd, so the nim-sum is {}.",
        nouns.value,
        columns.unbalanced(),
        sum.sum
    );
    let lost = if sum.is_misere_endgame(ending) {
        format!("an odd number of {}s", nouns.one)
    } else {
        "a nim-sum of 0, with every column even".into()
    };
    Reasoning {
        reasons: vec![working, conclusion(values, ending, &nouns)],
        figures: vec![Figure::Columns(columns)],
        twist: (ending == Ending::Misere).then(|| twist(sum, &nouns)),
        lost,
    }
}

/// What follows from the nim-sum, in a sentence.
fn conclusion(values: &[u64], ending: Ending, &Nouns { value, one }: &Nouns) -> String {
    let sum = NimSum::of(values);
    if sum.is_misere_endgame(ending) {
        let ones = values.iter().filter(|&&value| value == 1).count() as u64;
        let verb = if ones == 1 { "is" } else { "are" };
        format!("No {value} is above 1, and there {verb} {}.", counted(ones, one))
    } else if sum.sum == 0 {
        "Every group has a partner. Any move breaks a pair, and the reply can mend it.".into()
    } else if ending == Ending::Misere && sum.large == 1 {
        format!("Only one {value} is above 1, and the mover decides whether it becomes 0 or 1.")
    } else {
        format!(
            "A {value} that has the largest unpaired group can be cut so that every group has a \
             partner."
        )
    }
}

fn twist(sum: NimSum, &Nouns { value, one }: &Nouns) -> Twist {
    let text = match sum.large {
        0 => format!(
            "Misère reverses the rule here: the {one}s go one a turn, so an odd number of them \
             loses, whatever the nim-sum."
        ),
        1 => format!(
            "Misère departs from normal play now: leave an odd number of {one}s, not an even one, \
             so that the last falls to the opponent."
        ),
        _ => format!(
            "While two or more {value}s are above 1, misère is played just as normal play is. It \
             departs when only one is."
        ),
    };
    Twist { now: sum.large < 2, text }
}
