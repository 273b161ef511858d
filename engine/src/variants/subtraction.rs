//! Subtraction games: each heap has a Grundy value, and Nim's rule holds on those in both endings.

use std::borrow::Cow;

use itertools::Itertools;
use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::countdown::{self, Place};
use crate::coach::methods::values::{self, ValuedGame};
use crate::model::fields::Fields;
use crate::model::rules::{LastMove, Named, Rules, Variant};
use crate::model::words::{MOST_SHOWN, listed, row_label};
use crate::solve::formulas::countdown::Countdown;
use crate::solve::formulas::periodic::ValueTable;
use crate::solve::search::{Forecast, Search, Searchable};
use crate::solve::theory::{Theory, ValueSource};
use crate::{Ending, Figure, MAX_PLAYERS, Move, MoveRange, Period, Span, TooHard};

/// The most counts that a game may allow.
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
        if self.takes.is_sorted_by(|one, next| one < next) {
            return Cow::Borrowed(&self.takes);
        }
        let mut takes = self.takes.clone();
        takes.sort_unstable();
        takes.dedup();
        Cow::Owned(takes)
    }

    /// `k`, if the counts are 1 to `k`.
    fn step(&self) -> Option<u64> {
        let takes = self.allowed();
        takes.last().copied().filter(|&most| most == takes.len() as u64)
    }

    /// The index of the only heap that is not empty, if there is just one.
    fn only_heap(&self) -> Option<usize> {
        self.heaps.iter().positions(|&size| size > 0).exactly_one().ok()
    }

    /// A heap as a countdown, if the counts are 1 to `k`.
    fn countdown(&self, heap: usize) -> Option<Countdown> {
        Some(Countdown { left: self.heaps[heap], step: self.step()? })
    }

    /// The values of all sizes up to the largest heap, and up to `at_least`.
    fn table(&self, at_least: u64, search: &mut Search) -> Result<ValueTable, TooHard> {
        let largest = self.heaps.iter().copied().fold(at_least, u64::max);
        let takes = self.allowed();
        let usable = takes.partition_point(|&take| take <= largest);
        ValueTable::new(&takes[..usable], largest, search)
    }

    /// The allowed counts in words, such as `1, 3 or 4`.
    fn allowed_text(&self) -> String {
        match self.step() {
            Some(step @ 4..) => format!("1 to {step}"),
            _ => listed(&self.allowed(), "or"),
        }
    }

    /// The method for a countdown, if that is what the game has come to.
    fn countdown_method(&self, ending: Ending, players: usize) -> Option<Method> {
        let heap = self.only_heap()?;
        Some(countdown::method(self.countdown(heap)?, Place::Row(heap), ending, players))
    }

    /// Figures of the heaps' remainders, if those are their values. Otherwise figures of the first
    /// values, and of how the first heap that has stones gets its own.
    fn value_figures(&self, search: &mut Search) -> Result<Vec<Figure>, TooHard> {
        if let Some(step) = self.step() {
            let modulus = step + 1;
            let sizes = self.heaps.iter().take(MOST_SHOWN).copied().collect_vec();
            let remainders = sizes.iter().map(|size| size % modulus).collect();
            return Ok(vec![Figure::Remainders { modulus, sizes, remainders }]);
        }

        let table = self.table(SHOWN_VALUES, search)?;
        let values = (0..=SHOWN_VALUES).map(|size| table.value(size)).collect();
        // A table that leaves out the takes above its largest heap has a period only that far.
        let has_all_takes = self.takes.iter().max() <= self.heaps.iter().max();
        let period = table.period.filter(|_| has_all_takes);
        let mut figures = vec![Figure::Values { values, period }];

        if let Some((heap, &size)) = self.heaps.iter().find_position(|&&size| size > 0) {
            let options = self
                .takes
                .iter()
                .filter_map(|&take| size.checked_sub(take))
                .map(|left| table.value(left))
                .sorted_unstable()
                .dedup()
                .collect();
            figures.push(Figure::Mex { label: row_label(heap), options, value: table.value(size) });
        }
        Ok(figures)
    }
}

/// Some rising counts, as runs of neighbours.
fn runs(takes: &[u64]) -> impl Iterator<Item = Span> {
    takes.chunk_by(|one, next| one + 1 == *next).map(|run| Span(run[0], run[run.len() - 1]))
}

impl Variant for Subtraction {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")?, takes: fields.numbers("takes")? })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        let thai_21 = Self { heaps: vec![21], takes: vec![1, 2, 3] };
        let take_1_3_4 = Self { heaps: vec![9, 12, 15], takes: vec![1, 3, 4] };
        vec![
            Named::new("thai-21", "Thai 21", thai_21, Ending::Normal),
            Named::new("1-3-4", "Take 1, 3 or 4", take_1_3_4, Ending::Normal),
        ]
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        [[1, 2, 3], [1, 3, 4], [2, 4, 7]]
            .map(|takes| Self { heaps: heaps.into(), takes: takes.into() })
            .into()
    }
}

