//! Wythoff's game, whose losing pairs follow the golden ratio.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use crate::solve::search::{MOST_STONES, Search};
use crate::{Board, Ending, Figure, MAX_NUMBER, Move, MoveRange, Span, TooHard, Twist};

/// Take any number of stones from one of two heaps, or the same number from both.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Wythoff {
    /// The two heaps.
    pub heaps: Vec<u64>,
}

/// `gap` times the golden ratio, rounded down. Floating point is wrong from 102,334,155.
fn golden(gap: u64) -> u64 {
    let gap = u128::from(gap);
    ((gap + (5 * gap * gap).isqrt()) / 2) as u64
}

/// The smaller heap of the losing pair that has this gap.
fn smaller(gap: u64, ending: Ending) -> u64 {
    match (ending, gap) {
        (Ending::Misere, 0) => 2,
        (Ending::Misere, 1) => 0,
        _ => golden(gap),
    }
}

/// The other heap of the losing pair that has this size.
fn partner(size: u64, ending: Ending) -> u64 {
    if ending == Ending::Misere && size < 3 {
        return [1, 0, 2][size as usize];
    }
    let gap = golden(size + 1) - (size + 1);
    if golden(gap) == size { size + gap } else { gap }
}

impl Wythoff {
    fn low_and_gap(&self) -> (u64, u64) {
        (self.heaps[0].min(self.heaps[1]), self.heaps[0].abs_diff(self.heaps[1]))
    }

    /// The Grundy value of every pair up to this one.
    fn table(&self, search: &mut Search) -> Result<Vec<Vec<u64>>, TooHard> {
        let stones = self.heaps[0] + self.heaps[1];
        if stones > MOST_STONES {
            return Err(TooHard);
        }
        let (rows, columns, words) =
            (self.heaps[0] as usize + 1, self.heaps[1] as usize + 1, stones as usize / 64 + 1);
        search.spend((rows * columns * (words + 8)) as u64)?;
        // For each row, column and diagonal, a bit for every value met on it so far.
        let mut met = vec![vec![0_u64; words]; 2 * (rows + columns)];
        let mut value = |row: usize, column: usize| {
            let lines = [row, rows + column, rows + 2 * columns + row - column];
            let union = |word: usize| lines.iter().fold(0, |union, &line| union | met[line][word]);
            let word = (0..words).find(|&word| union(word) != u64::MAX).unwrap_or(0);
            let bit = union(word).trailing_ones();
            lines.iter().for_each(|&line| met[line][word] |= 1 << bit);
            word as u64 * 64 + u64::from(bit)
        };
        Ok((0..rows).map(|row| (0..columns).map(|column| value(row, column)).collect()).collect())
    }
}

impl Variant for Wythoff {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")? })
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        Vec::from_iter((heaps.len() == 2).then(|| Self { heaps: heaps.into() }))
    }
}

impl Rules for Wythoff {
    fn board(&self) -> Board {
        self.clone().into()
    }

    fn validate(&self) -> Result<(), String> {
        if self.heaps.len() != 2 {
            return Err(format!("Wythoff's game has two heaps, not {}.", self.heaps.len()));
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
        let (mut legal, (low, _)) = (heaps::ranges(&self.heaps, |size| size), self.low_and_gap());
        legal.extend((low > 0).then_some(MoveRange::Both { take: Span(1, low) }));
        legal
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        match *played {
            Move::Both { take } => {
                (0..2).try_for_each(|heap| heaps::check_take(&self.heaps, heap, take))
            }
            Move::Take { heap, take } => heaps::check_take(&self.heaps, heap, take),
            _ => Err("A move in this game names one heap or both, and how many to take.".into()),
        }
    }

    fn apply(&mut self, played: &Move) {
        match *played {
            Move::Both { take } => self.heaps.iter_mut().for_each(|size| *size -= take),
            _ => heaps::apply(&mut self.heaps, played),
        }
    }

    fn normalise(&mut self) {
        self.heaps.sort_unstable();
    }
}

impl Theory for Wythoff {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        Ok(vec![self.table(search)?[self.heaps[0] as usize][self.heaps[1] as usize]])
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let table = self.table(search)?;
        let reaches = |played: &Move| {
            let mut after = self.clone();
            after.apply(played);
            table[after.heaps[0] as usize][after.heaps[1] as usize] == targets[0]
        };
        Ok(self.legal().iter().flat_map(MoveRange::moves).filter(reaches).take(most).collect())
    }

    fn mover_wins(&self, ending: Ending, _: &mut Search) -> Result<bool, TooHard> {
        let (low, gap) = self.low_and_gap();
        Ok(low != smaller(gap, ending))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        _: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let (low, gap) = self.low_and_gap();
        let mut wins =
            heaps::cuts(&self.heaps, &[1, 0].map(|other| partner(self.heaps[other], ending)), most);
        let take = low.saturating_sub(smaller(gap, ending));
        wins.extend((take > 0 && wins.len() < most).then_some(Move::Both { take }));
        Ok(wins)
    }

    fn explain(&self, ending: Ending, _: &mut Search) -> Result<Reasoning, TooHard> {
        let (low, gap) = self.low_and_gap();
        let pair = |gap| [smaller(gap, ending), smaller(gap, ending) + gap];
        let gaps = [0, 1, 2, 3, 4]
            .into_iter()
            .chain((gap.saturating_sub(1)..=gap + 1).filter(|&gap| gap > 4));
        let mut pairs: Vec<[u64; 2]> =
            gaps.map(pair).filter(|pair| pair[1] <= MAX_NUMBER).collect();
        pairs.sort_unstable();
        let ([one, other], high) = (pair(gap), low + gap);
        let verdict = if one == low {
            "which is this position".into()
        } else {
            format!("not {low} and {high}")
        };
        let reasons = vec![
            "Each size is in exactly one losing pair, and so is each gap between the rows: the smaller row is the gap times 1.618…, rounded down.".into(),
            "A move keeps one row or keeps the gap, so none leads from one losing pair to another.".into(),
            format!("The losing pair with a gap of {gap} is {one} and {other}, {verdict}."),
        ];
        let text = "Misère changes only the smallest pairs: 0-1 and 2-2 replace 0-0 and 1-2.";
        let twist = (ending == Ending::Misere)
            .then(|| Twist { now: low < 3 || gap < 2, text: text.into() });
        Ok(Reasoning {
            reasons,
            figures: vec![Figure::Pairs { pairs }],
            twist,
            lost: format!("{low} and {high}, a losing pair"),
        })
    }

    fn resized(&self, heaps: &[u64]) -> Option<Board> {
        Self::usual(heaps).pop().map(Into::into)
    }

    fn table_heaps(&self) -> usize {
        2
    }
}
