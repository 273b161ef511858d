//! A random number generator for each game, so that seeded play does not depend on how games
//! interleave.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use nimatron_protocol::State;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// The names of a game's players, by seat.
type Lineup = Vec<Option<String>>;

/// Makes each game's generator, from a seed if there is one.
pub(crate) struct GameRngs {
    seed: Option<u64>,
    /// How many matches or single games each lineup has begun.
    meetings: HashMap<Lineup, u64>,
    /// The generator for the second leg of a match, by the code of the first.
    second_legs: HashMap<String, StdRng>,
}

impl GameRngs {
    pub fn new(seed: Option<u64>) -> Self {
        Self { seed, meetings: HashMap::new(), second_legs: HashMap::new() }
    }

    pub fn for_game(&mut self, state: &State) -> StdRng {
        let Some(seed) = self.seed else { return rand::make_rng() };
        if let Some(first_leg) = &state.rematch_of
            && let Some(rng) = self.second_legs.remove(first_leg)
        {
            return rng;
        }

        let lineup: Lineup = state.seats.iter().map(|seat| seat.name.clone()).collect();
        let meetings = self.meetings.entry(lineup.clone()).or_default();
        let mut hasher = DefaultHasher::new();
        (seed, lineup, state.you, *meetings).hash(&mut hasher);
        *meetings += 1;

        let mut rng = StdRng::seed_from_u64(hasher.finish());
        if state.rated.is_some() {
            self.second_legs.insert(state.game.clone(), StdRng::from_rng(&mut rng));
        }
        rng
    }
}
