//! Fibonacci Nim, solved by Zeckendorf sums.

use std::borrow::Cow;
use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use crate::solve::search::Search;
use crate::{Board, Ending, Figure, MAX_NUMBER, Move, MoveRange, TooHard, Twist};

/// Take from one heap, at most twice as many stones as the move before.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Fibonacci {
    /// The one heap.
    pub heaps: Vec<u64>,
    /// The most that the mover may take.
    pub limit: u64,
}

/// A number as Fibonacci numbers with no two neighbours, largest first.
fn zeckendorf(mut number: u64) -> Vec<u64> {
    let (mut term, mut next, mut terms) = (1, 2, Vec::new());
    while next <= number {
        (term, next) = (next, term + next);
    }
    while number > 0 {
        if term <= number {
            terms.push(term);
            number -= term;
        }
        (term, next) = (next - term, term);
    }
    terms
}

impl Fibonacci {
    /// Misère is normal play for all the stones but the last.
    fn at_stake(&self, ending: Ending) -> u64 {
        self.heaps[0].saturating_sub((ending == Ending::Misere).into())
    }

    fn opening(size: u64) -> Self {
        Self { heaps: vec![size], limit: size.saturating_sub(1) }
    }
}

impl Variant for Fibonacci {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")?, limit: fields.number("limit")? })
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        let &[size] = heaps else { return Vec::new() };
        let mut limits = vec![1, 2, 4, 6, size / 3];
        limits.retain(|&limit| limit <= size);
        limits.sort_unstable();
        limits.dedup();
        limits.into_iter().map(|limit| Self { heaps: vec![size], limit }).collect()
    }
}

impl Rules for Fibonacci {
    fn board(&self) -> Board {
        self.clone().into()
    }

    fn validate(&self) -> Result<(), String> {
        if self.heaps.len() != 1 {
            return Err(format!("Fibonacci Nim has one heap, not {}.", self.heaps.len()));
        }
        heaps::validate(&self.heaps, 1)?;
        heaps::validate_number("limit", self.limit, 0)
    }

    fn title(&self) -> String {
        format!("Fibonacci Nim {}", self.heaps[0])
    }

    fn describe(&self) -> String {
        format!(
            "Take up to {} at first, and after that up to twice as many stones as your opponent just took.",
            self.limit
        )
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn has_move(&self) -> bool {
        self.heaps[0].min(self.limit) > 0
    }

    fn legal(&self) -> Vec<MoveRange> {
        heaps::ranges(&self.heaps, |size| size.min(self.limit))
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        match heaps::check_move(&self.heaps, played)? {
            (_, take) if take <= self.limit => Ok(()),
            (_, take) => Err(format!("You may take at most {}; you asked for {take}.", self.limit)),
        }
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Take { take, .. } = *played {
            self.heaps[0] -= take;
            self.limit = (2 * take).min(MAX_NUMBER);
        }
    }

    fn normalise(&mut self) {
        self.limit = self.limit.min(self.heaps[0]);
    }

    /// A limit of all the stones but one follows the heap. A lower one stays, as long as it leaves
    /// a stone.
    fn complete(&self, changes: &mut Changes) -> Result<(), String> {
        let new_heaps = changes.heaps()?.unwrap_or_default();
        let (&[old_size], &[new_size]) = (&self.heaps[..], &new_heaps[..]) else {
            return Ok(());
        };

        let all_but_one = new_size.saturating_sub(1);
        match self.limit.cmp(&old_size.saturating_sub(1)) {
            Ordering::Equal => changes.imply("limit", all_but_one),
            Ordering::Less => changes.imply("limit", self.limit.min(all_but_one)),
            Ordering::Greater => {}
        }
        Ok(())
    }
}

impl Theory for Fibonacci {
    fn mover_wins(&self, ending: Ending, _: &mut Search) -> Result<bool, TooHard> {
        if !self.has_move() {
            return Ok(ending == Ending::Misere);
        }
        Ok(zeckendorf(self.at_stake(ending)).last().is_some_and(|&least| least <= self.limit))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        _: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let (mut terms, mut take, mut wins) = (zeckendorf(self.at_stake(ending)), 0, Vec::new());
        while let Some(term) = terms.pop() {
            take += term;
            if take <= self.limit
                && terms.last().is_none_or(|&next| next > 2 * take)
                && wins.len() < most
            {
                wins.push(Move::Take { heap: 0, take });
            }
        }
        Ok(wins)
    }

    fn explain(&self, ending: Ending, _: &mut Search) -> Result<Reasoning, TooHard> {
        let (number, limit) = (self.at_stake(ending), self.limit);
        let terms = zeckendorf(number);
        let sum = terms.iter().map(u64::to_string).collect::<Vec<_>>().join(" + ");
        let (reasons, lost) = match terms.last() {
            None => (vec!["No stone is left to play for.".into()], "nothing to play for".into()),
            Some(&least) => {
                let reach = if least <= limit {
                    "within the limit. Taking it is safe, since the next term is more than twice as large"
                } else {
                    "out of reach, and any smaller take brings a term within the opponent's"
                };
                let reasons = vec![
                    format!(
                        "Keep taking the largest Fibonacci number (1, 2, 3, 5, 8…) out of {number}: it is {sum}, its Zeckendorf sum."
                    ),
                    format!(
                        "The mover may take up to {limit}. The smallest term, {least}, is {reach}."
                    ),
                ];
                (reasons, format!("{sum} to play for, with the smallest term out of reach"))
            }
        };
        let text = "In misère, set the last stone aside and play normally for the rest: whoever takes the last of those wins.";
        let twist = (ending == Ending::Misere).then(|| Twist { now: true, text: text.into() });
        Ok(Reasoning {
            reasons,
            figures: vec![Figure::Zeckendorf { number, terms, limit }],
            twist,
            lost,
        })
    }

    fn resized(&self, heaps: &[u64]) -> Option<Board> {
        Some(Self::opening(*heaps.first()?).into())
    }
}