impl Rules for Subtraction {
    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MOST_HEAPS_OF_OTHERS)?;
        if !(1..=MOST_TAKES).contains(&self.takes.len()) {
            return Err(format!(
                "A game has 1 to {MOST_TAKES} allowed takes, not {}.",
                self.takes.len()
            ));
        }
        for &take in &self.takes {
            heaps::validate_number("Each allowed take", take, 1)?;
        }
        heaps::validate_ranges(self.heaps.len() * runs(&self.allowed()).count())
    }

    fn max_players(&self) -> usize {
        MAX_PLAYERS
    }

    fn title(&self) -> String {
        format!("Subtraction {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        let from = if self.heaps.len() > 1 { " from one row" } else { "" };
        let stones = if self.step() == Some(1) { "stone" } else { "stones" };
        format!("Take {} {stones}{from}.", self.allowed_text())
    }

    fn last_move(&self) -> LastMove {
        if self.takes.contains(&1) { LastMove::taking("stone") } else { LastMove::of_any_kind() }
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn weight(&self) -> u64 {
        (self.heaps.len() + self.takes.len()) as u64
    }

    fn settings_weight(&self) -> u64 {
        self.takes.len() as u64
    }

    fn has_move(&self) -> bool {
        self.takes.iter().min().is_some_and(|least| self.heaps.iter().any(|size| size >= least))
    }

    fn legal(&self) -> Vec<MoveRange> {
        let runs: Vec<Span> = runs(&self.allowed()).collect();
        let mut legal = Vec::new();
        for (heap, &size) in self.heaps.iter().enumerate() {
            for &Span(least, most) in runs.iter().take_while(|run| run.0 <= size) {
                legal.push(MoveRange::Take { heap, take: Span(least, most.min(size)) });
            }
        }
        legal
    }

    fn range_count(&self) -> usize {
        // A run gives a range in each heap that has its least count.
        let sizes = self.heaps.iter().copied().sorted_unstable().collect_vec();
        let heaps_with = |least| sizes.len() - sizes.partition_point(|&size| size < least);
        runs(&self.allowed()).map(|Span(least, _)| heaps_with(least)).sum()
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let take = heaps::check_move(&self.heaps, played)?.count;
        if !self.takes.contains(&take) {
            return Err(format!("You may take {}; you asked for {take}.", self.allowed_text()));
        }
        Ok(())
    }

    fn apply(&mut self, played: &Move) {
        heaps::apply(&mut self.heaps, played);
    }

    fn forget_deal(&mut self) {
        self.heaps.clear();
        self.takes = self.allowed().into_owned();
    }

    fn normalise(&mut self) {
        heaps::normalise(&mut self.heaps);

        // A search keeps many boards, so each holds only the counts that it can still play.
        let largest = self.heaps.last().copied().unwrap_or(0);
        self.takes.retain(|&take| take <= largest);
        self.takes.sort_unstable();
        self.takes.dedup();
        self.takes.shrink_to_fit();
    }
}

impl Theory for Subtraction {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        search.spend(self.weight())?;
        if let Some(step) = self.step() {
            return Ok(self.heaps.iter().map(|&left| Countdown { left, step }.value()).collect());
        }
        let table = self.table(0, search)?;
        Ok(self.heaps.iter().map(|&size| table.value(size)).collect())
    }

    fn moves_to(
        &self,
        targets: &[u64],
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        let heaps = 0..self.heaps.len();
        if let Some(step) = self.step() {
            let move_from = |heap: usize| {
                let take = Countdown { left: self.heaps[heap], step }.take_to(targets[heap])?;
                Some(Move::Take { heap, take })
            };
            return Ok(heaps.filter_map(move_from).take(most).collect());
        }

        search.spend((self.heaps.len() * self.takes.len()) as u64)?;
        let table = &self.table(0, search)?;
        let takes = &self.allowed();
        let moves_from = |heap: usize| {
            let size = self.heaps[heap];
            takes
                .iter()
                .filter(move |&&take| take <= size && table.value(size - take) == targets[heap])
                .map(move |&take| Move::Take { heap, take })
        };
        Ok(heaps.flat_map(moves_from).take(most).collect())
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
        if let Some(heap) = self.only_heap()
            && let Some(countdown) = self.countdown(heap)
        {
            return Ok(countdown.forecast(ending, players, |take| Move::Take { heap, take }));
        }
        self.search_forecast(ending, players, search)
    }

    fn value_source(&self) -> ValueSource {
        match self.step() {
            Some(step) => ValueSource::Remainder { divisor: step + 1 },
            None => ValueSource::ShorterRows,
        }
    }

    fn method(&self, ending: Ending, search: &mut Search) -> Result<Method, TooHard> {
        if let Some(method) = self.countdown_method(ending, 2) {
            return Ok(method);
        }
        let mut method = values::method(&[ValuedGame { game: None, board: self }], ending, search)?;
        method.figures.splice(..0, self.value_figures(search)?);
        Ok(method)
    }

    fn method_for_several(
        &self,
        ending: Ending,
        players: usize,
        _: &mut Search,
    ) -> Result<Option<Method>, TooHard> {
        Ok(self.countdown_method(ending, players))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        Some(Box::new(Self { heaps: heaps.into(), takes: self.takes.clone() }))
    }

    fn row_values(&self, mut count: u64, search: &mut Search) -> Vec<u64> {
        // All the sizes share one table. If that is past the budget, a shorter one may not be.
        loop {
            let board = Self { heaps: (0..count).collect(), takes: self.takes.clone() };
            match search.with_half(|half| board.values(half)) {
                Ok(values) => return values,
                Err(_) if count == 0 => return Vec::new(),
                Err(_) => count /= 2,
            }
        }
    }

    fn period(&self, search: &mut Search) -> Option<Period> {
        ValueTable::new(&self.allowed(), u64::MAX - 1, search).ok()?.period
    }
}
