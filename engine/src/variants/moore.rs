//! Moore's Nim: binary columns are counted modulo `k + 1`.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::coach::figures::row_label;
use crate::model::legal::touched;
use crate::solve::formulas::balance;
use crate::solve::search::Search;
use crate::{Board, Columns, Ending, Figure, Move, MoveRange, Span, TooHard, Twist};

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

    fn constructed(&self, ending: Ending, order: &[usize]) -> Option<Move> {
        (self.has_move() && !self.is_lost(ending)).then(|| {
            let after = balance::rebalance(&self.heaps, self.k + 1, ending, order);
            Move::Takes {
                takes: self.heaps.iter().zip(after).map(|(size, left)| size - left).collect(),
            }
        })
    }
}

impl Variant for Moore {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")?, k: fields.number("k")? })
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        (2..=3)
            .filter(|&k| k == 2 || heaps.len() > 3)
            .map(|k| Self { heaps: heaps.into(), k })
            .collect()
    }
}

impl Rules for Moore {
    fn board(&self) -> Board {
        self.clone().into()
    }

    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MANY_HEAPS)?;
        heaps::validate_number("k", self.k, 1)
    }

    fn title(&self) -> String {
        format!("Moore's Nim {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        format!(
            "Take any numbers of stones from up to {} at once.",
            crate::coach::figures::counted(self.k, "row")
        )
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn legal(&self) -> Vec<MoveRange> {
        let takes = self.heaps.iter().map(|&size| Span(0, size)).collect();
        Vec::from_iter(self.has_move().then_some(MoveRange::Takes { takes, k: self.k }))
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
        let mut taken = takes.iter().enumerate().filter(|(_, take)| **take > 0);
        taken.try_for_each(|(heap, &take)| heaps::check_take(&self.heaps, heap, take))?;
        match touched(takes) {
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
            self.heaps.iter_mut().zip(takes).for_each(|(size, take)| *size -= take);
        }
    }

    fn normalise(&mut self) {
        heaps::normalise(&mut self.heaps);
    }
}

impl Theory for Moore {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        match self.k {
            1 => Ok(self.heaps.clone()),
            _ => Ok(vec![search.value(self.board())?]),
        }
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        if self.k > 1 {
            return search.moves_where(&self.board(), most, |search, after| {
                Ok(search.value(after)? == targets[0])
            });
        }
        let cut = |heap: usize| {
            let mut takes = vec![0; self.heaps.len()];
            takes[heap] = self.heaps[heap].checked_sub(targets[heap]).filter(|&take| take > 0)?;
            Some(Move::Takes { takes })
        };
        Ok((0..self.heaps.len()).rev().filter_map(cut).take(most).collect())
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
            return crate::solve::formulas::nim_sum::winning_moves(self, ending, most, search);
        }
        if !self.lists_every_win() {
            return Ok(Vec::from_iter(
                self.constructed(ending, &Vec::from_iter(0..self.heaps.len())),
            ));
        }
        let legal = self.legal();
        search.spend(MoveRange::total(&legal) * (32 + self.weight()))?;
        let wins = |played: &Move| {
            let mut after = self.clone();
            after.apply(played);
            after.is_lost(ending)
        };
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
        let mut order = Vec::from_iter(0..self.heaps.len());
        order.shuffle(rng);
        Ok(self.constructed(ending, &order))
    }

    fn explain(&self, ending: Ending, _: &mut Search) -> Result<Reasoning, TooHard> {
        let (k, modulus) = (self.k, self.k + 1);
        // No count reaches a modulus past the number of heaps, so any such is the same.
        let columns = Columns::new(&self.heaps, modulus.min(crate::MAX_NUMBER), true, row_label);
        let large = self.heaps.iter().filter(|&&size| size > 1).count() as u64;
        let is_endgame = ending == Ending::Misere && large == 0;
        let reasons = vec![
            format!(
                "Write each row in binary. A column is balanced when its count is a multiple of {modulus}; here {} unbalanced.",
                columns.unbalanced()
            ),
            format!(
                "A move changes at most {k} of the rows: too few to keep every column balanced, but always enough to balance them."
            ),
        ];
        let text = format!(
            "Misère departs from normal play when at most {k} of the rows are above 1: then leave only single stones, one more than a multiple of {modulus}."
        );
        Ok(Reasoning {
            reasons,
            figures: vec![Figure::Columns(columns)],
            twist: (ending == Ending::Misere).then_some(Twist { now: large <= k, text }),
            lost: if is_endgame {
                format!("one more than a multiple of {modulus} single stones")
            } else {
                "every column balanced".into()
            },
        })
    }

    fn resized(&self, heaps: &[u64]) -> Option<Board> {
        Some(Self { heaps: heaps.into(), k: self.k }.into())
    }

    fn table_heaps(&self) -> usize {
        self.k.min(4) as usize + 2
    }
}
