//! Fibonacci Nim, solved by Zeckendorf sums.

use std::borrow::Cow;
use std::cmp::Ordering;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::reasoning::Reasoning;
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Variant};
use crate::solve::search::Search;
use crate::solve::theory::Theory;
use crate::{Ending, Figure, MAX_NUMBER, Move, MoveRange, TooHard, Twist};

/// Take from one heap, at most twice as many stones as the move before.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Fibonacci {
    /// The one heap.
    pub heaps: Vec<u64>,
    /// The most that the mover may take.
    pub limit: u64,
}

/// A number as Fibonacci numbers with no two neighbours, largest first.
fn zeckendorf(number: u64) -> Vec<u64> {
    let mut term = 1;
    let mut next = 2;
    while next <= number {
        let sum = term + next;
        term = next;
        next = sum;
    }

    let mut terms = Vec::new();
    let mut rest = number;
    while rest > 0 {
        if term <= rest {
            terms.push(term);
            rest -= term;
        }
        let previous = next - term;
        next = term;
        term = previous;
    }
    terms
}

impl Fibonacci {
    /// The stones that are played for. Misère is normal play for all of them but the last.
    fn stones_to_win(&self, ending: Ending) -> u64 {
        self.heaps[0].saturating_sub(u64::from(ending == Ending::Misere))
    }
}

impl Variant for Fibonacci {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")?, limit: fields.number("limit")? })
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        let &[size] = heaps else {
            return Vec::new();
        };
        let mut limits = vec![1, 2, 4, 6, size / 3];
        limits.retain(|&limit| limit <= size);
        limits.sort_unstable();
        limits.dedup();
        limits.into_iter().map(|limit| Self { heaps: vec![size], limit }).collect()
    }
}

impl Rules for Fibonacci {
    fn validate(&self) -> Result<(), String> {
        if self.heaps.len() != 1 {
            return Err(format!("Fibonacci Nim has one row, not {}.", self.heaps.len()));
        }
        heaps::validate(&self.heaps, 1)?;
        heaps::validate_number("The limit", self.limit, 0)
    }

    fn title(&self) -> String {
        format!("Fibonacci Nim {}", self.heaps[0])
    }

    fn describe(&self) -> String {
        format!(
            "Take up to {} at first, and after that up to twice as many stones as your \
             opponent just took.",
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
        let take = heaps::check_move(&self.heaps, played)?.count;
        if take > self.limit {
            return Err(format!("You may take at most {}; you asked for {take}.", self.limit));
        }
        Ok(())
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Take { take, .. } = *played {
            self.heaps[0] -= take;
            self.limit = (2 * take).min(MAX_NUMBER);
        }
    }

    /// A limit of all the stones but one comes from the deal. Any other is a rule.
    fn forget_deal(&mut self) {
        if let [size] = self.heaps[..]
            && self.limit == size.saturating_sub(1)
        {
            self.limit = 0;
        }
        self.heaps.clear();
    }

    fn normalise(&mut self) {
        self.limit = self.limit.min(self.heaps[0]);
    }

    /// A limit of all the stones but one follows the heap. A lower one stays, as long as it leaves
    /// a stone.
    fn complete(&self, changes: &mut Changes) -> Result<(), String> {
        let new_heaps = changes.heaps()?.unwrap_or_default();
        let [old_size] = self.heaps[..] else {
            return Ok(());
        };
        let [new_size] = new_heaps[..] else {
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
        let terms = zeckendorf(self.stones_to_win(ending));
        Ok(terms.last().is_some_and(|&smallest| smallest <= self.limit))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        _: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let mut terms = zeckendorf(self.stones_to_win(ending));
        let mut wins = Vec::new();
        // A winning move takes some of the smallest terms, and leaves the next out of reach.
        let mut take = 0;
        while let Some(term) = terms.pop() {
            take += term;
            let next_is_out_of_reach = terms.last().is_none_or(|&next| next > 2 * take);
            if take <= self.limit && next_is_out_of_reach {
                wins.push(Move::Take { heap: 0, take });
            }
        }
        wins.truncate(most);
        Ok(wins)
    }

    fn explain(&self, ending: Ending, _: &mut Search) -> Result<Reasoning, TooHard> {
        let number = self.stones_to_win(ending);
        let terms = zeckendorf(number);
        let mut reasoning = explain_terms(number, &terms, self.limit);

        reasoning.figures.push(Figure::Zeckendorf { number, terms, limit: self.limit });
        if ending == Ending::Misere {
            let text = "In misère, set the last stone aside and play normally for the rest: \
                        whoever takes the last of those wins.";
            reasoning.twist = Some(Twist { now: true, text: text.into() });
        }
        Ok(reasoning)
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        Some(Box::new(Self { heaps: heaps.into(), limit: heaps[0].saturating_sub(1) }))
    }
}

/// The sentences on the Zeckendorf sum of the stones that are played for.
fn explain_terms(number: u64, terms: &[u64], limit: u64) -> Reasoning {
    let Some(&smallest) = terms.last() else {
        return Reasoning {
            reasons: vec!["No stone is left to play for.".into()],
            lost: "nothing to play for".into(),
            ..Reasoning::default()
        };
    };

    let sum = terms.iter().join(" + ");
    let reach = if smallest <= limit {
        "within the limit. Taking it is safe, since the next term is more than twice as large"
    } else {
        "out of reach, and any smaller take brings a term within the opponent's"
    };
    let reasons = vec![
        format!(
            "Keep taking the largest Fibonacci number (1, 2, 3, 5, 8…) out of {number}: it is \
             {sum}, its Zeckendorf sum."
        ),
        format!("The mover may take up to {limit}. The smallest term, {smallest}, is {reach}."),
    ];
    let lost = format!("{sum} to play for, with the smallest term out of reach");
    Reasoning { reasons, lost, ..Reasoning::default() }
}
