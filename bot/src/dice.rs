//! Each game's own source of chance, so that seeded play does not depend on how games interleave.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use nimatron_protocol::State;
use rand::SeedableRng;
use rand::rngs::StdRng;

pub(crate) struct Dice {
    seed: Option<u64>,
    /// How many matches or single games each company of players has begun.
    meetings: HashMap<Vec<Option<String>>, u64>,
    /// For the second game of a match, by the code of the first.
    second_games: HashMap<String, StdRng>,
}

impl Dice {
    pub fn new(seed: Option<u64>) -> Self {
        Self { seed, meetings: HashMap::new(), second_games: HashMap::new() }
    }

    pub fn for_game(&mut self, state: &State) -> StdRng {
        let Some(seed) = self.seed else { return rand::make_rng() };
        let kept = state.rematch_of.as_ref().and_then(|first| self.second_games.remove(first));
        kept.unwrap_or_else(|| {
            let names: Vec<_> = state.seats.iter().map(|seat| seat.name.clone()).collect();
            let mut hasher = DefaultHasher::new();
            (seed, &names, state.you).hash(&mut hasher);
            self.meetings
                .entry(names)
                .and_modify(|count| *count += 1)
                .or_default()
                .hash(&mut hasher);
            let mut rng = StdRng::seed_from_u64(hasher.finish());
            if state.rated.is_some() {
                self.second_games.insert(state.game.clone(), StdRng::from_rng(&mut rng));
            }
            rng
        })
    }
}
