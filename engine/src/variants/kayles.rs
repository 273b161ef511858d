//! Kayles, in which a move knocks down pins and may split a row in two.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::kayles;
use crate::coach::methods::pieces::ValueSource;
use crate::coach::methods::values::{self, Valued};
use crate::model::fields::Fields;
use crate::model::rules::{LastMove, Rules, Variant};
use crate::model::words::counted;
use crate::solve::formulas::kayles::{PERIOD, RowCounts, value};
use crate::solve::search::Search;
use crate::solve::theory::Theory;
use crate::{Ending, Figure, Move, MoveRange, Period, Span, TooHard};

/// Past this many pins from either end of a row, the offsets only repeat what came before.
const EDGE: u64 = PERIOD.start + PERIOD.length;

/// Rows of this many pins or more play alike if they differ by a whole number of periods.
const LONG: u64 = 3 * EDGE;

/// An explanation shows the values of rows up to this size.
const SHOWN_VALUES: u64 = 24;

/// Knock down one pin, or two that stand side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Kayles {
    /// The pins in each unbroken row. A row that is split becomes two, left then right.
    pub heaps: Vec<u64>,
}

impl Kayles {
    /// The first `most` moves that pass a test on the heap and the pins left on each side.
    ///
    /// The test must be the same for rows of one size, and repeat as the values do.
    fn moves_where(
        &self,
        most: usize,
        search: &mut Search,
        test: impl Fn(usize, u64, u64) -> bool,
    ) -> Result<Vec<Move>, TooHard> {
        let mut found = Vec::new();
        // The kinds of row in which no move has passed, and which need not be tried again.
        let mut has_no_match = [false; (LONG + PERIOD.length) as usize];

        for (heap, &pins) in self.heaps.iter().enumerate() {
            let kind = if pins < LONG { pins } else { LONG + pins % PERIOD.length } as usize;
            if has_no_match[kind] {
                continue;
            }
            search.spend(pins.min(LONG) * 8)?;

            let found_before = found.len();
            for take in 1..=pins.min(2) {
                let offsets = offsets_where(pins - take, |left, right| test(heap, left, right));
                let moves = offsets.map(|at| Move::Knock { heap, take, at });
                found.extend(moves.take(most - found.len()));
            }
            if found.len() >= most {
                break;
            }
            has_no_match[kind] = found.len() == found_before;
        }
        Ok(found)
    }
}

/// Each way to leave `standing` pins that passes a test on those to the left and to the right, as
/// the number to the left.
fn offsets_where(standing: u64, test: impl Fn(u64, u64) -> bool) -> impl Iterator<Item = u64> {
    let mut next = 0;
    let mut latest_match = 0;
    std::iter::from_fn(move || {
        while next <= standing {
            let left = next;
            let is_match = test(left, standing - left);
            if is_match {
                latest_match = left;
            }

            // If a whole period has had no match, then neither has the middle of the row.
            let skips_middle = left == EDGE && latest_match < PERIOD.start;
            next =
                if skips_middle { standing.saturating_sub(EDGE).max(left + 1) } else { left + 1 };
            if is_match {
                return Some(left);
            }
        }
        None
    })
}

impl Variant for Kayles {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")? })
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        vec![Self { heaps: heaps.into() }]
    }
}

impl Rules for Kayles {
    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MOST_HEAPS)
    }

    fn has_outgrown(&self) -> bool {
        self.heaps.len() > heaps::MOST_HEAPS
    }

    fn title(&self) -> String {
        format!("Kayles {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        "Knock down one pin, or two that stand side by side; a gap splits a row in two.".into()
    }

    fn last_move(&self) -> LastMove {
        LastMove::taking("pin")
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn legal(&self) -> Vec<MoveRange> {
        let mut legal = Vec::new();
        for (heap, &pins) in self.heaps.iter().enumerate() {
            for take in 1..=pins.min(2) {
                let at = Span(0, pins - take);
                legal.push(MoveRange::Knock { heap, take: Span(take, take), at });
            }
        }
        legal
    }

    fn range_count(&self) -> usize {
        self.heaps.iter().map(|&pins| pins.min(2) as usize).sum()
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let Move::Knock { heap, take, at } = *played else {
            return Err(
                "A move in Kayles names a row, how many pins fall, and where (\"at\").".into()
            );
        };
        heaps::check_take(&self.heaps, heap, 1)?;
        if !(1..=2).contains(&take) {
            return Err(format!("Knock down one pin or two; you asked for {take}."));
        }

        let last_pin = at.saturating_add(take);
        if last_pin > self.heaps[heap] {
            let pins = counted(self.heaps[heap], "pin");
            return Err(format!("Row {} has only {pins}; you asked for pin {last_pin}.", heap + 1));
        }
        Ok(())
    }

    fn apply(&mut self, played: &Move) {
        if let Move::Knock { heap, take, at } = *played {
            let right = self.heaps[heap] - take - at;
            self.heaps[heap] = if at > 0 { at } else { right };
            if at > 0 && right > 0 {
                self.heaps.insert(heap + 1, right);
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

impl Theory for Kayles {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        search.spend(self.weight())?;
        Ok(self.heaps.iter().map(|&pins| value(pins)).collect())
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        self.moves_where(most, search, |heap, left, right| {
            value(left) ^ value(right) == targets[heap]
        })
    }

    fn mover_wins(&self, ending: Ending, _: &mut Search) -> Result<bool, TooHard> {
        Ok(RowCounts::of(&self.heaps).mover_wins(ending))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let counts = RowCounts::of(&self.heaps);
        if !counts.mover_wins(ending) {
            return Ok(Vec::new());
        }

        let may_reach_exception = ending == Ending::Misere && counts.is_near_exception();
        self.moves_where(most, search, |heap, left, right| {
            let pins = self.heaps[heap];
            if may_reach_exception {
                !counts.without_row(pins).with_row(left).with_row(right).mover_wins(ending)
            } else {
                counts.nim_sum ^ value(pins) == value(left) ^ value(right)
            }
        })
    }

    fn value_source(&self) -> ValueSource {
        ValueSource::SplitRows
    }

    fn method(&self, ending: Ending, search: &mut Search) -> Result<Method, TooHard> {
        let mut method = match ending {
            Ending::Normal => {
                values::method(&[Valued { game: None, board: self }], ending, search)?
            }
            Ending::Misere => {
                kayles::misere_method(self, |played| self.after(played).heaps, search)?
            }
        };
        let values = (0..=SHOWN_VALUES).map(value).collect();
        method.figures.insert(0, Figure::Values { values, period: Some(PERIOD) });
        Ok(method)
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        Some(Box::new(Self { heaps: heaps.into() }))
    }

    fn period(&self, _: &mut Search) -> Option<Period> {
        Some(PERIOD)
    }
}
