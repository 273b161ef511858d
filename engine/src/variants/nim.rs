//! Nim itself, solved by Bouton's rule, and for three or more by Li's.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::heaps;
use crate::coach::explanation::Reasoning;
use crate::coach::figures::row_label;
use crate::model::fields::Fields;
use crate::model::rules::{Rules, Theory, Variant};
use crate::solve::formulas::{balance, nim_odds, nim_sum};
use crate::solve::search::{Forecast, Search};
use crate::{Board, Columns, Ending, Figure, MAX_PLAYERS, Move, MoveRange, TooHard, Twist};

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

    fn usual(heaps: &[u64]) -> Vec<Self> {
        vec![Self { heaps: heaps.into() }]
    }
}

impl Rules for Nim {
    fn board(&self) -> Board {
        self.clone().into()
    }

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

    fn check(&self, played: &Move) -> Result<(), String> {
        heaps::check_move(&self.heaps, played).map(drop)
    }

    fn apply(&mut self, played: &Move) {
        heaps::apply(&mut self.heaps, played);
    }

    fn normalise(&mut self) {
        heaps::normalise(&mut self.heaps);
    }
}

impl Theory for Nim {
    fn values(&self, search: &mut Search) -> Result<Vec<u64>, TooHard> {
        search.spend(self.weight()).map(|()| self.heaps.clone())
    }

    fn moves_to(&self, targets: &[u64], most: usize, _: &mut Search) -> Result<Vec<Move>, TooHard> {
        Ok(heaps::cuts(&self.heaps, targets, most))
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn best_try(&self, ending: Ending, rng: &mut dyn rand::Rng) -> Option<Move> {
        nim_odds::best_try(&self.heaps, ending, rng)
    }

    fn forecast(
        &self,
        ending: Ending,
        players: usize,
        search: &mut Search,
    ) -> Result<Forecast, TooHard> {
        let cuts = balance::nearest(&self.heaps, players, ending, search)?;
        let best =
            cuts.first().map(|&(heap, size)| Move::Take { heap, take: self.heaps[heap] - size });
        Ok(Forecast::by_distance(cuts.len(), best, ending, players))
    }

    fn rehearse(&self, _: Ending, players: usize, search: &mut Search) -> Result<(), TooHard> {
        let used = self.heaps.iter().filter(|&&size| size > 0).count() as u64;
        search.spend(balance::worst_steps(used, players))
    }

    fn explain(&self, ending: Ending, _: &mut Search) -> Result<Reasoning, TooHard> {
        Ok(nim_sum::explain(&self.heaps, true, ending, row_label))
    }

    fn explain_forecast(&self, ending: Ending, players: usize) -> Option<Reasoning> {
        let columns = Columns::new(&self.heaps, players as u64, true, row_label);
        let reasons = vec![
            format!("With {players} players, a binary column is balanced when its count is a multiple of {players}. Here {} unbalanced.", columns.unbalanced()),
            "Whoever is handed a balanced position does worst, so each player moves towards one by the shortest way.".into(),
        ];
        let text = format!(
            "Once no row is above 1, misère counts as balanced one more than a multiple of {players} stones."
        );
        let twist = (ending == Ending::Misere)
            .then(|| Twist { now: self.heaps.iter().all(|&size| size <= 1), text });
        Some(Reasoning {
            reasons,
            figures: vec![Figure::Columns(columns)],
            twist,
            lost: String::new(),
        })
    }

    fn resized(&self, heaps: &[u64]) -> Option<Board> {
        Some(Self { heaps: heaps.into() }.into())
    }

    fn table_heaps(&self) -> usize {
        3
    }
}
