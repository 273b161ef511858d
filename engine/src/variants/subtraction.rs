//! Subtraction games: each heap has a Grundy value, and Nim's rule holds on those in both endings.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::coach::figures::{MOST_ROWS, listed, row_label};
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use crate::solve::formulas::countdown::Countdown;
use crate::solve::formulas::nim_sum;
use crate::solve::formulas::periodic::Values;
use crate::solve::search::{Forecast, Search};
use crate::{Board, Ending, Figure, MAX_PLAYERS, Move, MoveRange, Period, Span, TooHard};

const MOST_TAKES: usize = 1000;

/// An explanation shows the values of heaps up to this size.
const SHOWN_VALUES: u64 = 30;

/// Take one of the allowed numbers of stones from one heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Subtraction {
    /// The stones in each heap.
    pub heaps: Vec<u64>,
    /// The allowed counts.
    pub takes: Vec<u64>,
}

impl Subtraction {
    /// The allowed counts, rising and each once.
    fn allowed(&self) -> Cow<'_, [u64]> {
        let mut takes = Cow::Borrowed(&self.takes[..]);
        if !takes.is_sorted_by(|one, next| one < next) {
            takes.to_mut().sort_unstable();
            takes.to_mut().dedup();
        }
        takes
    }

    /// The allowed counts, as runs of neighbours.
    fn runs(&self) -> Vec<Span> {
        self.allowed()
            .chunk_by(|one, next| one + 1 == *next)
            .map(|run| Span(run[0], run[run.len() - 1]))
            .collect()
    }

    /// `k`, if the counts are 1 to `k`.
    fn step(&self) -> Option<u64> {
        let takes = self.allowed();
        takes.last().copied().filter(|&most| most == takes.len() as u64)
    }

    /// The game's one heap that is not empty, if its counts are 1 to `k`.
    fn countdown(&self) -> Option<(usize, Countdown)> {
        let mut used = self.heaps.iter().enumerate().filter(|(_, size)| **size > 0);
        let (heap, &left) = used.next().filter(|_| used.next().is_none())?;
        Some((heap, Countdown { left, step: self.step()? }))
    }

    fn table(&self, least: u64, search: &mut Search) -> Result<Values, TooHard> {
        let largest = self.heaps.iter().fold(least, |most, &size| most.max(size));
        let takes = self.allowed();
        Values::new(&takes[..takes.partition_point(|&take| take <= largest)], largest, search)
    }

    fn counts(&self) -> String {
        match self.step() {
            Some(step @ 4..) => format!("1 to {step}"),
            _ => listed(&self.allowed(), "or"),
        }
    }
}

impl Variant for Subtraction {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")?, takes: fields.numbers("takes")? })
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        [[1, 2, 3], [1, 3, 4], [2, 4, 7]]
            .map(|takes| Self { heaps: heaps.into(), takes: takes.into() })
            .into()
    }
}

