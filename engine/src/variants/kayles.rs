//! Kayles: periodic row values in normal play, and Sibert and Conway's patterns in misère.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::coach::figures::{counted, row_label};
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use crate::solve::formulas::nim_sum;
use crate::solve::search::Search;
use crate::{Board, Ending, Figure, Move, MoveRange, Period, Span, TooHard, Twist};

const PERIOD: Period = Period { start: 71, length: 12 };

/// Past this many pins from either end of a row, the offsets only repeat what came before.
const EDGE: u64 = PERIOD.start + PERIOD.length;

/// Knock down one pin, or two that stand side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Kayles {
    /// The pins in each unbroken row. A row that is split becomes two, left then right.
    pub heaps: Vec<u64>,
}

fn value(pins: u64) -> u64 {
    match pins {
        0 => 0,
        3 | 6 | 18 | 39 => 3,
        9 | 21 | 57 => 4,
        28 => 5,
        11 | 22 | 34 | 70 => 6,
        15 => 7,
        _ => [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][(pins % 12) as usize],
    }
}

/// What the winner depends on: the nim-sum, and how many rows have each size that a pattern names.
#[derive(Clone, Copy, Default)]
struct Census {
    sum: u64,
    /// Rows of 1 or 4, 5, 9, 12, 17, 20, 25, and any other size.
    counts: [i32; 8],
}

impl Census {
    fn of(rows: &[u64]) -> Self {
        rows.iter().fold(Self::default(), |census, &pins| census.with(pins, 1))
    }

    /// With a row more, or with -1 a row fewer.
    fn with(mut self, pins: u64, change: i32) -> Self {
        let kind = match pins {
            0 => return self,
            1 | 4 => 0,
            _ => [5, 9, 12, 17, 20, 25].iter().take_while(|&&size| size != pins).count() + 1,
        };
        self.sum ^= value(pins);
        self.counts[kind] += change;
        self
    }

    /// Whether the rows fit a pattern in which misère has the other winner.
    fn is_reversed(&self) -> bool {
        let [small, fives, nines, twelves, seventeens, twenties, twenty_fives, 0] = self.counts
        else {
            return false;
        };
        let odd = |count: i32| count % 2 == 1;
        let (middling, slight) = (nines + twelves + seventeens, small + twenties);
        match (fives, twenty_fives) {
            (0, 0) => {
                !odd(middling)
                    || seventeens + twenties == 0
                        && !odd(small)
                        && (twelves == 0 || (twelves, nines) == (1, 0))
            }
            (0, 1) => {
                !odd(middling) && odd(slight)
                    || twelves + seventeens + twenties == 0 && odd(nines) && odd(small)
            }
            (_, 0) => middling + twenties == 0 && (!odd(fives) || odd(small)),
            _ => false,
        }
    }

    fn mover_wins(&self, ending: Ending) -> bool {
        (self.sum != 0) != (ending == Ending::Misere && self.is_reversed())
    }
}

