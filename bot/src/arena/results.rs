//! How each entrant of an arena did.

use std::collections::HashMap;

use nimatron_protocol::{Standing, Tournament};
use serde::Serialize;

use super::Score;

/// The outcome of an arena.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// How many games were played.
    pub games: u64,
    /// The entrants, the winner first.
    pub standings: Vec<Placing>,
}

/// One entrant's results.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Placing {
    /// Their line of the standings, as in any tournament.
    #[serde(flatten)]
    pub standing: Standing,
    /// Their share of the points.
    pub score: Score,
    /// Games that they lost other than on the board.
    pub forfeits: u64,
}

impl Results {
    /// The results of a finished tournament. `forfeits` has each entrant's count, by name.
    pub(super) fn new(tournament: Tournament, forfeits: &HashMap<String, u64>) -> Self {
        let games = games_played(&tournament);
        let mut standings = Vec::new();
        for standing in tournament.standings {
            let score = Score::of(&standing);
            let forfeits = forfeits.get(&standing.name).copied().unwrap_or(0);
            standings.push(Placing { standing, score, forfeits });
        }
        Self { games, standings }
    }
}

/// Each match has two legs.
pub(super) fn games_played(tournament: &Tournament) -> u64 {
    tournament.matches_done * 2
}
