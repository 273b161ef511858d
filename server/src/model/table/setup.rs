//! What a game starts from. This is a stored format, so change it only with a migration.

use nimatron_protocol::{Clock, Level, OriginKind, Position};
use serde::{Deserialize, Serialize};

use super::Score;
use crate::model::{Player, RequestKind, RetryKey, RoomId};

/// How a game was set up.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub position: Position,
    pub seats: Vec<Occupant>,
    pub clock: Option<Clock>,
    /// Who asked for the game; nobody, when two seeks met.
    pub maker: Option<Player>,
    pub nonce: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
    /// The lobby does not list it while it is played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unlisted: bool,
    pub series: Option<Series>,
    pub rated: Option<Leg>,
    /// The class that it belongs to, and the number of that class's task if it is a try at one.
    pub class: Option<RoomId>,
    pub task: Option<u64>,
    /// No budget would let a `hard` seat be sure of the best move all through this game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsolved: bool,
    /// Unix time.
    pub at_ms: u64,
}

impl Setup {
    pub fn new(position: Position, seats: Vec<Occupant>, clock: Option<Clock>, at_ms: u64) -> Self {
        Self {
            position,
            seats,
            clock,
            maker: None,
            nonce: None,
            public: false,
            unlisted: false,
            series: None,
            rated: None,
            class: None,
            task: None,
            unsolved: false,
            at_ms,
        }
    }

    /// Where the game came from.
    pub fn origin(&self) -> OriginKind {
        match &self.rated {
            Some(leg) if leg.tournament.is_some() || leg.first.is_some() => OriginKind::Match,
            _ if self.series.is_some() => OriginKind::Rematch,
            _ if self.class.is_some() => OriginKind::Class,
            _ if self.invited().next().is_some() => OriginKind::Challenge,
            _ if self.maker.is_some() => OriginKind::Invite,
            _ => OriginKind::Seek,
        }
    }

    /// Whether the lobby shows the game while it is played.
    pub fn is_listed(&self) -> bool {
        !self.unlisted && self.class.is_none()
    }

    /// The tournament that the game belongs to.
    pub fn tournament(&self) -> Option<RoomId> {
        self.rated.as_ref()?.tournament
    }

    /// How to recognise a request for this game that is sent again.
    pub fn retry_key(&self) -> Option<RetryKey> {
        let request =
            if self.series.is_some() { RequestKind::Rematch } else { RequestKind::Create };
        Some(RetryKey { request, player: self.maker.as_ref()?.id, nonce: self.nonce? })
    }

    /// The game that this one is a rematch of, or the first leg if this is a second.
    pub fn previous(&self) -> Option<RoomId> {
        Some(self.series.as_ref()?.previous)
    }

    /// Whether a seat is the AI's, at a level whose moves are worth copying.
    pub fn has_skilled_ai(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat, Occupant::Ai(level) if *level != Level::Easy))
    }

    /// Every player that it names, for bringing their names up to date.
    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.maker.iter_mut().chain(self.seats.iter_mut().filter_map(Occupant::named_mut))
    }

    /// The players for whom seats are kept at the start.
    pub fn invited(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().filter_map(Occupant::invited)
    }
}

/// What makes a game one of the two legs of a rated match.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub tournament: Option<RoomId>,
    pub tournament_name: Option<String>,
    /// In a tournament: the time that each player has for their first move.
    pub first_move_ms: Option<u64>,
    /// In the second leg: how the players in its seats did in the first.
    pub first: Option<[Score; 2]>,
}

/// What a rematch or a second leg carries over from the game before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Series {
    pub previous: RoomId,
    /// Each seat's wins so far.
    pub score: Vec<u64>,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occupant {
    Open,
    /// Open to one player only, who has been challenged or offered a rematch.
    Kept(Player),
    Player(Player),
    Ai(Level),
    /// A second person at the maker's device.
    HotSeat,
}

impl Occupant {
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Open | Self::Kept(_))
    }

    /// The player who sits here.
    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Player(player) => Some(player),
            _ => None,
        }
    }

    /// The player who sits here, or for whom the seat is kept.
    pub fn named_mut(&mut self) -> Option<&mut Player> {
        match self {
            Self::Player(player) | Self::Kept(player) => Some(player),
            _ => None,
        }
    }

    /// The player for whom the seat is kept.
    pub fn invited(&self) -> Option<&Player> {
        match self {
            Self::Kept(player) => Some(player),
            _ => None,
        }
    }
}
