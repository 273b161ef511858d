//! Wythoff's game, which is won by leaving a losing pair.

use std::borrow::Cow;

use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::wythoff;
use crate::model::fields::Fields;
use crate::model::rules::{Named, Rules, Variant};
use crate::solve::formulas::wythoff::{losing_smaller, partner};
use crate::solve::search::{MOST_STONES, Search};
use crate::solve::theory::Theory;
use crate::{Ending, Move, MoveRange, Span, TooHard};

/// Take any number of stones from one of two heaps, or the same number from both.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Wythoff {
    /// The two heaps.
    pub heaps: Vec<u64>,
}

impl Wythoff {
    fn smaller(&self) -> u64 {
        self.heaps[0].min(self.heaps[1])
    }

    fn gap(&self) -> u64 {
        self.heaps[0].abs_diff(self.heaps[1])
    }

    fn value_in(&self, table: &[Vec<u64>]) -> u64 {
        table[self.heaps[0] as usize][self.heaps[1] as usize]
    }

    /// The Grundy value of every pair up to this one.
    fn table(&self, search: &mut Search) -> Result<Vec<Vec<u64>>, TooHard> {
        let stones = self.stones();
        if stones > MOST_STONES {
            return Err(TooHard);
        }
        let rows = self.heaps[0] as usize + 1;
        let columns = self.heaps[1] as usize + 1;
        let words = stones as usize / 64 + 1;
        search.spend((rows * columns * (words + 8)) as u64)?;

        // A move goes along a row, a column or a diagonal of the table. Each of these lines has a
        // bit for every value met on it so far.
        let mut met = vec![vec![0_u64; words]; 2 * (rows + columns)];
        let mut table = vec![Vec::with_capacity(columns); rows];
        for (row, values) in table.iter_mut().enumerate() {
            for column in 0..columns {
                let lines = [row, rows + column, rows + 2 * columns + row - column];
                let union = |word: usize| lines.iter().fold(0, |all, &line| all | met[line][word]);
                let word = (0..words).find(|&word| union(word) != u64::MAX).unwrap_or(0);
                let bit = union(word).trailing_ones();

                for line in lines {
                    met[line][word] |= 1 << bit;
                }
                values.push(word as u64 * 64 + u64::from(bit));
            }
        }
        Ok(table)
    }
}

impl Variant for Wythoff {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")? })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        vec![Named::new("wythoff", "Wythoff's game", Self { heaps: vec![9, 13] }, Ending::Normal)]
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        if heaps.len() == 2 { vec![Self { heaps: heaps.into() }] } else { Vec::new() }
    }
}

impl Rules for Wythoff {
    fn validate(&self) -> Result<(), String> {
        if self.heaps.len() != 2 {
            return Err(format!("Wythoff's game has two rows, not {}.", self.heaps.len()));
        }
        heaps::validate(&self.heaps, 2)
    }

    fn title(&self) -> String {
        format!("Wythoff {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        "Take any number of stones from one row, or the same number from both.".into()
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn legal(&self) -> Vec<MoveRange> {
        let mut legal = heaps::ranges(&self.heaps, |size| size);
        if self.smaller() > 0 {
            legal.push(MoveRange::Both { take: Span(1, self.smaller()) });
        }
        legal
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        match *played {
            Move::Both { take } => {
                heaps::check_take(&self.heaps, 0, take)?;
                heaps::check_take(&self.heaps, 1, take)
            }
            Move::Take { heap, take } => heaps::check_take(&self.heaps, heap, take),
            _ => Err("A move in this game names one heap or both, and how many to take.".into()),
        }
    }

    fn apply(&mut self, played: &Move) {
        match *played {
            Move::Both { take } => {
                self.heaps[0] -= take;
                self.heaps[1] -= take;
            }
            _ => heaps::apply(&mut self.heaps, played),
        }
    }

    fn forget_deal(&mut self) {
        self.heaps.clear();
    }

    fn normalise(&mut self) {
        self.heaps.sort_unstable();
    }
}

impl Theory for Wythoff {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        let table = self.table(search)?;
        Ok(vec![self.value_in(&table)])
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let table = self.table(search)?;
        let reaches = |played: &Move| self.after(played).value_in(&table) == targets[0];
        Ok(self.legal().iter().flat_map(MoveRange::moves).filter(reaches).take(most).collect())
    }

    fn mover_wins(&self, ending: Ending, _: &mut Search) -> Result<bool, TooHard> {
        Ok(self.smaller() != losing_smaller(self.gap(), ending))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        _: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let targets = [partner(self.heaps[1], ending), partner(self.heaps[0], ending)];
        let mut wins = heaps::cuts(&self.heaps, &targets, most);

        let take = self.smaller().saturating_sub(losing_smaller(self.gap(), ending));
        if take > 0 && wins.len() < most {
            wins.push(Move::Both { take });
        }
        Ok(wins)
    }

    fn method(&self, ending: Ending, _: &mut Search) -> Result<Method, TooHard> {
        Ok(wythoff::method([self.heaps[0], self.heaps[1]], ending))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        let mut heaps = heaps.to_vec();
        heaps.resize(2, 0);
        Some(Box::new(Self { heaps }))
    }

    fn table_note(&self) -> Option<&'static str> {
        Some("This game has two rows. The value of one row is given with the other one empty.")
    }

    /// One heap alone is a heap of Nim.
    fn row_values(&self, count: u64, _: &mut Search) -> Vec<u64> {
        (0..count).collect()
    }

    fn table_heaps(&self) -> usize {
        2
    }
}
