//! Greedy Nim, solved by Albert and Nowakowski: count the largest heaps.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rand::Rng;
use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::greedy;
use crate::model::fields::Fields;
use crate::model::rules::{Named, Rules, Variant};
use crate::solve::search::Search;
use crate::solve::theory::Theory;
use crate::{Ending, Move, MoveRange, TooHard};

/// Take any number of stones from a largest heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Greedy {
    /// The stones in each heap.
    pub heaps: Vec<u64>,
}

fn largest_size(heaps: &[u64]) -> u64 {
    heaps.iter().copied().max().unwrap_or(0)
}

/// The heaps that may be taken from. An empty board has none.
fn largest_heaps(heaps: &[u64]) -> impl Iterator<Item = usize> {
    let largest = largest_size(heaps);
    (0..heaps.len()).filter(move |&heap| largest > 0 && heaps[heap] == largest)
}

fn is_misere_endgame(heaps: &[u64], ending: Ending) -> bool {
    ending == Ending::Misere && largest_size(heaps) <= 1
}

fn mover_wins(heaps: &[u64], ending: Ending) -> bool {
    let is_odd = largest_heaps(heaps).count() % 2 == 1;
    is_odd != is_misere_endgame(heaps, ending)
}

/// The takes that win from one of the largest heaps, smallest first.
fn winning_takes(heaps: &[u64], heap: usize, ending: Ending) -> Vec<RangeInclusive<u64>> {
    let size = heaps[heap];
    let mut after = heaps.to_vec();
    after[heap] = 0;

    // What is left matters only by how it compares with 1 and with the next largest heap.
    let next = largest_size(&after);
    let mut edges = [0, 1, 2, next, next + 1, size].map(|edge| edge.min(size));
    edges.sort_unstable();

    let mut takes = Vec::new();
    for &[least_left, too_many_left] in edges.array_windows().rev() {
        after[heap] = least_left;
        if !mover_wins(&after, ending) {
            takes.push(size + 1 - too_many_left..=size - least_left);
        }
    }
    takes
}

impl Variant for Greedy {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")? })
    }

    fn presets(_: &mut dyn Rng) -> Vec<Named<Self>> {
        let board = Self { heaps: vec![3, 5, 5, 6, 8] };
        vec![Named::new("greedy", "Greedy Nim", board, Ending::Normal)]
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        vec![Self { heaps: heaps.into() }]
    }
}

impl Rules for Greedy {
    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MOST_HEAPS_OF_OTHERS)
    }

    fn title(&self) -> String {
        format!("Greedy Nim {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        "Take any number of stones from a largest row.".into()
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn legal(&self) -> Vec<MoveRange> {
        let largest = largest_size(&self.heaps);
        heaps::ranges(&self.heaps, |size| if size == largest { size } else { 0 })
    }

    fn possible_moves(&self) -> Vec<MoveRange> {
        heaps::ranges(&self.heaps, |size| size)
    }

    fn range_count(&self) -> usize {
        largest_heaps(&self.heaps).count()
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        let heap = heaps::check_move(&self.heaps, played)?.heap;
        let size = self.heaps[heap];
        let largest = largest_size(&self.heaps);
        if size < largest {
            let row = heap + 1;
            return Err(format!(
                "Take from a largest row, which has {largest}; row {row} has {size}."
            ));
        }
        Ok(())
    }

    fn apply(&mut self, played: &Move) {
        heaps::apply(&mut self.heaps, played);
    }

    fn forget_deal(&mut self) {
        self.heaps.clear();
    }

    fn normalise(&mut self) {
        heaps::normalise(&mut self.heaps);
    }
}

impl Theory for Greedy {
    fn mover_wins(&self, ending: Ending, _: &mut Search) -> Result<bool, TooHard> {
        Ok(mover_wins(&self.heaps, ending))
    }

    fn winning_moves(
        &self,
        ending: Ending,
        most: usize,
        search: &mut Search,
    ) -> Result<Vec<Move>, TooHard> {
        search.spend(self.weight() * 8)?;
        let Some(first) = largest_heaps(&self.heaps).next() else {
            return Ok(Vec::new());
        };

        // The largest heaps are alike, so the same takes win from each.
        let takes = winning_takes(&self.heaps, first, ending);
        let moves_from =
            |heap| takes.iter().cloned().flatten().map(move |take| Move::Take { heap, take });
        Ok(largest_heaps(&self.heaps).flat_map(moves_from).take(most).collect())
    }

    fn method(&self, ending: Ending, _: &mut Search) -> Result<Method, TooHard> {
        Ok(greedy::method(&self.heaps, ending))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        Some(Box::new(Self { heaps: heaps.into() }))
    }

    /// One heap alone is a heap of Nim.
    fn row_values(&self, count: u64, _: &mut Search) -> Vec<u64> {
        (0..count).collect()
    }

    fn table_heaps(&self) -> usize {
        3
    }
}