impl Kayles {
    /// The first `most` moves that pass a test on the row and the pins left on each side.
    ///
    /// The test must be the same for rows of one size, and repeat as the values do.
    fn moves_where(
        &self,
        most: usize,
        search: &mut Search,
        test: impl Fn(usize, u64, u64) -> bool,
    ) -> Result<Vec<Move>, TooHard> {
        const LONG: u64 = 3 * EDGE;
        let (mut found, mut barren) = (Vec::new(), [false; (LONG + PERIOD.length) as usize]);
        for (heap, &pins) in self.heaps.iter().enumerate() {
            let kind = if pins < LONG { pins } else { LONG + pins % PERIOD.length } as usize;
            if barren[kind] {
                continue;
            }
            search.spend(pins.min(LONG) * 8)?;
            let before = found.len();
            for take in (1..=2).filter(|&take| take <= pins) {
                let (last, mut at, mut latest) = (pins - take, 0, 0);
                while at <= last && found.len() < most {
                    if test(heap, at, last - at) {
                        found.push(Move::Knock { heap, take, at });
                        latest = at;
                    }
                    at = if at == EDGE && latest < PERIOD.start {
                        last.saturating_sub(EDGE).max(at + 1)
                    } else {
                        at + 1
                    };
                }
            }
            if found.len() >= most {
                break;
            }
            barren[kind] = found.len() == before;
        }
        Ok(found)
    }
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
    fn board(&self) -> Board {
        self.clone().into()
    }

    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MOST_HEAPS)
    }

    fn title(&self) -> String {
        format!("Kayles {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        "Knock down one pin, or two that stand side by side; a gap splits a row in two.".into()
    }

    fn finale(&self) -> [String; 2] {
        ["taking the last pin", "takes the last pin"].map(Into::into)
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn legal(&self) -> Vec<MoveRange> {
        let range = |heap: usize, take| {
            Some(MoveRange::Knock {
                heap,
                take: Span(take, take),
                at: Span(0, self.heaps[heap].checked_sub(take)?),
            })
        };
        (0..self.heaps.len()).flat_map(|heap| [range(heap, 1), range(heap, 2)]).flatten().collect()
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let Move::Knock { heap, take, at } = *played else {
            return Err(
                "A move in Kayles names a row, how many pins fall, and where (\"at\").".into()
            );
        };
        heaps::check_take(&self.heaps, heap, 1)?;
        let (pins, last) = (self.heaps[heap], at.saturating_add(take));
        if !(1..=2).contains(&take) {
            Err(format!("Knock down one pin or two; you asked for {take}."))
        } else if last > pins {
            Err(format!(
                "Row {} has only {}; you asked for pin {last}.",
                heap + 1,
                counted(pins, "pin")
            ))
        } else {
            Ok(())
        }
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

    fn normalise(&mut self) {
        heaps::normalise(&mut self.heaps);
    }
}

impl Theory for Kayles {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        search.spend(self.weight()).map(|()| self.heaps.iter().map(|&pins| value(pins)).collect())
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
        Ok(Census::of(&self.heaps).mover_wins(ending))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let census = Census::of(&self.heaps);
        if !census.mover_wins(ending) {
            return Ok(Vec::new());
        }
        self.moves_where(most, search, |heap, left, right| {
            // A pattern has no row of another size, and a move removes one at most.
            if ending == Ending::Normal || census.counts[7] > 1 {
                return census.sum ^ value(self.heaps[heap]) == value(left) ^ value(right);
            }
            !census.with(self.heaps[heap], -1).with(left, 1).with(right, 1).mover_wins(ending)
        })
    }

    fn explain(&self, ending: Ending, search: &mut Search) -> Result<Reasoning, TooHard> {
        let mut reasoning =
            nim_sum::explain(&self.values(search)?, false, Ending::Normal, row_label);
        let why = "A row plays like a Nim row the size of its Grundy value: the least number (the mex) that is not the nim-sum of the two rows that a move can leave.";
        reasoning.reasons.insert(0, why.into());
        reasoning.figures.insert(
            0,
            Figure::Values { values: (0..=24).map(value).collect(), period: Some(PERIOD) },
        );
        if ending == Ending::Misere {
            let now = Census::of(&self.heaps).is_reversed();
            let fit = if now {
                "These rows fit one, so the winner is reversed"
            } else {
                "These rows fit none, but a move may lead to one"
            };
            let text = format!(
                "Misère Kayles has the normal winner, except in a few patterns of rows of 1, 4, 5, 9, 12, 17, 20 and 25 (Sibert and Conway). {fit}."
            );
            reasoning.twist = Some(Twist { now, text });
            if now {
                reasoning.reasons.pop();
                reasoning.lost = "one of the patterns that lose in misère".into();
            }
        }
        Ok(reasoning)
    }

    fn resized(&self, heaps: &[u64]) -> Option<Board> {
        Some(Self { heaps: heaps.into() }.into())
    }

    fn period(&self, _: &mut Search) -> Option<Period> {
        Some(PERIOD)
    }
}
