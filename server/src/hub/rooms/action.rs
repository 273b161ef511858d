//! What a player can ask for by way of rooms.

use nimatron_protocol::{CauseKind, Chat, Move, Strict};

use crate::model::{NamedPlayer, RetryKey, Setup, Terms};

/// What a player wants of a room that they name by its code.
pub(in crate::hub) enum Action {
    Watch,
    Join,
    Resign { forfeit: Option<CauseKind> },
    Move { ply: u64, played: Strict<Move> },
    Rematch { nonce: Option<u64> },
    Chat(Chat),
    Hint { step: u8 },
    Start,
    CallOff,
}

/// A room that a player has asked to be made.
pub(in crate::hub) enum NewRoom {
    Game(Box<NewGame>),
    Tournament(Box<Terms>),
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
        }
    }
}