impl Rules for Subtraction {
    fn board(&self) -> Board {
        self.clone().into()
    }

    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MANY_HEAPS)?;
        if !(1..=MOST_TAKES).contains(&self.takes.len()) {
            return Err(format!(
                "\"takes\" lists 1 to {MOST_TAKES} counts, not {}.",
                self.takes.len()
            ));
        }
        self.takes.iter().try_for_each(|&take| heaps::validate_number("takes", take, 1))?;
        heaps::validate_ranges(self.heaps.len() * self.runs().len())
    }

    fn max_players(&self) -> usize {
        MAX_PLAYERS
    }

    fn title(&self) -> String {
        format!("Subtraction {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        let from = if self.heaps.len() > 1 { " from one row" } else { "" };
        format!("Take {} stones{from}.", self.counts())
    }

    fn finale(&self) -> [String; 2] {
        if self.takes.contains(&1) {
            ["taking the last stone", "takes the last stone"]
        } else {
            ["making the last move", "makes the last move"]
        }
        .map(Into::into)
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn weight(&self) -> u64 {
        (self.heaps.len() + self.takes.len()) as u64
    }

    fn has_move(&self) -> bool {
        self.takes.iter().min().is_some_and(|least| self.heaps.iter().any(|size| size >= least))
    }

    fn legal(&self) -> Vec<MoveRange> {
        let runs = &self.runs();
        let from = |(heap, &size): (usize, &u64)| {
            let within = runs.iter().take_while(move |run| run.0 <= size);
            within.map(move |run| MoveRange::Take { heap, take: Span(run.0, run.1.min(size)) })
        };
        self.heaps.iter().enumerate().flat_map(from).collect()
    }

    fn range_count(&self) -> usize {
        let runs = self.runs();
        self.heaps.iter().map(|&size| runs.partition_point(|run| run.0 <= size)).sum()
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        match heaps::check_move(&self.heaps, played)? {
            (_, take) if self.takes.contains(&take) => Ok(()),
            (_, take) => Err(format!("You may take {}; you asked for {take}.", self.counts())),
        }
    }

    fn apply(&mut self, played: &Move) {
        heaps::apply(&mut self.heaps, played);
    }

    fn normalise(&mut self) {
        heaps::normalise(&mut self.heaps);
    }
}

impl Theory for Subtraction {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        search.spend(self.weight())?;
        if let Some(step) = self.step() {
            return Ok(self.heaps.iter().map(|&left| Countdown { left, step }.value()).collect());
        }
        let table = self.table(0, search)?;
        Ok(self.heaps.iter().map(|&size| table.of(size)).collect())
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let rows = self.heaps.iter().copied().zip(targets.iter().copied()).enumerate();
        if let Some(step) = self.step() {
            let cut = |(heap, (left, target))| {
                Some(Move::Take { heap, take: Countdown { left, step }.take_to(target)? })
            };
            return Ok(rows.filter_map(cut).take(most).collect());
        }
        search.spend((self.heaps.len() * self.takes.len()) as u64)?;
        let (table, takes) = (&self.table(0, search)?, &self.allowed());
        let cuts = |(heap, (size, target))| {
            let reaches = move |take: &&u64| **take <= size && table.of(size - **take) == target;
            takes.iter().filter(reaches).map(move |&take| Move::Take { heap, take })
        };
        Ok(rows.flat_map(cuts).take(most).collect())
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn forecast(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<Forecast, TooHard> {
        match self.countdown() {
            Some((heap, countdown)) => {
                Ok(countdown.forecast(ending, players, |take| Move::Take { heap, take }))
            }
            None => search.forecast(&self.board(), ending, players),
        }
    }

    fn explain(&self, ending: Ending, search: &mut Search) -> Result<Reasoning, TooHard> {
        if let (Some(step), &[left]) = (self.step(), &self.heaps[..]) {
            return Ok(Countdown { left, step }.explain(ending, 2));
        }
        let values = self.values(search)?;
        let mut reasoning = nim_sum::explain(&values, false, ending, row_label);
        let first = |numbers: &[u64]| numbers.iter().take(MOST_ROWS).copied().collect();
        let (reason, figures) = match self.step() {
            Some(step) => (
                format!("A row plays like a Nim row the size of its remainder when divided by {}, which is its value.", step + 1),
                vec![Figure::Remainders { modulus: step + 1, sizes: first(&self.heaps), remainders: first(&values) }],
            ),
            None => (
                "A row plays like a Nim row the size of its Grundy value: the least number (the mex) that is not the value of a row it can become.".into(),
                self.workings(search)?,
            ),
        };
        reasoning.reasons.insert(0, reason);
        reasoning.figures.splice(..0, figures);
        Ok(reasoning)
    }

    fn explain_forecast(&self, ending: Ending, players: usize) -> Option<Reasoning> {
        Some(self.countdown()?.1.explain(ending, players))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Board> {
        Some(Self { heaps: heaps.into(), takes: self.takes.clone() }.into())
    }

    fn period(&self, search: &mut Search) -> Option<Period> {
        Values::new(&self.allowed(), u64::MAX - 1, search).ok()?.period
    }
}

impl Subtraction {
    /// The first values, and how the first row gets its own.
    fn workings(&self, search: &mut Search) -> Result<Vec<Figure>, TooHard> {
        let table = self.table(SHOWN_VALUES, search)?;
        let values = (0..=SHOWN_VALUES).map(|size| table.of(size)).collect();
        let mex = self.heaps.iter().position(|&size| size > 0).map(|heap| {
            let size = self.heaps[heap];
            let mut options: Vec<u64> = self
                .takes
                .iter()
                .filter_map(|&take| Some(table.of(size.checked_sub(take)?)))
                .collect();
            options.sort_unstable();
            options.dedup();
            Figure::Mex { label: row_label(heap), options, value: table.of(size) }
        });
        // A table that leaves out the takes above its largest heap has a period only as far as that.
        let is_whole = self.takes.iter().all(|take| self.heaps.iter().any(|size| take <= size));
        Ok([Figure::Values { values, period: table.period.filter(|_| is_whole) }]
            .into_iter()
            .chain(mex)
            .collect())
    }
}
