//! Tournaments of rated matches: making one, running it, and finding one.

use std::str::FromStr;

use bon::Builder;
use nimatron_engine::{Ending, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Clock, Standing, Status, Strict, is_false};

/// How a tournament pairs its entrants, and when it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Everyone meets everyone. Nobody can enter after the start.
    #[default]
    RoundRobin,
    /// So many rounds, in each of which entrants with similar scores meet.
    Swiss,
    /// So much time, in which whoever is free is paired at once.
    Timed,
    /// A format from a newer server.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl FromStr for Format {
    type Err = String;

    /// Reads the name in any letter case, and with a dash or a space for its underscore.
    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase().replace(['-', ' '], "_");
        let format = serde_json::from_value(name.into()).ok();
        format
            .filter(|&format| format != Self::Unknown)
            .ok_or("use round-robin, swiss or timed".into())
    }
}

/// A tournament to make. Its code then works with `join`, `watch`, `unwatch` and `resign`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Organise {
    /// What to call it.
    pub name: Option<String>,
    /// By default, `round_robin`.
    pub format: Option<Format>,
    /// For `swiss`: how many rounds.
    pub rounds: Option<u64>,
    /// For `timed`: for how long matches begin.
    pub duration_ms: Option<u64>,
    /// The game of every match, in place of deals.
    #[builder(with = |position: Position| Box::new(position.into()))]
    pub position: Option<Box<Strict<Position>>>,
    /// The most stones in a deal, over all its rows.
    pub most_stones: Option<u64>,
    /// The variant that is dealt; by default, `nim`.
    pub variant: Option<String>,
    /// Without one, it is drawn with each deal.
    pub ending: Option<Ending>,
    /// By default, two seconds a move, with three minutes in a round robin and one otherwise.
    pub clock: Option<Clock>,
    /// The time for a player's first move in each game. By default it is 30 seconds, or a sixtieth
    /// of the clock if that is more.
    pub first_move_ms: Option<u64>,
    /// For `round_robin`: how many times each pair meets; by default, once.
    pub cycles: Option<u64>,
    /// For `round_robin`: how many matches an entrant may be in at a time; by default, one.
    pub at_once: Option<u64>,
    /// On one release of the server, the same seed gives the same deals.
    pub seed: Option<u64>,
    /// The code of a class that you teach. Its connected pupils are entered, nobody else can see
    /// the tournament, and it changes no rating.
    pub class: Option<String>,
    /// Makes a retry safe, as in `create`.
    pub nonce: Option<u64>,
}

/// Everything about a tournament now.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Tournament {
    /// Its code.
    pub tournament: String,
    /// Its name.
    pub name: String,
    /// The name of the player who made it, its organiser.
    pub maker: String,
    /// The code of the class that it belongs to.
    pub class: Option<String>,
    /// How far it has come.
    pub status: Status,
    /// It was called off before its end.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub aborted: bool,
    /// No new match begins, and it is over when those in play end.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub finishing: bool,
    /// How it pairs its entrants. A server of the first release has only round robins, and does not say.
    pub format: Option<Format>,
    /// In a `swiss` one: how many rounds it is to have.
    pub rounds: Option<u64>,
    /// In a `swiss` one that has started: the latest round to begin, from 1.
    pub round: Option<u64>,
    /// In a `timed` one: for how long matches begin. What is left of that is its `estimate_ms`,
    /// until it is `finishing`.
    pub duration_ms: Option<u64>,
    /// About how much time it still needs, as this was sent.
    pub estimate_ms: Option<u64>,
    /// The game of every match, if the organiser has fixed one.
    pub position: Option<Position>,
    /// A short name for that game, such as `Nim 3-5-7`.
    pub title: Option<String>,
    /// The most stones in a deal, if the organiser has bounded that.
    pub most_stones: Option<u64>,
    /// The variant that is played.
    pub variant: String,
    /// The ending, unless it is drawn with each deal.
    pub ending: Option<Ending>,
    /// Each game's time control.
    pub clock: Clock,
    /// The time for a player's first move in each game.
    pub first_move_ms: Option<u64>,
    /// How many matches there are in all, as far as that is known.
    pub matches: u64,
    /// How many of them are settled.
    pub matches_done: u64,
    /// How many entrants it has. A server of the first release does not say.
    pub entrants: Option<u64>,
    /// The first 100 entrants, the leader first. A `standings` request gives the others.
    pub standings: Vec<Standing>,
    /// The names of up to 100 entrants who have no connection or are in a match elsewhere, and have
    /// not withdrawn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub away: Vec<String>,
    /// The codes of up to 100 games that are being played, those of the leaders first.
    pub playing: Vec<String>,
}

impl Tournament {
    /// How many entrants it has, whatever the server's release.
    pub fn entrant_count(&self) -> u64 {
        self.entrants.unwrap_or(self.standings.len() as u64)
    }

    /// Whether everyone meets everyone, so that nobody can pause or come late.
    pub fn is_round_robin(&self) -> bool {
        self.format.unwrap_or_default() == Format::RoundRobin
    }

    /// Whether a player who entered now would still get a match.
    pub fn takes_entries(&self) -> bool {
        let is_last_round = self.round.is_some() && self.round == self.rounds;
        let takes_late_ones = !self.is_round_robin() && !self.finishing && !is_last_round;
        self.status == Status::Waiting || (self.status == Status::Playing && takes_late_ones)
    }
}

/// A tournament in a list.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct TournamentListing {
    /// Its code.
    pub tournament: String,
    /// Its name.
    pub name: String,
    /// How far it has come.
    pub status: Status,
    /// How many have joined.
    pub entrants: usize,
    /// How it pairs them.
    pub format: Option<Format>,
    /// It was called off before its end.
    #[serde(default, skip_serializing_if = "is_false")]
    #[builder(default)]
    pub aborted: bool,
    /// Once it is finished: the names of up to three entrants who came first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub winners: Vec<String>,
    /// Once it is over: when it ended, in Unix time.
    pub ended_at_ms: Option<u64>,
}

/// Which page of the server's tournaments.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct TournamentsQuery {
    /// The `next` of the page before.
    pub before: Option<String>,
}

/// A page of the server's tournaments, finished or not, the latest to be made first. Those of
/// classes are left out.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Tournaments {
    /// Up to 20 of them.
    pub tournaments: Vec<TournamentListing>,
    /// If there are more: what to send as `before`.
    pub next: Option<String>,
}

/// Names one entrant of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct EntrantRef {
    /// The tournament's code.
    pub tournament: String,
    /// The entrant's name.
    pub name: String,
}

/// Names a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TournamentRef {
    /// Its code, in either letter case.
    pub tournament: String,
}

impl TournamentRef {
    /// The tournament with this code.
    pub fn new(tournament: impl Into<String>) -> Self {
        Self { tournament: tournament.into() }
    }
}
