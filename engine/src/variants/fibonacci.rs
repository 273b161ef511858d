//! Fibonacci Nim, solved by Zeckendorf sums.

use std::borrow::Cow;
use std::cmp::Ordering;

use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::fibonacci;
use crate::model::changes::Changes;
use crate::model::fields::Fields;
use crate::model::rules::{LastMove, Named, Rules, Variant};
use crate::solve::formulas::zeckendorf::zeckendorf;
use crate::solve::search::Search;
use crate::solve::theory::Theory;
use crate::{Ending, MAX_NUMBER, Move, MoveRange, TooHard};

/// Take from one heap, at most twice as many stones as the move before.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Fibonacci {
    /// The one heap.
    pub heaps: Vec<u64>,
    /// The most that the mover may take.
    pub limit: u64,
}

impl Fibonacci {
    /// How the limit compares with the usual first one, which is all the stones but one.
    fn limit_against_all_but_one(&self) -> Ordering {
        self.limit.cmp(&self.heaps[0].saturating_sub(1))
    }

    /// The limit of the same game on a heap of another size.
    fn limit_for(&self, size: u64) -> u64 {
        let all_but_one = size.saturating_sub(1);
        match self.limit_against_all_but_one() {
            Ordering::Equal => all_but_one,
            Ordering::Less => self.limit.min(all_but_one),
            Ordering::Greater => self.limit,
        }
    }

    /// The stones that are played for. Misère is normal play for all of them but the last.
    fn stones_to_win(&self, ending: Ending) -> u64 {
        self.heaps[0].saturating_sub(u64::from(ending == Ending::Misere))
    }
}

impl Variant for Fibonacci {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")?, limit: fields.number("limit")? })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        let board = |limit| Self { heaps: vec![20], limit };
        vec![
            Named::new("fibonacci", "Fibonacci Nim", board(19), Ending::Normal),
            Named::new("fibonacci-misere", "Fibonacci Nim, misère", board(4), Ending::Misere),
        ]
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
            "Take up to {} at first, and after that up to twice as many stones as were last \
             taken from this row.",
            self.limit
        )
    }

    /// With a limit of 0, the game ends with its stones still there.
    fn last_move(&self) -> LastMove {
        if self.limit > 0 { LastMove::taking("stone") } else { LastMove::of_any_kind() }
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

    fn possible_moves(&self) -> Vec<MoveRange> {
        heaps::ranges(&self.heaps, |size| size)
    }

    fn observed(&self) -> Cow<'_, [u64]> {
        let size = self.heaps[0];
        Cow::Owned(vec![size, self.limit.min(size)])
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
        if let (&[_], &[new_size]) = (&self.heaps[..], &new_heaps[..]) {
            changes.imply("limit", self.limit_for(new_size));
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

    fn method(&self, ending: Ending, _: &mut Search) -> Result<Method, TooHard> {
        Ok(fibonacci::method(self.stones_to_win(ending), self.limit, ending))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        let &[size] = heaps else { return None };
        Some(Box::new(Self { heaps: vec![size], limit: self.limit_for(size) }))
    }

    fn table_note(&self) -> Option<&'static str> {
        match self.limit_against_all_but_one() {
            Ordering::Equal => Some("In each row, the first move may take all but one stone."),
            Ordering::Less => Some("In each row, the first move must also leave a stone."),
            Ordering::Greater => None,
        }
    }
}
