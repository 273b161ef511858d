//! Nim itself, solved by Bouton's rule, and for three or more by Li's.

use std::borrow::Cow;

use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::method::Method;
use crate::coach::methods::{nim_sum, several};
use crate::model::fields::Fields;
use crate::model::rules::{Named, Rules, Variant};
use crate::solve::formulas::{balance, nim_odds};
use crate::solve::search::{Forecast, Search};
use crate::solve::theory::{Theory, ValueSource};
use crate::{Ending, MAX_PLAYERS, Move, MoveRange, TooHard};

/// Take any number of stones from one heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Nim {
    /// The stones in each heap. An emptied heap keeps its place.
    pub heaps: Vec<u64>,
}

impl Variant for Nim {
    fn read(fields: &mut Fields) -> Result<Self, String> {
        Ok(Self { heaps: fields.numbers("heaps")? })
    }

    fn presets(rng: &mut dyn Rng) -> Vec<Named<Self>> {
        let heap_count = rng.random_range(3..=11);
        let dealt = (0..heap_count).map(|_| rng.random_range(3..=11)).collect();
        vec![
            Named::new("classic", "Classic 3-5-7", Self { heaps: vec![3, 5, 7] }, Ending::Misere),
            Named::new("marienbad", "Marienbad", Self { heaps: vec![1, 3, 5, 7] }, Ending::Misere),
            Named::new("3-4-5", "3-4-5", Self { heaps: vec![3, 4, 5] }, Ending::Normal),
            Named::new("random", "Random heaps", Self { heaps: dealt }, Ending::Normal),
        ]
    }

    fn usual(heaps: &[u64]) -> Vec<Self> {
        vec![Self { heaps: heaps.into() }]
    }
}

impl Rules for Nim {
    fn validate(&self) -> Result<(), String> {
        heaps::validate(&self.heaps, heaps::MOST_HEAPS)
    }

    fn max_players(&self) -> usize {
        MAX_PLAYERS
    }

    fn title(&self) -> String {
        format!("Nim {}", heaps::sizes(&self.heaps))
    }

    fn describe(&self) -> String {
        "Take any number of stones from one row.".into()
    }

    fn heaps(&self) -> Cow<'_, [u64]> {
        Cow::Borrowed(&self.heaps)
    }

    fn legal(&self) -> Vec<MoveRange> {
        heaps::ranges(&self.heaps, |size| size)
    }

    fn range_count(&self) -> usize {
        self.heaps.iter().filter(|&&size| size > 0).count()
    }

    fn check(&self, played: &Move) -> Result<(), String> {
        heaps::check_move(&self.heaps, played)?;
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

impl Theory for Nim {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        search.spend(self.weight())?;
        Ok(self.heaps.clone())
    }

    fn moves_to(&self, targets: &[u64], most: usize, _: &mut Search) -> Result<Vec<Move>, TooHard> {
        Ok(heaps::cuts(&self.heaps, targets, most))
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn best_try(&self, ending: Ending, rng: &mut dyn Rng) -> Option<Move> {
        nim_odds::best_try(&self.heaps, ending, rng)
    }

    fn forecast(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<Forecast, TooHard> {
        let cuts = balance::fewest_cuts(&self.heaps, players, ending, search)?;
        let best = cuts
            .first()
            .map(|cut| Move::Take { heap: cut.heap, take: self.heaps[cut.heap] - cut.new_size });
        Ok(Forecast::by_distance(cuts.len(), best, ending, players))
    }

    fn spend_worst_forecast(
        &self,
        _: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<(), TooHard> {
        let used = self.heaps.iter().filter(|&&size| size > 0).count() as u64;
        search.spend(balance::worst_steps(used, players))
    }

    fn value_source(&self) -> ValueSource {
        ValueSource::Size
    }

    fn method(&self, ending: Ending, _: &mut Search) -> Result<Method, TooHard> {
        Ok(nim_sum::method(&self.heaps, ending))
    }

    fn method_for_several(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<Option<Method>, TooHard> {
        let cuts = balance::fewest_cuts(&self.heaps, players, ending, search)?;
        Ok(Some(several::nim_method(&self.heaps, &cuts, ending, players)))
    }

    fn resized(&self, heaps: &[u64]) -> Option<Box<dyn Theory>> {
        Some(Box::new(Self { heaps: heaps.into() }))
    }

    fn table_heaps(&self) -> usize {
        3
    }
}
