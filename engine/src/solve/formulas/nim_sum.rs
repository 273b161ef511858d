//! Bouton's rule, which by Sprague and Grundy also solves whatever has values.

use crate::coach::explanation::Reasoning;
use crate::coach::figures::counted;
use crate::model::rules::Theory;
use crate::solve::search::Search;
use crate::{Columns, Ending, Figure, Move, TooHard, Twist};

/// All that matters about some values is their XOR and how many exceed 1.
#[derive(Clone, Copy)]
pub(crate) struct NimSum {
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
    fn target(self, value: u64, ending: Ending) -> u64 {
        let others_small = self.large == usize::from(value > 1);
        value ^ self.sum ^ u64::from(ending == Ending::Misere && others_small)
    }
}

/// By the values where they decide it, and otherwise by search.
pub(crate) fn mover_wins(
    game: &(impl Theory + ?Sized),
    ending: Ending,
    search: &mut Search,
) -> Result<bool, TooHard> {
    if ending == Ending::Misere && !game.is_tame() {
        return search.mover_wins(game.board(), ending);
    }
    Ok(NimSum::of(&game.values(search)?).mover_wins(ending))
}

/// By the values where they decide it, and otherwise by search.
pub(crate) fn winning_moves(
    game: &(impl Theory + ?Sized),
    ending: Ending,
    most: usize,
    search: &mut Search,
) -> Result<Vec<Move>, TooHard> {
    if ending == Ending::Misere && !game.is_tame() {
        return search.moves_where(&game.board(), most, |search, after| {
            Ok(!search.mover_wins(after, ending)?)
        });
    }
    let mut values = game.values(search)?;
    let sum = NimSum::of(&values);
    if !sum.mover_wins(ending) {
        return Ok(Vec::new());
    }
    values.iter_mut().for_each(|value| *value = sum.target(*value, ending));
    game.moves_to(&values, most, search)
}

/// Explains the rule on heaps of stones, or with `stones` false on Grundy values.
pub(crate) fn explain(
    values: &[u64],
    stones: bool,
    ending: Ending,
    label: impl Fn(usize) -> String,
) -> Reasoning {
    let (sum, columns) = (NimSum::of(values), Columns::new(values, 2, stones, label));
    let (thing, ones) = (
        if stones { "row" } else { "value" },
        values.iter().filter(|&&value| value == 1).count() as u64,
    );
    let mut reasons = vec![format!(
        "Write each {thing} in binary, as groups of 1, 2, 4, 8…: {} odd, so the nim-sum is {}.",
        columns.unbalanced(),
        sum.sum
    )];
    let is_endgame = ending == Ending::Misere && sum.large == 0;
    reasons.push(match sum.sum {
        _ if is_endgame => format!("No {thing} is above 1, and there {} {}.", if ones == 1 { "is" } else { "are" }, counted(ones, if stones { "single stone" } else { "one" })),
        0 => "Every group has a partner. Any move breaks a pair, and the reply can mend it.".into(),
        _ if ending == Ending::Misere && sum.large == 1 => format!("Only one {thing} is above 1, and the mover decides whether it becomes 0 or 1."),
        _ => format!("A {thing} that has the largest unpaired group can be cut so that every group has a partner."),
    });
    let singles = if stones { "single stones" } else { "ones" };
    let twist = (ending == Ending::Misere).then(|| Twist {
        now: sum.large < 2,
        text: match sum.large {
            0 => format!("Misère reverses the rule here: the {singles} go one a turn, so an odd number of them loses, whatever the nim-sum."),
            1 => format!("Misère departs from normal play now: leave an odd number of {singles}, not an even one, so that the last falls to the opponent."),
            _ => format!("While two or more {thing}s are above 1, misère is played just as normal play is. It departs when only one is."),
        },
    });
    let lost = if is_endgame {
        format!("an odd number of {singles}")
    } else {
        "a nim-sum of 0, with every column even".into()
    };
    Reasoning { reasons, figures: vec![Figure::Columns(columns)], twist, lost }
}
