//! What a player can ask for by way of rooms.

use nimatron_protocol::{Chat, Move, Strict};

use crate::model::{RetryKey, Setup, Terms};

/// What a player wants of a room that they name by its code.
pub(in crate::hub) enum Action {
    Watch,
    Join,
    Resign,
    Move { ply: u64, played: Strict<Move> },
    Rematch { nonce: Option<u64> },
    Chat(Chat),
    Hint { step: u8 },
    Start,
    CallOff,
}

/// A room that a player has asked to be made.
pub(in crate::hub) enum NewRoom {
    Game(Box<Setup>),
    Tournament(Box<Terms>),
}

impl NewRoom {
    pub fn retry_key(&self) -> Option<RetryKey> {
        match self {
            Self::Game(setup) => setup.retry_key(),
            Self::Tournament(terms) => terms.retry_key(),
        }
    }
}
