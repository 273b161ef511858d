//! What a player can ask for by way of rooms.

use nimatron_protocol::{CauseKind, Chat, Move, PairBy, Position, Strict};

use crate::model::{NamedPlayer, NewClass, RetryKey, RoomId, Setup, Terms};

/// What a player wants of a room that they name by its code.
pub(in crate::hub) enum Action {
    Watch,
    Join(Entry),
    Resign { forfeit: Option<CauseKind> },
    Move { ply: u64, played: Strict<Move> },
    Rematch { nonce: Option<u64> },
    Chat(Chat),
    Hint { step: u8 },
    Start,
    CallOff,
    Finish,
    Pause,
    Drop { name: String },
    Standings { from: u64 },
    ExportStandings,
}

/// What a `join` says for the case that its room is a class.
pub(in crate::hub) struct Entry {
    pub name: Option<String>,
    pub reclaims: bool,
}

/// A room that a player has asked to be made.
pub(in crate::hub) enum NewRoom {
    Game(Box<NewGame>),
    Tournament(Box<Terms>),
    Class(Box<NewClass>),
}

/// A game that a player has asked to be made.
pub(in crate::hub) struct NewGame {
    /// The seats of those who are challenged are still open here.
    pub setup: Setup,
    pub challenged: Vec<NamedSeat>,
}

/// A seat that is to be kept for a player by name.
pub(in crate::hub) struct NamedSeat {
    pub seat: usize,
    pub name: String,
    /// Who has that name, once the store has been asked.
    pub found: Option<NamedPlayer>,
}

impl NewRoom {
    pub fn retry_key(&self) -> Option<RetryKey> {
        match self {
            Self::Game(new) => new.setup.retry_key(),
            Self::Tournament(terms) => terms.retry_key(),
            Self::Class(new) => new.retry_key(),
        }
    }
}

/// A set that a teacher has assigned, without its tasks.
pub(in crate::hub) struct NewSet {
    pub class: RoomId,
    pub title: Option<String>,
    pub homework: bool,
    pub nonce: Option<u64>,
}

/// A round of games that a teacher has asked for.
pub(in crate::hub) struct NewRound {
    pub class: RoomId,
    pub by: PairBy,
    pub position: Position,
    pub nonce: Option<u64>,
}
