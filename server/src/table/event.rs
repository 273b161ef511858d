//! What is saved of a game. These shapes are the stored format: change them only with a migration.

use nimatron_protocol::{Accuracy, Clock, Level, Move, OriginKind, Outcome, Position, Reason};
use serde::{Deserialize, Serialize};

use crate::codes::GameId;
use crate::identity::Player;

/// Something that happened at a table. Events hold outcomes, so replay needs no clock or dice.
///
/// `spent_ms` is the time to take off the clock of the seat that was to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// Always the first, and only the first.
    Created(Box<Setup>),
    Sat {
        seat: usize,
        player: Player,
    },
    /// A player left before the start, and the seat is open again.
    Stood {
        seat: usize,
    },
    Moved {
        seat: usize,
        #[serde(rename = "move")]
        played: Move,
        spent_ms: u64,
    },
    /// A seat is out of the game.
    Dropped {
        seat: usize,
        reason: Reason,
        spent_ms: u64,
    },
    /// A seat had help from the coach.
    Hinted {
        seat: usize,
        spent_ms: u64,
    },
    /// The server stopped in good order.
    Paused {
        spent_ms: u64,
    },
    Ended {
        result: Outcome,
        at_ms: u64,
    },
}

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
    pub series: Option<Series>,
    pub rated: Option<Leg>,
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
            series: None,
            rated: None,
            unsolved: false,
            at_ms,
        }
    }

    /// Where the game came from.
    pub fn origin(&self) -> OriginKind {
        match &self.rated {
            Some(leg) if leg.tournament.is_some() || leg.first.is_some() => OriginKind::Match,
            _ if self.series.is_some() => OriginKind::Rematch,
            _ if self.maker.is_some() => OriginKind::Invite,
            _ => OriginKind::Seek,
        }
    }
}

/// A game's place in a rated match.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub tournament: Option<GameId>,
    /// In the second game: how the players in its seats did in the first.
    pub first: Option<[Score; 2]>,
}

/// How one player did, in a game or a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub wins: u64,
    pub moves: u64,
    /// Counted only in rated games.
    pub accuracy: Accuracy,
    pub time_ms: u64,
}

impl std::ops::Add for Score {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.wins += other.wins;
        self.moves += other.moves;
        self.accuracy += other.accuracy;
        self.time_ms += other.time_ms;
        self
    }
}

/// What a rematch carries over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Series {
    pub previous: GameId,
    /// Each seat's wins so far.
    pub score: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occupant {
    Open,
    /// Open to one player only, who has been offered a rematch.
    Kept(Player),
    Player(Player),
    Ai(Level),
}

impl Occupant {
    /// The player who sits here.
    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Player(player) => Some(player),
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
