//! Moore's Nim: binary columns are counted modulo `k + 1`.

use std::borrow::Cow;

use rand::Rng;
use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::moore;
use crate::model::fields::Fields;
use crate::model::legal::heaps_taken_from;
use crate::model::rules::{Named, Rules, Variant};
use crate::solve::formulas::balance;
use crate::solve::search::{Search, Searchable};
use crate::solve::theory::{Theory, ValueSource, general_winning_moves};
use crate::{Ending, Move, MoveRange, Span, TooHard};

/// With more legal moves than this, one winning move is constructed instead of all being tried.
const TRIED_MOVES: u64 = 10_000;

/// Take any numbers of stones from up to `k` heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Moore {
    /// The stones in each heap.
    pub heaps: Vec<u64>,
    /// The most heaps that one move takes from.
    pub k: u64,
}

impl Moore {
    fn is_lost(&self, ending: Ending) -> bool {
        balance::is_balanced(&self.heaps, self.k + 1, ending)
    }

    /// A winning move, if there is one. `order` ranks the heaps where there is a choice.
    fn construct_win(&self, ending: Ending, order: &[usize]) -> Option<Move> {
        if !self.has_move() || self.is_lost(ending) {
            return None;
        }
        let after = balance::rebalance(&self.heaps, self.k + 1, ending, order);
        let takes = self.heaps.iter().zip(after).map(|(size, left)| size - left).collect();
        Some(Move::Takes { takes })
    }

    /// The move that cuts one heap to a target, if it is larger than that.
    fn cut(&self, heap: usize, target: u64) -> Option<Move> {
        if self.heaps[heap] <= target {
            return None;
        }
        let mut takes = vec![0; self.heaps.len()];
        takes[heap] = self.heaps[heap] - target;
        Some(Move::Takes { takes })
    }
}

impl Variant for Moore {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")?, k: fields.number("k")? })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        let board = Self { heaps: vec![3, 5, 6, 7], k: 2 };
        vec![Named::new("moore", "Moore's Nim", board, Ending::Normal)]
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        let largest_k = if heaps.len() > 3 { 3 } else { 2 };
        (2..=largest_k).map(|k| Self { heaps: heaps.into(), k }).collect()
    }
}

impl Rules for Moore {
    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MOST_HEAPS_OF_OTHERS)?;
        heaps::validate_number("The most rows in a move (k)", self.k, 1)
    }

    fn title(&self) -> String {
        format!("Moore's Nim {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        match self.k {
            1 => "Take any number of stones from one row.".into(),
            k => format!("Take any numbers of stones from up to {k} rows at once."),
        }
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn legal(&self) -> Vec<MoveRange> {
        if !self.has_move() {
            return Vec::new();
        }
        let takes = self.heaps.iter().map(|&size| Span(0, size)).collect();
        vec![MoveRange::Takes { takes, k: self.k }]
    }

    fn range_count(&self) -> usize {
        usize::from(self.has_move())
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let takes = match played {
            Move::Takes { takes } if takes.len() == self.heaps.len() => takes,
            _ => {
                return Err(format!(
                    "A move in this game has a count for each of the {} rows (\"takes\").",
                    self.heaps.len()
                ));
            }
        };
        for (heap, &take) in takes.iter().enumerate() {
            if take > 0 {
                heaps::check_take(&self.heaps, heap, take)?;
            }
        }
        match heaps_taken_from(takes) {
            0 => Err("Take at least 1 stone.".into()),
            rows if rows > self.k => Err(format!(
                "You may take from at most {} of the rows; you asked for {rows}.",
                self.k
            )),
            _ => Ok(()),
        }
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Takes { takes } = played {
            for (size, take) in self.heaps.iter_mut().zip(takes) {
                *size -= take;
            }
        }
    }

    fn forget_deal(&mut self) {
        self.heaps.clear();
    }

    fn normalise(&mut self) {
        heaps::normalise(&mut self.heaps);
    }
}

/// With `k` at 1 the game is Nim, and each heap is its own Grundy value.
impl Theory for Moore {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        match self.k {
            1 => Ok(self.heaps.clone()),
            _ => Ok(vec![self.search_value(search)?]),
        }
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        if self.k > 1 {
            return self.search_moves_to(targets[0], most, search);
        }
        // The legal moves are in dictionary order, which begins with the last heap.
        let heaps = (0..self.heaps.len()).rev();
        Ok(heaps.filter_map(|heap| self.cut(heap, targets[heap])).take(most).collect())
    }

    fn is_tame(&self) -> bool {
        self.k == 1
    }

    fn mover_wins(&self, ending: Ending, _: &mut Search) -> Result<bool, TooHard> {
        Ok(!self.is_lost(ending))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        if self.k == 1 {
            return general_winning_moves(self, ending, most, search);
        }
        if !self.lists_every_win() {
            let order: Vec<usize> = (0..self.heaps.len()).collect();
            return Ok(self.construct_win(ending, &order).into_iter().collect());
        }

        let legal = self.legal();
        search.spend(MoveRange::total(&legal) * (32 + self.weight()))?;
        let wins = |played: &Move| self.after(played).is_lost(ending);
        Ok(legal.iter().flat_map(MoveRange::moves).filter(wins).take(most).collect())
    }

    fn lists_every_win(&self) -> bool {
        self.k == 1 || MoveRange::total(&self.legal()) <= TRIED_MOVES
    }

    fn any_win(
        &self,
        ending: Ending,
        rng: &mut dyn Rng,
        _: &mut Search,
    ) -> Result<Option<Move>, TooHard> {
        let mut order: Vec<usize> = (0..self.heaps.len()).collect();
        order.shuffle(rng);
        Ok(self.construct_win(ending, &order))
    }

    fn value_source(&self) -> ValueSource {
        if self.k == 1 { ValueSource::Size } else { ValueSource::WholeGame }
    }

    fn method(&self, ending: Ending, _: &mut Search) -> Result<Method, TooHard> {
        Ok(moore::method(&self.heaps, self.k, ending))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        Some(Box::new(Self { heaps: heaps.into(), k: self.k }))
    }

    fn table_note(&self) -> Option<&'static str> {
        let has_too_few = self.k >= self.table_heaps() as u64;
        has_too_few.then_some("A table has at most six rows, and here one move can take them all.")
    }

    /// One heap alone is a heap of Nim.
    fn row_values(&self, count: u64, _: &mut Search) -> Vec<u64> {
        (0..count).collect()
    }

    fn table_heaps(&self) -> usize {
        self.k.min(4) as usize + 2
    }
}
