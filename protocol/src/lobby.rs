//! The lobby as clients see it.

use bon::Builder;
use nimatron_engine::Ending;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Clock, Seat, SeatKind, TournamentListing};

/// Who is here and what is being played. Each list holds the newest 100; the counts are whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[non_exhaustive]
pub struct Lobby {
    /// How many players are connected.
    pub player_count: usize,
    /// How many connections are looking for an opponent.
    pub seek_count: usize,
    /// How many public games have an open seat.
    pub open_count: usize,
    /// How many games are being played.
    pub playing_count: usize,
    /// Connected players.
    pub players: Vec<Presence>,
    /// Public games to `join`.
    pub open: Vec<Listing>,
    /// Games to `watch`.
    pub playing: Vec<Listing>,
    /// Unfinished tournaments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub tournaments: Vec<TournamentListing>,
}

/// A connected player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Presence {
    /// Their name.
    pub name: String,
    /// `human` or `bot`.
    pub kind: SeatKind,
    /// Whether they are looking for an opponent.
    pub seeking: bool,
    /// Whether they have an unfinished game.
    pub seated: bool,
}

/// A game in a list. It has no position, which could be large.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Builder)]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Listing {
    /// The game's code.
    pub game: String,
    /// A short name for it, such as `Nim 3-5-7`.
    pub title: String,
    /// The variant.
    pub variant: String,
    /// The ending.
    pub ending: Ending,
    /// The seats in order of play.
    pub seats: Vec<Seat>,
    /// The time control of a timed game.
    pub clock: Option<Clock>,
}
